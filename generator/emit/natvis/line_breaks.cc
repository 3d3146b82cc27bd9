#include "emit/natvis/line_breaks.h"

#include <vector>

#include "support/text.h"

namespace dbgviz::natvis {
namespace {

constexpr std::size_t kLongestWhole = 1000;
constexpr std::size_t kPieceWidth = 160;

/// Adds the offsets of the spaces in `line[from, to)` that are in an expression and in none of its strings.
void add_spaces(std::string_view line, std::size_t from, std::size_t to, bool is_template,
                std::vector<std::size_t>& spaces) {
  bool in_code = !is_template;
  bool in_string = false;
  for (std::size_t at = from; at < to; ++at) {
    const std::string_view rest = line.substr(at);
    if (in_string ? rest.starts_with('\\') : !in_code && rest.starts_with("{{")) {
      ++at;
    } else if (in_code && (rest.starts_with('"') || rest.starts_with("&quot;"))) {
      in_string = !in_string;
    } else if (is_template && !in_string && (line[at] == '{' || line[at] == '}')) {
      in_code = line[at] == '{';
    } else if (line[at] == ' ' && in_code && !in_string) {
      spaces.push_back(at);
    }
  }
}

/// A line holds one element: its start tag, and perhaps its text and end tag.
std::vector<std::size_t> breakable_spaces(std::string_view line) {
  std::vector<std::size_t> spaces;
  const std::string_view tag = leading_identifier(after(line, "<"));
  std::size_t at = line.find('<') + 1 + tag.size();
  while (!tag.empty() && line[at] == ' ' && line[at + 1] != '/') {
    const std::size_t start = line.find('"', at) + 1;
    const std::size_t end = line.find('"', start);
    add_spaces(line, start, end, line.substr(at + 1).starts_with("Name"), spaces);
    at = end + 1;
  }
  if (!tag.empty() && line[at] == '>') add_spaces(line, at + 1, line.rfind('<'), tag == "DisplayString", spaces);
  return spaces;
}

std::string in_pieces(std::string_view line) {
  const std::string margin = "\n" + std::string(line.find('<') + 4, ' ');
  std::string broken;
  std::size_t start = 0;
  for (const std::size_t space : breakable_spaces(line)) {
    // After an operator that separates whole clauses, if one comes soon enough.
    const std::string_view piece = line.substr(start, space - start);
    const bool ends_clause = piece.ends_with(" :") || piece.ends_with("&amp;&amp;") || piece.ends_with("||");
    if (piece.size() < (ends_clause ? kPieceWidth / 2 : kPieceWidth)) continue;
    broken.append(piece).append(margin);
    start = space + 1;
  }
  return broken.append(line.substr(start));
}

}  // namespace

std::string with_short_lines(const std::string& xml) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(xml, '\n'))
    lines.push_back(line.size() > kLongestWhole ? in_pieces(line) : std::string(line));
  return join(lines, "\n");
}

}  // namespace dbgviz::natvis
