#include "emit/inspection.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/text.h"

namespace dbgviz {
namespace {

using nlohmann::json;

constexpr int kFormatVersion = 1;

/// Inherited members are named after their class, and those of a message's `_impl_` after that.
void list_members(Program& program, const Type& record, const std::string& prefix, std::int64_t offset, json& members) {
  for (const Base& base : program.bases(record)) {
    if (base.offset)
      list_members(program, *base.type, fmt::format("{}::", base.type->identifier()), offset + *base.offset, members);
  }
  for (const Field& field : program.fields(record)) {
    if (holds_message_members(field)) {
      list_members(program, *field.type, prefix + field.name + ".", offset + field.offset(), members);
      continue;
    }
    json& member = members.emplace_back();
    member["name"] = prefix + field.name;
    member["offset"] = offset + field.offset();
    member["size"] = std::max<std::int64_t>(0, program.size_of(*field.type));
    member["type"] = field.type->name;
    if (field.bit_width == 0) continue;
    member["first_bit"] = field.bit_offset % 8;
    member["bits"] = field.bit_width;
  }
}

json message_report(const Message& message) {
  json report;
  report["name"] = message.name;
  report["fields"] = json::array();
  for (const MessageField& field : message.fields) {
    json& entry = report["fields"].emplace_back();
    entry["name"] = field.name;
    entry["number"] = field.number;
    entry["type"] = field.type;
    entry["label"] = to_string(field.label);
    entry["member"] = field.storage ? json(field.storage->spelling()) : json();
    entry["offset"] = field.storage ? json(field.storage->offset()) : json();
    if (!field.why_undecodable.empty()) entry["undecodable"] = field.why_undecodable;
    if (field.oneof) entry["oneof"] = field.oneof->name;
    if (!field.has_bit) continue;
    entry["has_bit"]["word"] = field.has_bit->word.index;
    entry["has_bit"]["mask"] = field.has_bit->mask;
  }
  return report;
}

json layout_report(const View& view, int number) {
  json report;
  report["origin"] = view.origin();
  report["layout"] = number;
  return report;
}

json whole_report(Resolver& resolver, const Type& type) {
  json report;
  report["format"] = kFormatVersion;
  report["type"] = type.name;
  const std::int64_t size = resolver.program().size_of(type);
  report["size"] = size >= 0 ? json(size) : json();
  report["members"] = report["rejected"] = json::array();
  list_members(resolver.program(), type, "", 0, report["members"]);
  const Message* message = resolver.schema().message(type);
  report["message"] = message != nullptr ? message_report(*message) : json();
  if (const auto& undecodable = resolver.schema().undecodable_messages; undecodable.contains(&type)) {
    report["undecodable"] = undecodable.at(&type).reason;
  }
  const Resolution& resolution = resolver.resolve(type);
  report["view"] =
      resolution.chosen ? layout_report(*resolution.chosen->view, resolution.chosen->layout_number) : json();
  for (const Rejection& rejection : resolution.rejected) {
    report["rejected"].emplace_back(layout_report(*rejection.view, rejection.layout_number))["reason"] =
        rejection.reason;
  }
  return report;
}

std::string cell(const json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

std::string table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text = "\n";
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:{}}  ", row[i], widths[i]);
    text += fmt::format("  {}\n", trim(line));
  }
  return text;
}

std::string presence(const json& field) {
  if (field.contains("undecodable")) return "undecodable: " + cell(field["undecodable"]);
  if (field.contains("oneof")) return "oneof " + cell(field["oneof"]);
  if (!field.contains("has_bit")) return "by value";
  return fmt::format("has-bit word {} & {:#x}", cell(field["has_bit"]["word"]),
                     field["has_bit"]["mask"].get<std::uint32_t>());
}

std::string as_text(const json& report) {
  std::string text = fmt::format("{}: {}\n", cell(report["type"]),
                                 report["size"].is_null() ? "incomplete" : cell(report["size"]) + " bytes");
  std::vector<std::vector<std::string>> members{{"offset", "size", "member", "type"}};
  for (const json& member : report["members"]) {
    const bool is_bits = member.contains("bits");
    members.push_back({cell(member["offset"]) + (is_bits ? ":" + cell(member["first_bit"]) : ""),
                       is_bits ? cell(member["bits"]) + " bits" : cell(member["size"]), cell(member["name"]),
                       cell(member["type"])});
  }
  if (members.size() > 1) text += table(members);
  if (const json& message = report["message"]; !message.is_null()) {
    std::vector<std::vector<std::string>> fields{{"number", "field", "type", "offset", "presence"}};
    for (const json& field : message["fields"]) {
      const std::string label = field["label"] == "single" ? "" : cell(field["label"]) + " ";
      fields.push_back({cell(field["number"]), cell(field["name"]), label + cell(field["type"]), cell(field["offset"]),
                        presence(field)});
    }
    text += "\nMessage " + cell(message["name"]) + "\n" + table(fields);
  }
  if (report.contains("undecodable")) text += "\nThe message cannot be decoded: " + cell(report["undecodable"]) + "\n";
  const auto layout = [](const json& entry) {
    return fmt::format("layout {} of {}", cell(entry["layout"]), cell(entry["origin"]));
  };
  const char* why_none = report["rejected"].empty() ? "none matches this type" : "none fits";
  text += "\nView: " + (report["view"].is_null() ? why_none : layout(report["view"])) + "\n";
  for (const json& rejected : report["rejected"])
    text += fmt::format("  not {}: {}\n", layout(rejected), cell(rejected["reason"]));
  return printable(text);
}

}  // namespace

std::string inspection(Resolver& resolver, const Type& type, bool as_json) {
  const json report = until_answered(resolver.program(), [&] { return whole_report(resolver, type); });
  return as_json ? report.dump(2, ' ', true, json::error_handler_t::replace) + "\n" : as_text(report);
}

}  // namespace dbgviz
