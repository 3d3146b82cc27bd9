#include "emit/natvis/display_strings.h"

#include <algorithm>

#include "emit/natvis/markup.h"

namespace dbgviz::natvis {

void DisplayStrings::add_warning(const std::string& text, const std::string& condition) {
  add(entry_, "DisplayString", text, condition);
}

void DisplayStrings::add_line(const SummaryLine& line) {
  if (has_default_) return;
  has_default_ = line.when.code.empty();
  Condition when = line.when && excluded_;
  for (const Condition& earlier : passed_) {
    if (!when.vouches_for(earlier)) when = when && !earlier;
  }
  const pugi::xml_node element = add(entry_, "DisplayString", line.text, when.code);
  if (line.is_optional) {
    make_optional(element);
    return;
  }
  // Shortest first, as they may be repeated.
  const auto length = [](const Condition& each) { return each.code.size(); };
  passed_.insert(std::ranges::upper_bound(passed_, length(line.when), {}, length), line.when);
}

void DisplayStrings::finish(const std::string& neutral_text) {
  const pugi::xml_node last = entry_.last_child();
  if (!last.attribute("Condition").empty()) add(entry_, "DisplayString", literal_text(neutral_text));
}

}  // namespace dbgviz::natvis
