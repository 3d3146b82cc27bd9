#pragma once

#include <pugixml.hpp>

#include "emit/natvis/expression_writer.h"
#include "resolve/resolver.h"

namespace dbgviz::natvis {

/// The product of a shape, as one expression.
struct TensorCount {
  std::string value;
  std::string holds;  ///< A condition, as an expression cannot loop over any rank. Empty if it always holds.
  std::string rank;
  std::string dimension;  ///< The one at a loop's index.
};

/// Appends `[size]`, for the ranks at which the count holds. Throws Inexpressible.
TensorCount add_tensor_count(pugi::xml_node expand, const std::vector<Case<ExprPtr>>& shape, const std::string& guard,
                             Resolver& resolver, ExpressionWriter& writer);

/// Appends to a `CustomListItems` the loop that multiplies its count variable by each dimension.
void add_multiplying_loop(pugi::xml_node list, const TensorCount& count);

/// Appends a loop that shows `[size]` at the other ranks. It must follow the elements: WinDbg shows one collection.
void add_count_at_any_rank(pugi::xml_node expand, const TensorCount& count, const std::string& guard);

}  // namespace dbgviz::natvis
