#include "views/toml_table.h"

#include <algorithm>

#include "support/text.h"

namespace dbgviz {
namespace {

Location start_of(const toml::source_region& region) {
  return {region.path ? *region.path : "", static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

}  // namespace

Location location_of(const toml::node& node) { return start_of(node.source()); }

std::vector<const toml::node*> one_or_many(const toml::node* node) {
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> elements;
  for (const toml::node& element : *node->as_array()) elements.push_back(&element);
  return elements;
}

std::string string_of(const toml::node& node, const std::string& key) {
  if (!node.is_string())
    throw InputError(location_of(node), "'" + key + "' must be a string", "put the value in quotes");
  return node.as_string()->get();
}

ViewFile::ViewFile(std::string_view text, LabelTables labels) : labels_(std::move(labels)) {
  if (text.starts_with("\xEF\xBB\xBF")) text = skip_characters(text, 1);  // A byte order mark has no column.
  for (; !text.empty(); text = after(text, "\n")) from_line_.push_back(text);
}

TextPlaces ViewFile::places(const toml::node& node) const {
  const Location start = location_of(node);
  if (!node.is_string()) return TextPlaces(start);
  return {start, skip_characters(from_line_.at(start.line - 1), start.column - 1)};
}

Expression ViewFile::expression(const toml::node& node, const std::string& key) const {
  const std::string text = node.is_integer() ? std::to_string(node.as_integer()->get()) : string_of(node, key);
  return parse_expression(text, places(node));
}

Table::Table(const toml::node& node, std::string what, const std::vector<std::string>& keys)
    : table_(node.as_table()), what_(std::move(what)) {
  if (table_ == nullptr) throw InputError(location_of(node), what_ + " must be a table", "write { key = value, ... }");
  for (const auto& [key, value] : *table_) {
    if (keys.empty() || std::ranges::find(keys, key.str()) != keys.end()) continue;
    throw InputError(start_of(key.source()),
                     what_ + " has no key '" + std::string(key.str()) + "'" + suggestion(key.str(), keys),
                     "use one of: " + join(keys, ", "));
  }
}

const toml::node& Table::require(const std::string& key) const {
  if (const toml::node* node = find(key)) return *node;
  throw InputError(location_of(*table_), what_ + " needs '" + key + "'", "add it; see docs/reference/views.md");
}

std::optional<bool> Table::flag(const std::string& key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_boolean())
    throw InputError(location_of(*node), "'" + key + "' must be true or false", "drop any quotes");
  return node->as_boolean()->get();
}

std::vector<std::pair<std::string, const toml::node*>> Table::entries() const {
  std::vector<std::pair<std::string, const toml::node*>> all;
  for (const auto& [key, value] : *table_) all.emplace_back(key.str(), &value);
  return all;
}

}  // namespace dbgviz
