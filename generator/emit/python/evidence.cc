#include "emit/python/evidence.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace dbgviz {
namespace {

using nlohmann::json;

std::vector<Field> fields_of(const Type& record, Program& program) {
  std::vector<Field> fields = until_answered(program, [&] { return program.fields(record); });
  std::erase_if(fields, [](const Field& field) { return field.name.empty() || field.bit_width != 0; });
  return fields;
}

std::int64_t size_of(const Type& type, Program& program) {
  return until_answered(program, [&] { return program.size_of(type); });
}

}  // namespace

json expected_layout(const ShownType& shown, Program& program) {
  const bool is_users = shown.view() != nullptr && !shown.view()->view->built_in;
  if ((shown.message == nullptr && !is_users) || shown.size == 0) return {};
  json layout;
  const Type* record = shown.type;
  // LLDB 19 may misplace `_impl_`, but is right about what is inside.
  const std::vector<Field> own = fields_of(*record, program);
  if (const auto impl = std::ranges::find(own, "_impl_", &Field::name); shown.message != nullptr && impl != own.end()) {
    record = impl->type;
    layout["of"] = record->name;
  }
  layout["size"] = size_of(*record, program);
  json& members = layout["members"] = json::object();
  for (const Field& field : fields_of(*record, program)) {
    members[field.name] = field.offset();
    if (!field.type->is(Type::Kind::kRecord) || field.type->enclosing != record) continue;
    if (shown.message == nullptr || !field.type->name.ends_with("Union")) continue;
    for (const Field& choice : fields_of(*field.type, program)) {
      members[field.name + "." + choice.name] = field.offset() + choice.offset();
    }
  }
  return layout;
}

std::map<std::string, std::string> table_structs(Program& program) {
  static constexpr std::array<std::string_view, 4> kNames{"DescriptorTable", "MigrationSchema", "TcParseTableBase",
                                                          "TcParseTableBase::FieldEntry"};
  std::map<std::string, std::string> structs;
  for (const Type* record : std::vector(program.defined_records())) {
    const std::string name(after(record->name, "protobuf::internal::"));
    if (std::ranges::find(kNames, name) == kNames.end()) continue;
    json layout;
    layout["size"] = size_of(*record, program);
    for (const Field& field : fields_of(*record, program)) {
      layout["members"][field.name] = {field.offset(), size_of(*field.type, program)};
    }
    structs[name] = layout.dump();
  }
  return structs;
}

}  // namespace dbgviz
