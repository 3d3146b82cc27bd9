#include "schema/quoted_fields.h"

#include <set>

#include "support/text.h"

namespace dbgviz {
namespace {

/// The number in `kFooFieldNumber = 3`. Where two names make the same `Foo`, one has `kFooFieldNumber_3`.
std::optional<std::uint64_t> field_number_constant(std::string_view line) {
  const auto number = leading_number(after(line, " = "));
  if (!number) return std::nullopt;
  const std::string_view name = before(line, " = ");
  const bool is_constant = name.ends_with("FieldNumber") || name.ends_with("FieldNumber_" + std::to_string(*number));
  return is_constant ? number : std::nullopt;
}

void read_accessor(std::string_view line, QuotedField& field) {
  if (field.accessor.empty()) {
    field.accessor = leading_identifier(after(line, "void clear_"));
    return;
  }
  const std::string verb = field.declaration.label == "repeated" ? "void add_" : "void set_";
  if (field.setter_type.empty()) field.setter_type = before(after(line, verb + field.accessor + "("), " value)");
}

}  // namespace

std::optional<std::vector<QuotedField>> quoted_fields(std::string_view class_text) {
  std::vector<QuotedField> fields;
  std::multiset<std::uint64_t> numbers;
  std::optional<std::uint64_t> previous_number;
  bool is_in_case_enum = false;  // A oneof's member `foo_field_number` is the case `kFooFieldNumber`.
  for (const std::string_view whole_line : split(class_text, '\n')) {
    const std::string_view line = trim(whole_line);
    if (line.starts_with("//")) {
      if (auto declaration = parse_declaration(line.substr(2))) fields.push_back({std::move(*declaration), "", ""});
      continue;
    }
    is_in_case_enum = is_in_case_enum ? line != "};" : line.starts_with("enum ") && line.ends_with("Case {");
    if (is_in_case_enum) continue;
    if (!fields.empty()) read_accessor(line, fields.back());
    if (previous_number && contains(line, "ExtensionIdentifier<")) numbers.erase(numbers.find(*previous_number));
    previous_number = field_number_constant(line);
    if (previous_number) numbers.insert(*previous_number);
  }
  std::multiset<std::uint64_t> quoted_numbers;
  for (const QuotedField& field : fields) quoted_numbers.insert(field.declaration.number);
  return numbers == quoted_numbers ? std::optional(fields) : std::nullopt;
}

}  // namespace dbgviz
