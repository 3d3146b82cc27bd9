#include "views/summary.h"

#include <algorithm>

#include "support/text.h"

namespace dbgviz {
namespace {

/// The colon before a format: one that belongs to neither `::` nor `?:`.
std::size_t format_colon(std::string_view text) {
  int open_conditionals = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '?') ++open_conditionals;
    if (text.substr(at).starts_with("::")) {
      ++at;
    } else if (text[at] == ':' && open_conditionals-- == 0) {
      return at;
    }
  }
  return std::string_view::npos;
}

}  // namespace

Format parse_format(const std::string& text, const TextPlaces& places, const LabelTables& labels) {
  if (text.starts_with("list(") && text.ends_with(')')) return {"list", text.substr(5, text.size() - 6), {}};
  if ((text.starts_with("enum(") || text.starts_with("secrets(")) && text.ends_with(')')) return {text, "", {}};
  std::vector<std::string> names{"text", "bytes", "enum", "hex", "list", "class"};
  if (std::ranges::find(names, text) != names.end()) return {text, text == "list" ? ", " : "", {}};
  if (const auto table = labels.find(text); table != labels.end()) return table->second;
  if (text == "utc") return {text, "", {}};  // It comes last, since an older file may have labels of this name.
  names.emplace_back("utc");
  for (const auto& [name, table] : labels) names.push_back(name);
  throw InputError(places.at(0), "there is no format '" + text + "'" + suggestion(text, names),
                   "use one of: " + join(names, ", "));
}

std::vector<Part<Expression>> parse_summary(const std::string& text, const TextPlaces& places,
                                            const LabelTables& labels) {
  std::vector<Part<Expression>> parts;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_brace = text[at] == '{' || text[at] == '}';
    if (!is_brace || text[at + 1] == text[at]) {
      if (parts.empty() || parts.back().shown) parts.emplace_back();
      parts.back().literal += text[at];
      if (is_brace) ++at;
      continue;
    }
    const std::size_t end = text.find('}', at);
    if (end == at || end == std::string::npos) {
      throw InputError(places.at(at), "this brace has no partner", "close it, or double it to show a brace");
    }
    const std::string inside = text.substr(at + 1, end - at - 1);
    const std::size_t colon = format_colon(inside);
    Shown<Expression> shown{parse_expression(inside.substr(0, colon), places.part(at + 1, inside.size())), {}};
    if (colon != std::string::npos)
      shown.format = parse_format(inside.substr(colon + 1), places.part(at + colon + 2, 0), labels);
    parts.push_back({"", std::move(shown)});
    at = end;
  }
  return parts;
}

}  // namespace dbgviz
