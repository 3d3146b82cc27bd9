#include "emit/python/view_json.h"

#include "resolve/operations.h"
#include "support/text.h"
#include "views/grammar.h"

namespace dbgviz {
namespace {

using nlohmann::json;

json value_json(const Expr& expr, const Format& format, const PythonCode& code) {
  json value;
  value["type"] = expr.type->name;
  value[expr.in_memory ? "at" : "value"] = expr.in_memory ? code.address(expr) : code.value(expr);
  if (!format.name.empty() && format.name != "enum") value["format"] = format.name;
  if (format.name == "list") value["separator"] = format.separator;
  for (const auto& [number, label] : format.labels) value["labels"][std::to_string(number)] = label;
  return value;
}

json& place_of(const std::string& key, bool in_walk, json& group) {
  if (contains(key, ".")) return group[std::string(before(key, "."))][std::string(after(key, "."))];
  const bool is_argument = in_walk && !contains(" when size root element key ", " " + key + " ");
  return is_argument ? group["arguments"][key] : group[key];
}

json group_json(const Group<ExprPtr>& group, const PythonCode& code) {
  json result;
  result["kind"] = group.kind;
  if (!group.name.empty()) result[group.kind == "walk" ? "using" : "name"] = group.name;
  for (const GroupKey& key : group_keys(group.kind, group.name)) {
    const ExprPtr* expr = group.find(key.name);
    if (expr == nullptr || key.name == "valid") continue;
    const bool is_value = key.expect == Expect::kValue || key.expect == Expect::kContainer;
    const bool is_formatted = key.name == "value" || key.name == "element";
    place_of(key.name, group.kind == "walk", result) =
        is_value ? value_json(**expr, is_formatted ? group.format : Format(), code) : json(code.value(**expr));
  }
  if (const ExprPtr* valid = group.find("valid")) {
    result["element"]["valid"] = json::array({code.value(**valid), group.valid_text});
    return result;  // Without `data`, whose readers would bypass the check.
  }
  if (const auto contiguous = group.kind == "array" ? find_contiguous(*group.find("element")) : std::nullopt) {
    result["data"] = code.start(*contiguous->elements);
    if (contiguous->indirect) result["indirect"] = true;
  }
  return result;
}

json text_json(const Group<ExprPtr>& group, const PythonCode& code) {
  json text = group_json(group, code);
  text.erase("kind");
  if (group.kind != "walk") return text;
  for (const char* key : {"using", "root", "arguments"}) {
    text["walk"][key] = text[key];
    text.erase(key);
  }
  return text;
}

json cases_json(const std::vector<Case<ExprPtr>>& cases, const PythonCode& code) {
  json result = json::array();
  for (const auto& each : cases) {
    json& entry = result.emplace_back(json::object());
    if (each.when) entry["when"] = code.value(**each.when);
    if (each.value) {
      entry["value"] = value_json(*each.value->expression, each.value->format, code);
    } else if (each.array) {
      entry["array"] = group_json(*each.array, code);
    } else {
      entry["parts"] = json::array();
    }
    for (const auto& part : each.parts) {
      entry["parts"].push_back(part.shown ? value_json(*part.shown->expression, part.shown->format, code)
                                          : json(part.literal));
    }
  }
  return result;
}

}  // namespace

json view_json(const Body<ExprPtr>& body, const PythonCode& code) {
  json view = json::object();
  for (const auto& [test, text] : body.valid) {
    json& check = view["valid"].emplace_back();
    check["test"] = code.value(*test);
    check["text"] = text;
  }
  if (!body.summary.empty()) view["summary"] = cases_json(body.summary, code);
  if (!body.value.empty()) view["value"] = cases_json(body.value, code);
  for (const auto& group : body.text) view["text"].push_back(text_json(group, code));
  for (const auto& group : body.children) view["children"].push_back(group_json(group, code));
  if (body.sorted) view["sorted"] = true;
  if (body.unique) view["unique"] = true;
  for (const auto& [role, entries] : body.roles) {
    for (const auto& [key, cases] : entries) view["roles"][role][key] = cases_json(cases, code);
  }
  return view;
}

}  // namespace dbgviz
