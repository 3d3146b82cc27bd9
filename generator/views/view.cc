#include "views/view.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <set>

#include "support/embedded.h"
#include "support/text.h"
#include "views/grammar.h"
#include "views/layout_reader.h"
#include "views/limits.h"

namespace dbgviz {
namespace {

constexpr std::int64_t kFormatVersion = 1;
constexpr int kMostDotsInALine = 256;
constexpr std::size_t kMostLayouts = 64;

/// toml++ bounds the nesting of brackets but not that of dotted keys, which would overflow its stack.
void check_dots(const std::string& text, const std::string& file) {
  Location place{file, 0};
  for (const std::string_view line : split(text, '\n')) {
    ++place.line;
    if (std::ranges::count(line, '.') <= kMostDotsInALine) continue;
    throw InputError(place, "the line has more than " + std::to_string(kMostDotsInALine) + " dots", "split it");
  }
}

toml::table parse_toml(const std::string& text, const std::string& file) {
  if (text.size() > kLargestViewFile) throw InputError({file}, "the view file is larger than 1 MiB", "split it");
  check_dots(text, file);
  try {
    return toml::parse(text, file);
  } catch (const toml::parse_error& error) {
    const auto& at = error.source().begin;
    throw InputError({file, static_cast<int>(at.line), static_cast<int>(at.column)}, std::string(error.description()),
                     "a view file is TOML, saved as UTF-8");
  }
}

/// Comes before any other check, as a later format may have other keys.
void check_version(const toml::node* version) {
  if (version == nullptr || version->value_exact<std::int64_t>() == kFormatVersion) return;
  throw InputError(location_of(*version), "this dbgviz reads view format " + std::to_string(kFormatVersion) + " only",
                   "upgrade dbgviz, or correct 'format'");
}

void read_labels(const toml::node* node, LabelTables& tables) {
  if (node == nullptr) return;
  for (const auto& [name, table] : Table(*node, "'labels'", {}).entries()) {
    Format& format = tables[name] = {"labels"};
    for (const auto& [key, label] : Table(*table, "'" + name + "'", {}).entries()) {
      std::int64_t number = 0;
      const auto parsed = std::from_chars(key.data(), key.data() + key.size(), number);
      if (parsed.ec == std::errc() && parsed.ptr == key.data() + key.size()) {
        format.labels[number] = string_of(*label, key);
      } else if (parsed.ptr == key.data() && !key.empty() && std::ranges::all_of(key, is_identifier_char)) {
        format.labels_by_enumerator[key] = string_of(*label, key);
      } else {
        throw InputError(location_of(*label), "'" + key + "' is not a decimal number or an enumerator's name",
                         "write: 1 = \"label\"");
      }
    }
  }
}

/// Any view file may use the tables of the built-in files named `*_labels.toml`.
const LabelTables& built_in_labels() {
  static const LabelTables kTables = [] {
    LabelTables tables;
    for (const auto& [path, text] : embedded_files()) {
      if (path.ends_with("_labels.toml")) read_labels(parse_toml(std::string(text), path).get("labels"), tables);
    }
    return tables;
  }();
  return kTables;
}

void check_roles(const Layout& layout, const Location& location) {
  for (const auto& [role, entries] : layout.body.roles) {
    for (const auto& [name, key] : role_keys().at(role)) {
      if (key.required && !entries.contains(name)) {
        throw InputError(location, "the role '" + role + "' needs '" + name + "'",
                         "add it; see docs/reference/views.md");
      }
    }
  }
}

void read_natvis(const toml::node& node, View& view) {
  for (const auto& [library, operations] : Table(node, "'natvis'", {"msvc", "libstdc++", "libc++"}).entries()) {
    for (const auto& [operation, text] :
         Table(*operations, "'" + library + "'", {"size", "data", "element", "value", "has"}).entries()) {
      const std::string code = view.natvis[library][operation] = replace_all(string_of(*text, operation), "\t", " ");
      if (printable(code) == code) continue;
      throw InputError(location_of(*text), "'" + operation + "' holds a control character", "write a C++ expression");
    }
  }
}

std::vector<Layout> read_layouts(const toml::node* list, const std::vector<std::string>& keys, const Layout& shared,
                                 const ViewFile& file) {
  std::vector<Layout> layouts;
  for (const toml::node* node : one_or_many(list)) {
    if (layouts.size() == kMostLayouts) {
      throw InputError(location_of(*node), "the view has more than " + std::to_string(kMostLayouts) + " layouts",
                       "drop those that no header needs");
    }
    const Table table(*node, "a layout", keys);
    read_layout(table, file, layouts.emplace_back(shared));
    if (const toml::node* applies = table.find("applies"))
      layouts.back().applies = file.expression(*applies, "applies");
  }
  return layouts;
}

View read_view(const toml::node& node, const ViewFile& file) {
  std::vector<std::string> keys = layout_keys();
  keys.insert(keys.begin(),
              {"type", "layout", "natvis_layout", "applies", "instances", "top_level", "module", "natvis"});
  const Table table(node, "a view", keys);

  View view;
  view.location = location_of(node);
  const toml::node& type = table.require("type");
  view.type = string_of(type, "type");
  view.pattern = parse_type_pattern(view.type, file.places(type));
  if (const toml::node* applies = table.find("applies")) view.applies = file.expression(*applies, "applies");
  for (const toml::node* instance : one_or_many(table.find("instances"))) {
    view.instances.push_back(parse_type_pattern(string_of(*instance, "instances"), file.places(*instance)));
  }
  view.top_level = table.flag("top_level").value_or(true);
  if (const toml::node* module = table.find("module")) {
    view.module = string_of(*module, "module");
    if (!std::ranges::all_of(view.module, [](char each) { return is_identifier_char(each) || each == '.'; })) {
      throw InputError(location_of(*module), "'" + view.module + "' is not a module's name",
                       "write: module = \"core.dll\"");
    }
  }
  if (const toml::node* natvis = table.find("natvis")) read_natvis(*natvis, view);

  Layout shared;
  read_layout(table, file, shared);
  view.layouts = read_layouts(table.find("layout"), layout_keys(), shared, file);
  std::vector<std::string> natvis_keys = layout_keys();
  natvis_keys.emplace_back("applies");
  view.natvis_layouts = read_layouts(table.find("natvis_layout"), natvis_keys, shared, file);
  if (view.layouts.empty()) view.layouts.push_back(shared);
  for (const auto* layouts : {&view.layouts, &view.natvis_layouts}) {
    for (const Layout& layout : *layouts) check_roles(layout, view.location);
  }
  return view;
}

}  // namespace

std::string View::origin() const {
  return std::filesystem::path(location.file).filename().string() + ":" + std::to_string(location.line);
}

bool View::is_traced() const {
  return std::ranges::any_of(layouts, [](const Layout& layout) { return layout.body.roles.contains("trace"); });
}

bool View::covers_every_instance() const {
  if (applies || pattern.parts.empty() || std::ranges::any_of(layouts, &Layout::each_argument)) return false;
  std::set<std::string> captures;
  return std::ranges::all_of(pattern.parts.back().arguments, [&](const TypeName& argument) {
    if (!argument.is_plain_identifier() || argument.pointers > 0) return false;
    const std::string& word = argument.parts.front().identifier;
    return word == "*" || (word.starts_with('$') && captures.insert(word).second);
  });
}

std::vector<View> parse_views(const std::string& text, const std::string& file, bool built_in) {
  const toml::table document = parse_toml(text, file);
  check_version(document.get("format"));
  const Table table(document, "a view file", {"format", "view", "labels"});
  LabelTables labels = built_in_labels();
  read_labels(table.find("labels"), labels);
  const ViewFile source(text, std::move(labels));
  std::vector<View> views;
  for (const toml::node* node : one_or_many(table.find("view"))) {
    views.push_back(read_view(*node, source));
    views.back().built_in = built_in;
  }
  if (views.empty() && !built_in)
    throw InputError({file, 1}, "the file holds no view", "add a [[view]]; see docs/reference/views.md");
  return views;
}

}  // namespace dbgviz
