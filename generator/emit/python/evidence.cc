#include "emit/python/evidence.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "support/text.h"

namespace dbgviz {

std::map<std::string, std::string> table_structs(Program& program) {
  static constexpr std::array<std::string_view, 9> kNames{
      "DescriptorTable",        "MigrationSchema",    "Reflection",       "GeneratedMessageReflection",
      "ReflectionSchema",       "MessageGlobalsBase", "TcParseTableBase", "TcParseTableBase::FieldEntry",
      "ExtensionSet::Extension"};
  const auto size_of = [&](const Type& type) { return until_answered(program, [&] { return program.size_of(type); }); };
  std::map<std::string, std::string> structs;
  for (const Type* record : std::vector(program.defined_records())) {
    const std::string name = replace_all(after(record->name, "protobuf::"), "internal::", "");
    if (std::ranges::find(kNames, name) == kNames.end()) continue;
    nlohmann::json layout{{"size", size_of(*record)}, {"members", nlohmann::json::object()}};
    for (const Field& field : until_answered(program, [&] { return program.fields(*record); })) {
      if (field.bit_width == 0) layout["members"][field.name] = {field.offset(), size_of(*field.type)};
    }
    structs[name] = layout.dump();
  }
  return structs;
}

std::vector<std::uint64_t> own_schema_summary(const Schema& schema, Program& program) {
  const auto& records = program.defined_records();
  const auto base = std::ranges::find_if(records, [&](const Type* record) { return schema.is_message_base(*record); });
  const bool is_lite = std::ranges::all_of(schema.messages, [](const auto& each) { return each.second.lite; });
  if (base == records.end() || is_lite) return {};
  const auto header = std::filesystem::path(program.source_of(**base).file).replace_filename("descriptor.pb.h");
  if (!std::filesystem::is_regular_file(header)) return {};
  const std::string text = read_file(header);
  std::vector<std::uint64_t> summary{0, 0};
  for (const std::string_view line : split(text, '\n')) {
    const auto number = leading_number(after(line, "FieldNumber = "));
    summary = {summary[0] + (number ? 1 : 0), summary[1] + number.value_or(0)};
  }
  return summary;
}

std::optional<std::int64_t> iterator_debug_level(Program& program) {
  if (!contains(program.target().triple, "-windows-msvc")) return std::nullopt;  // This spares a run of the compiler.
  const auto level = until_answered(program, [&] { return program.evaluate("_ITERATOR_DEBUG_LEVEL"); });
  return level ? std::optional(level->value) : std::nullopt;
}

}  // namespace dbgviz
