#include "views/layout_reader.h"

#include <algorithm>

#include "support/text.h"
#include "views/grammar.h"
#include "views/signatures.h"

namespace dbgviz {
namespace {

Format read_format(const Table& table, const ViewFile& file) {
  const toml::node* node = table.find("format");
  return node != nullptr ? parse_format(string_of(*node, "format"), file.places(*node), file.labels()) : Format();
}

/// `"test"`, or `{ test = "...", says = "..." }` with the words to show when it fails.
Invariant<Expression> read_check(const toml::node& node, const ViewFile& file) {
  if (!node.is_table()) return {file.expression(node, "valid"), string_of(node, "valid")};
  const Table table(node, "a check", {"test", "says"});
  return {file.expression(table.require("test"), "test"), string_of(table.require("says"), "says")};
}

Group<Expression> read_group(const toml::node& node, const std::string& kind, const ViewFile& file) {
  Group<Expression> group{kind, "", {}, {}};
  std::vector<std::string> allowed{"format"};
  if (kind == "item" || kind == "detail" || kind == "walk") {
    allowed.emplace_back(kind == "walk" ? "using" : "name");
    group.name = string_of(Table(node, "'" + kind + "'", {}).require(allowed.back()), allowed.back());
  }
  const std::vector<GroupKey> keys = group_keys(kind, group.name);
  if (keys.empty()) {
    throw InputError(location_of(node), "there is no walk '" + group.name + "'",
                     "use one of: " + join(walk_names(), ", "));
  }
  for (const GroupKey& key : keys) {
    if (const std::string outer(before(key.name, ".")); allowed.back() != outer) allowed.push_back(outer);
  }
  const Table table(node, "'" + kind + "'", allowed);
  const toml::node* nested = table.find("nested");
  if (nested != nullptr) Table(*nested, "'nested'", {"when", "value", "node"});
  for (const GroupKey& key : keys) {
    const bool required = key.required || (nested != nullptr && key.name.starts_with("nested."));
    const toml::node* text = required ? &table.require(key.name) : table.find(key.name);
    if (text == nullptr) continue;
    if (key.name == "valid") {
      Invariant<Expression> check = read_check(*text, file);
      group.expressions.emplace(key.name, std::move(check.test));
      group.valid_text = std::move(check.text);
    } else {
      group.expressions.emplace(key.name, file.expression(*text, key.name));
    }
  }
  group.format = read_format(table, file);
  return group;
}

/// `"text"`, `{ when = "...", text = "..." }`, or a list of those.
std::vector<Case<Expression>> read_text_cases(const toml::node& node, const std::string& key, const ViewFile& file) {
  std::vector<Case<Expression>> cases;
  for (const toml::node* entry : one_or_many(&node)) {
    Case<Expression>& read = cases.emplace_back();
    if (entry->is_table()) {
      const Table table(*entry, "a summary", {"when", "text"});
      if (const toml::node* when = table.find("when")) read.when = file.expression(*when, "when");
      entry = &table.require("text");
    }
    read.parts = parse_summary(string_of(*entry, key), file.places(*entry), file.labels());
  }
  return cases;
}

/// `"expression"`, `{ when = "...", value = "..." }`, in a role an array, or a list of those.
std::vector<Case<Expression>> read_value_cases(const toml::node& node, const std::string& key, bool in_role,
                                               const ViewFile& file) {
  std::vector<Case<Expression>> cases;
  for (const toml::node* entry : one_or_many(&node)) {
    Case<Expression>& read = cases.emplace_back();
    if (!entry->is_table()) {
      read.value = {file.expression(*entry, key), {}};
    } else if (in_role && entry->as_table()->contains("element")) {
      read.array = read_group(*entry, "array", file);
      if (auto when = read.array->expressions.extract("when")) read.when = std::move(when.mapped());
    } else {
      const Table table(*entry, "a value", {"when", "value", "format"});
      if (const toml::node* when = table.find("when")) read.when = file.expression(*when, "when");
      read.value = {file.expression(table.require("value"), "value"), read_format(table, file)};
    }
  }
  return cases;
}

void read_lets(const toml::node& node, const ViewFile& file, Layout& layout) {
  for (const auto& [name, alternatives] : Table(node, "'let'", {}).entries()) {
    auto& expressions = layout.lets[name] = {};
    for (const toml::node* text : one_or_many(alternatives)) expressions.push_back(file.expression(*text, name));
    if (expressions.empty())
      throw InputError(location_of(*alternatives), "'" + name + "' is empty", "give an expression");
  }
}

/// Probes share a file, so one must not be able to run into the next.
void read_probes(const toml::node& node, const ViewFile& file, Layout& layout) {
  for (const auto& [name, source] : Table(node, "'probe'", {}).entries()) {
    const std::string text = string_of(*source, name);
    int depth = 0;
    const bool is_contained = std::ranges::all_of(text, [&](char character) {
      depth += (character == '(' ? 1 : 0) - (character == ')' ? 1 : 0);
      return depth >= 0 && (is_identifier_char(character) || contains(" $:.,<>()+-*&|!=?", {&character, 1}));
    });
    if (!is_contained || depth != 0) {
      throw InputError(location_of(*source), "the probe '" + name + "' is not one expression of names and operators",
                       "write a C++ constant expression on one line; see docs/reference/views.md");
    }
    layout.probes[name] = {{}, text, file.places(*source)};
  }
}

/// Groups are shown in the order they are written, whatever their kinds.
void read_groups(const Table& table, const ViewFile& file, Body<Expression>& body) {
  std::vector<std::string> kinds = child_kinds();
  kinds.emplace_back("text");
  std::map<toml::source_position, Group<Expression>> groups;
  for (const std::string& kind : kinds) {
    for (const toml::node* node : one_or_many(table.find(kind)))
      groups.emplace(node->source().begin, read_group(*node, kind, file));
  }
  for (auto& [position, group] : groups) {
    const bool is_text = group.kind == "text" || (group.kind == "walk" && walk_yields_text(group.name));
    (is_text ? body.text : group.kind == "detail" ? body.details : body.children).push_back(std::move(group));
  }
}

void check_signatures(const toml::node& node) {
  const std::string name = string_of(node, "signatures");
  const std::vector<std::string> tables = signature_tables();
  if (std::ranges::find(tables, name) != tables.end()) return;
  throw InputError(location_of(node), "there is no table of signatures '" + name + "'",
                   "use one of: " + join(tables, ", ") + "; or give a 'signature'");
}

/// One that the object supplies is known only in the debugger.
void check_element_type(const toml::node& node) {
  const std::string name = node.value_or(std::string());
  const std::vector<std::string> names = element_type_names();
  if (name.empty() || contains(name, "{") || std::ranges::find(names, name) != names.end()) return;
  throw InputError(location_of(node), "there is no element type '" + name + "'" + suggestion(name, names),
                   "put an expression in braces, or use one of: " + join(names, ", "));
}

void read_roles(const Table& table, const ViewFile& file, Body<Expression>& body) {
  for (const auto& [role, keys] : role_keys()) {
    const toml::node* node = table.find(role);
    if (node == nullptr) continue;
    std::vector<std::string> names;
    for (const auto& [name, key] : keys) names.push_back(name);
    for (const auto& [name, entry] : Table(*node, "'" + role + "'", names).entries()) {
      if (name == "signatures") check_signatures(*entry);
      if (role == "tensor" && name == "type") check_element_type(*entry);
      body.roles[role][name] = keys.at(name).kind == RoleKey::Kind::kText ? read_text_cases(*entry, name, file)
                                                                          : read_value_cases(*entry, name, true, file);
    }
  }
}

}  // namespace

std::vector<std::string> layout_keys() {
  std::vector<std::string> keys{"let",    "probe",  "valid",  "summary", "value",        "text",
                                "sorted", "unique", "fields", "library", "lists_itself", "each_argument"};
  keys.insert(keys.end(), child_kinds().begin(), child_kinds().end());
  for (const auto& [role, entries] : role_keys()) keys.push_back(role);
  return keys;
}

void read_layout(const Table& table, const ViewFile& file, Layout& layout) {
  Body<Expression>& body = layout.body;
  if (const toml::node* node = table.find("let")) read_lets(*node, file, layout);
  if (const toml::node* node = table.find("probe")) read_probes(*node, file, layout);
  for (const toml::node* node : one_or_many(table.find("valid"))) body.valid.push_back(read_check(*node, file));
  if (const toml::node* node = table.find("summary")) body.summary = read_text_cases(*node, "summary", file);
  if (const toml::node* node = table.find("value")) body.value = read_value_cases(*node, "value", false, file);
  if (const toml::node* node = table.find("library")) layout.library = string_of(*node, "library");
  read_groups(table, file, body);
  read_roles(table, file, body);
  body.sorted = table.flag("sorted").value_or(body.sorted);
  body.unique = table.flag("unique").value_or(body.unique);
  body.lists_itself = table.flag("lists_itself").value_or(body.lists_itself);
  layout.each_argument = table.flag("each_argument").value_or(layout.each_argument);
  if (const auto show = table.flag("fields")) layout.show_fields = show;
}

}  // namespace dbgviz
