#include "schema/message_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "schema/declaration.h"
#include "support/error.h"
#include "support/text.h"

namespace dbgviz {
namespace {

struct QuotedField {
  Declaration declaration;
  std::string accessor;
};

/// The number in `kFooFieldNumber = 3`.
std::optional<std::uint64_t> field_number_constant(std::string_view line) {
  if (trim(line).starts_with("//")) return std::nullopt;
  const std::string_view rest = trim(after(line, "FieldNumber "));
  return leading_number(trim(after(rest.starts_with('=') ? rest : std::string_view(), "=")));
}

std::string without_final_underscore(const std::string& name) {
  return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

const Type* argument_type(const Type& instance, std::size_t index) {
  if (instance.path.empty() || index >= instance.path.back().arguments.size()) return nullptr;
  return instance.path.back().arguments[index].type;
}

class MessageReader {
 public:
  MessageReader(Program& program, const Type& type, const GeneratedFile& file)
      : program_(program), type_(type), file_(file), source_(program.source_of(type)), name_(message_name(source_)) {
    index_members();
  }

  Message read(std::map<const Type*, std::string>& enum_names) {
    Message message{&type_, name_, file_.proto_name(), false, {}, std::nullopt, std::nullopt};
    message.lite = contains(before(source_.text, "{"), "::MessageLite");
    if (members_.contains("_extensions_")) message.extensions = members_.at("_extensions_");
    Batch batch;
    batch.attempt([&] {
      if (const auto metadata = program_.member(type_, "_internal_metadata_")) message.metadata = {{*metadata}};
    });
    for (const QuotedField& quoted : quoted_fields()) {
      batch.attempt([&] {
        const MessageField& field = message.fields.emplace_back(read_field(quoted));
        if (field.type == "enum") enum_names[field.of] = quoted.declaration.type.substr(1);
      });
    }
    batch.finish();
    if (!message.metadata) fail("has no member '_internal_metadata_'");
    std::ranges::sort(message.fields, {}, &MessageField::number);
    return message;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError({source_.file, source_.line}, type_.name + " fits no known layout of a message: it " + cause,
                     "if the header was edited, run protoc again; otherwise dbgviz does not support this protoc");
  }

  /// Members sit in the class or in its `_impl_`, and those of a oneof in a union there.
  void index_members() {
    MemberPath prefix;
    for (const Field& field : program_.fields(type_)) {
      if (field.name == "_impl_") prefix.steps.push_back(field);
    }
    for (const Field& field : program_.fields(prefix.steps.empty() ? type_ : prefix.type())) {
      MemberPath path = prefix;
      path.steps.push_back(field);
      members_.emplace(field.name, path);
      if (field.type->enclosing == nullptr || !field.type->identifier().ends_with("Union")) continue;
      for (const Field& alternative : program_.fields(*field.type)) {
        oneof_members_.emplace(alternative.name, path).first->second.steps.push_back(alternative);
      }
    }
  }

  [[nodiscard]] const MemberPath& member(const std::map<std::string, MemberPath>& members,
                                         const std::string& name) const {
    const auto found = members.find(name);
    if (found == members.end()) fail("has no member '" + name + "'");
    return found->second;
  }

  /// The declarations in comments, checked against the field number constants.
  [[nodiscard]] std::vector<QuotedField> quoted_fields() const {
    std::vector<QuotedField> fields;
    std::multiset<std::uint64_t> numbers;
    std::optional<std::uint64_t> previous_number;
    for (const std::string_view whole_line : split(source_.text, '\n')) {
      const std::string_view line = trim(whole_line);
      if (line.starts_with("// ")) {
        if (auto declaration = parse_declaration(line.substr(3))) fields.push_back({std::move(*declaration), ""});
        continue;
      }
      if (!fields.empty() && fields.back().accessor.empty()) {
        fields.back().accessor = leading_identifier(after(line, "void clear_"));
      }
      if (previous_number && contains(line, "ExtensionIdentifier<")) numbers.erase(numbers.find(*previous_number));
      previous_number = field_number_constant(line);
      if (previous_number) numbers.insert(*previous_number);
    }
    std::multiset<std::uint64_t> quoted_numbers;
    for (const QuotedField& field : fields) quoted_numbers.insert(field.declaration.number);
    if (numbers != quoted_numbers) fail("has field numbers that differ from the declarations in its comments");
    return fields;
  }

  MessageField read_field(const QuotedField& quoted) {
    const Declaration& declaration = quoted.declaration;
    MessageField field;
    field.name = declaration.name;
    field.number = declaration.number;
    field.type = declaration.type;
    field.key = declaration.key;
    field.accessor = quoted.accessor;
    if (declaration.label == "repeated") field.label = Label::kRepeated;
    if (!declaration.key.empty()) field.label = Label::kMap;
    if (declaration.options.contains("default")) field.default_value = declaration.options.at("default");
    if (declaration.options.contains("json_name")) {
      std::string_view literal = declaration.options.at("json_name");
      field.json_name = take_literal(literal);
    }
    read_presence(field);
    field.storage = member(field.oneof ? oneof_members_ : members_, field.accessor + "_");
    if (field.oneof) field.oneof->name = without_final_underscore(field.storage.steps.rbegin()[1].name);
    if (field.type == "group" || field.type.starts_with('.')) read_named_type(field);
    read_encoding(declaration, field);
    field.debug_redact = is_redacted(declaration);
    return field;
  }

  /// The descriptor is the better witness, since protoc cuts a comment's options at the first line break.
  [[nodiscard]] bool is_redacted(const Declaration& declaration) const {
    if (const FieldDescription* described = file_.describe(name_, declaration.number)) return described->debug_redact;
    const auto option = declaration.options.find("debug_redact");
    return option != declaration.options.end() && option->second == "true";
  }

  /// Only a bit that a `has_` accessor tests means presence. Others are hints, set by any mutable access.
  void read_presence(MessageField& field) const {
    const std::string_view class_name = type_.identifier();
    const std::string_view setter = file_.body(class_name, "set_has_" + field.accessor);
    if (const auto index = leading_number(after(setter, "_oneof_case_["))) {
      field.oneof = Oneof{{member(members_, "_oneof_case_"), static_cast<int>(*index)}, ""};
      return;
    }
    std::string_view test = file_.body(class_name, "_internal_has_" + field.accessor);
    if (test.empty()) test = file_.body(class_name, "has_" + field.accessor);
    if (test.empty()) {
      field.hint_bit = bit_in(file_.body(class_name, "set_" + field.accessor));
      return;
    }
    if (!contains(test, "_has_bits_")) {
      if (contains(test, "internal_default_instance()")) return;  // Set when the pointer is.
      fail("tests the presence of '" + field.name + "' in an unknown way");
    }
    field.has_bit = bit_in(test);
    if (!field.has_bit) fail("tests the has-bit of '" + field.name + "' in an unknown way");
  }

  /// The first has-bit that an accessor's body names.
  [[nodiscard]] std::optional<HasBit> bit_in(std::string_view body) const {
    body = after(body, "_has_bits_[");
    const auto word = leading_number(body);
    const auto mask = leading_number(body.substr(std::min(body.size(), body.find("0x"))));
    if (!word || !mask) return std::nullopt;
    MemberPath array = member(members_, "_has_bits_");
    const auto& words = program_.fields(array.type());
    if (words.size() != 1) fail("has an unknown type of '_has_bits_'");
    array.steps.push_back(words.front());
    return HasBit{{array, static_cast<int>(*word)}, static_cast<std::uint32_t>(*mask)};
  }

  void read_named_type(MessageField& field) {
    const Type& storage = field.storage.type();
    if (field.label == Label::kSingle) field.of = storage.is(Type::Kind::kPointer) ? storage.target : &storage;
    if (field.label == Label::kRepeated) field.of = argument_type(storage, 0);
    // A MapFieldLite's arguments start with the entry class in some releases only.
    if (field.label == Label::kMap) {
      for (std::size_t i = 0; argument_type(storage, i) != nullptr; ++i) field.of = argument_type(storage, i);
    }
    if (field.of != nullptr && field.of->is(Type::Kind::kInteger)) {  // Enums are stored as int.
      const std::string_view index = field.label == Label::kRepeated ? "0" : "";
      field.of = program_.find_type(fmt::format("decltype(((const {}*)0)->{}({}))", type_.name, field.accessor, index));
    }
    if (field.of == nullptr || !(field.of->is(Type::Kind::kEnum) || field.of->is(Type::Kind::kRecord))) {
      fail("stores '" + field.name + "' in an unknown way");
    }
    if (field.type != "group") field.type = field.of->is(Type::Kind::kEnum) ? "enum" : "message";
  }

  void read_encoding(const Declaration& declaration, MessageField& field) const {
    const FieldDescription* described = file_.describe(name_, field.number);
    if (file_.description() && (described == nullptr || described->name != field.name)) {
      throw InputError({source_.file, source_.line},
                       fmt::format("{}.{} is not in the descriptor of {}", name_, field.name, file_.proto_name()),
                       "the header and the descriptor come from different schemas: run protoc again");
    }
    if (field.label == Label::kMap) return;
    if (field.type == "message") {
      const auto delimited = described != nullptr ? std::optional(type_keyword(described->type) == "group")
                                                  : file_.is_delimited(type_.identifier(), field.number);
      field.encoding_in_doubt = !delimited;
      if (delimited.value_or(false)) field.type = "group";
    }
    const bool packable =
        field.type != "message" && field.type != "group" && field.type != "string" && field.type != "bytes";
    if (field.label != Label::kRepeated || !packable) return;
    if (described != nullptr) {
      field.packed = described->packed;
    } else if (declaration.options.contains("packed")) {
      field.packed = declaration.options.at("packed") == "true";
    } else {
      field.packed = file_.packs_by_default();
    }
  }

  Program& program_;
  const Type& type_;
  const GeneratedFile& file_;
  SourceSpan source_;
  std::string name_;
  std::map<std::string, MemberPath> members_;
  std::map<std::string, MemberPath> oneof_members_;
};

}  // namespace

std::string message_name(const SourceSpan& source) {
  return std::string(before(after(before(source.text, "{"), "@@protoc_insertion_point(class_definition:"), ")"));
}

Message read_message(Program& program, const Type& type, const GeneratedFile& file,
                     std::map<const Type*, std::string>& enum_names) {
  return MessageReader(program, type, file).read(enum_names);
}

}  // namespace dbgviz
