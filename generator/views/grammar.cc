#include "views/grammar.h"

namespace dbgviz {
namespace {

using Keys = std::vector<GroupKey>;

constexpr bool kRequired = true;
constexpr bool kOptional = false;

Keys with_elements(Keys keys, const std::string& variables) {
  using enum Expect;
  keys.push_back({"element", kValue, kRequired, variables});
  keys.push_back({"key", kValue, kOptional, variables});
  keys.push_back({"valid", kCondition, kOptional, variables});
  return keys;
}

const std::map<std::string, Keys>& kinds() {
  using enum Expect;
  static const std::map<std::string, Keys> kTable{
      {"item", {{"value", kValue, kRequired, ""}}},
      {"detail", {{"value", kValue, kRequired, ""}}},
      {"inline", {{"value", kValue, kRequired, ""}}},
      {"text", {{"data", kAddress, kRequired, ""}, {"size", kInteger, kRequired, ""}}},
      {"array", with_elements({{"count", kInteger, kRequired, ""}}, "$i")},
      {"slots", with_elements({{"count", kInteger, kRequired, ""},
                               {"size", kInteger, kOptional, ""},
                               {"used", kCondition, kRequired, "$i"}},
                              "$i")},
      {"chain", with_elements({{"buckets", kInteger, kOptional, ""},
                               {"size", kInteger, kOptional, ""},
                               {"first", kFirstNode, kRequired, "$i"},
                               {"end", kNode, kOptional, "$i"},
                               {"next", kNode, kRequired, "$node"},
                               {"nested.when", kCondition, kOptional, "$i"},
                               {"nested.value", kContainer, kOptional, "$i"},
                               {"nested.node", kNode, kOptional, "$item"}},
                              "$node")},
      {"tree", with_elements({{"size", kInteger, kOptional, ""},
                              {"root", kFirstNode, kRequired, ""},
                              {"left", kNode, kRequired, "$node"},
                              {"right", kNode, kRequired, "$node"}},
                             "$node")},
  };
  return kTable;
}

/// Each has a module of the same name in the runtime's `walks` package.
const std::map<std::string, Keys>& walks() {
  using enum Expect;
  static const std::map<std::string, Keys> kTable{
      {"btree", with_elements({{"size", kInteger, kOptional, ""},
                               {"root", kFirstNode, kRequired, ""},
                               {"count", kInteger, kRequired, "$node"},
                               {"leaf", kCondition, kRequired, "$node"},
                               {"child", kNode, kRequired, "$node $i"}},
                              "$node $i")},
      {"rope",
       {{"size", kInteger, kRequired, ""},
        {"root", kFirstNode, kRequired, ""},
        {"length", kInteger, kRequired, "$node"},
        {"count", kInteger, kRequired, "$node"},
        {"child", kNode, kRequired, "$node $i"},
        {"skip", kInteger, kRequired, "$node"},
        {"bytes", kAddress, kRequired, "$node"}}},
  };
  return kTable;
}

}  // namespace

std::vector<GroupKey> group_keys(const std::string& kind, const std::string& walk) {
  const auto& table = kind == "walk" ? walks() : kinds();
  const auto found = table.find(kind == "walk" ? walk : kind);
  if (found == table.end()) return {};
  Keys keys{{"when", Expect::kCondition, kOptional, ""}};
  keys.insert(keys.end(), found->second.begin(), found->second.end());
  return keys;
}

const std::vector<std::string>& child_kinds() {
  static const std::vector<std::string> kNames{"item", "detail", "inline", "array", "slots", "chain", "tree", "walk"};
  return kNames;
}

std::vector<std::string> walk_names() {
  std::vector<std::string> names;
  for (const auto& [name, keys] : walks()) names.push_back(name);
  return names;
}

bool walk_yields_text(const std::string& walk) { return walk == "rope"; }

const std::map<std::string, std::map<std::string, RoleKey>>& role_keys() {
  using enum RoleKey::Kind;
  constexpr bool kObjectsOnly = true;
  static const std::map<std::string, std::map<std::string, RoleKey>> kTable{
      {"tensor",
       {{"name", {kText}},
        {"type", {kText}},
        {"shape", {kNumbers, kRequired}},
        {"data", {kValue}},
        {"bytes", {kNumber}},
        {"byte_order", {kText}},
        {"entries", {kValue, kOptional, kObjectsOnly}},
        {"bounds", {kValue}},
        {"absent", {kText}},
        {"layout", {kText}},
        {"offset", {kNumbers}},
        {"strides", {kNumbers}},
        {"tag", {kText}},
        {"order", {kNumbers}},
        {"padding_before", {kNumbers}},
        {"padding_after", {kNumbers}},
        {"block_dimensions", {kNumbers}},
        {"block_sizes", {kNumbers}}}},
      {"graph",
       {{"name", {kText}},
        {"operations", {kItems, kOptional, kObjectsOnly}},
        {"order", {kItems}},
        {"order_name", {kText}},
        {"inputs", {kItems}},
        {"outputs", {kItems}},
        {"constants", {kItems}},
        {"constant_names", {kItems}},
        {"hides_constants", {kNumber}},
        {"values", {kItems}},
        {"graphs", {kItems, kOptional, kObjectsOnly}},
        {"operator_sets", {kItems, kOptional, kObjectsOnly}}}},
      {"operation",
       {{"type", {kText, kRequired}},
        {"name", {kText}},
        {"domain", {kText}},
        {"note", {kText}},
        {"inputs", {kItems, kRequired}},
        {"outputs", {kItems}},
        {"intermediates", {kItems}},
        {"temporaries", {kItems}},
        {"replaces", {kItems}},
        {"attributes", {kItems}},
        {"graphs", {kItems, kOptional, kObjectsOnly}},
        {"signature", {kText}},
        {"signatures", {kText}},
        {"version", {kItems}}}},
      {"operand", {{"name", {kText}}, {"type", {kText}}, {"constant", {kItems}}, {"bytes", {kItems}}}},
      {"attribute",
       {{"name", {kText}},
        {"graphs", {kItems, kOptional, kObjectsOnly}},
        {"tensors", {kItems, kOptional, kObjectsOnly}}}},
      {"operator_set", {{"domain", {kText}}, {"version", {kItems, kRequired}}}},
      {"trace",
       {{"functions", {kText, kRequired}},
        {"on_return", {kNumber}},
        {"returns_object", {kNumber}},
        {"object", {kNumber}},
        {"operation", {kItems, kOptional, kObjectsOnly}},
        {"number", {kNumber}},
        {"inputs", {kItems, kOptional, kObjectsOnly}},
        {"outputs", {kItems, kOptional, kObjectsOnly}}}},
      {"memory",
       {{"name", {kText}},
        {"parts", {kItems, kOptional, kObjectsOnly}},
        {"tensors", {kItems, kOptional, kObjectsOnly}},
        {"inputs", {kItems}},
        {"outputs", {kItems}},
        {"arena_bytes", {kNumber}},
        {"persistent_bytes", {kNumber}},
        {"resources", {kItems, kOptional, kObjectsOnly}},
        {"lifetimes", {kItems, kOptional, kObjectsOnly}},
        {"order", {kItems}}}},
      {"lifetime", {{"tensor", {kNumber, kRequired}}, {"first", {kNumber, kRequired}}, {"last", {kNumber, kRequired}}}},
      {"allocation",
       {{"name", {kText}},
        {"type", {kText}},
        {"shape", {kItems}},
        {"pool", {kText}},
        {"bytes", {kNumber, kRequired}},
        {"address", {kNumber}},
        {"arena", {kNumber}},
        {"dynamic", {kNumber}}}},
      {"storage", {{"capacity", {kNumber, kRequired}}, {"constructed", {kNumber}}}},
      {"metadata", {{"lite", {kValue}}, {"full", {kValue}}}},
      {"unknown_field",
       {{"number", {kNumber, kRequired}}, {"type", {kNumber, kRequired}}, {"value", {kValue, kRequired}}}},
      {"extension",
       {{"type", {kNumber, kRequired}},
        {"repeated", {kNumber, kRequired}},
        {"packed", {kNumber, kRequired}},
        {"cleared", {kNumber, kRequired}}}},
      {"descriptor",
       {{"name", {kValue, kRequired}},
        {"file", {kValue}},
        {"members", {kValue}},
        {"messages", {kValue}},
        {"pool", {kNumber}},
        {"map_entry", {kNumber}},
        {"extendable", {kNumber}},
        {"number", {kNumber}},
        {"type", {kNumber}},
        {"of", {kValue}},
        {"oneof", {kValue}},
        {"json_name", {kValue}},
        {"has_default", {kNumber}},
        {"default", {kValue}},
        {"repeated", {kNumber}},
        {"packed", {kNumber}},
        {"presence", {kNumber}},
        {"cord", {kNumber}},
        {"debug_redact", {kNumber}}}},
  };
  return kTable;
}

std::vector<std::string> element_type_names() {
  std::vector<std::string> names{"bool",    "float16",   "bfloat16",   "float32",
                                 "float64", "complex64", "complex128", "string"};
  for (const std::string bits : {"2", "4", "8", "16", "32", "64"})
    names.insert(names.end(), {"int" + bits, "uint" + bits});
  for (const std::string small :
       {"4_e2m1fn", "6_e2m3fn", "6_e3m2fn", "8_e4m3fn", "8_e4m3fnuz", "8_e5m2", "8_e5m2fnuz", "8_e8m0fnu"})
    names.push_back("float" + small);
  return names;
}

}  // namespace dbgviz
