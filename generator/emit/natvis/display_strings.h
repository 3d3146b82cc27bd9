#pragma once

#include <pugixml.hpp>
#include <vector>

#include "emit/natvis/summary.h"

namespace dbgviz::natvis {

/// An entry's `DisplayString` elements, of which a debugger shows the first whose condition holds.
///
/// A condition that cannot be evaluated counts as false, and the next line would then state a falsehood. So each line
/// also tests enough of the earlier conditions to fail with them, and the last line says only what the object is.
class DisplayStrings {
 public:
  explicit DisplayStrings(pugi::xml_node entry) : entry_(entry) {}

  /// A line that later ones do not depend on.
  void add_warning(const std::string& text, const std::string& condition);
  void add_line(const SummaryLine& line);
  /// Keeps the later lines from standing in for an optional one that the debugger has dropped.
  void exclude(const Condition& when) { excluded_ = excluded_ && !when; }
  void finish(const std::string& neutral_text);

  [[nodiscard]] bool has_default() const { return has_default_; }

 private:
  pugi::xml_node entry_;
  std::vector<Condition> passed_;
  Condition excluded_;
  bool has_default_ = false;
};

}  // namespace dbgviz::natvis
