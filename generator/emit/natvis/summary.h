#pragma once

#include <pugixml.hpp>

#include "emit/natvis/conditions.h"
#include "resolve/operations.h"

namespace dbgviz::natvis {

struct SummaryLine {
  Condition when;
  std::string text;
  bool is_optional = false;
};

/// A DisplayString cannot loop or look a label up, so a summary becomes one line for each short length of its lists
/// and for each label. The first line whose condition holds is right, and the last has none. Throws Pending.
std::vector<SummaryLine> summary_lines(const std::vector<Part<ExprPtr>>& parts, Resolver& resolver,
                                       ExpressionWriter& writer);

/// Whether the container's summary lists its first elements, as `[2,3]`, so that other summaries need not.
bool lists_itself(const Type& container, Resolver& resolver);

/// The summary of such a container.
std::vector<SummaryLine> listing_lines(const Group<ExprPtr>& array, Resolver& resolver, ExpressionWriter& writer);

}  // namespace dbgviz::natvis
