#pragma once

#include <pugixml.hpp>

#include "emit/natvis/expression_writer.h"
#include "resolve/resolver.h"

namespace dbgviz::natvis {

/// Appends what a `tensor` role allows to an `Expand`: the element count, and the elements in storage order from each
/// source and of each element type. Throws Pending.
void add_tensor(pugi::xml_node expand, const Body<ExprPtr>::Role& role, const std::string& guard, Resolver& resolver,
                ExpressionWriter& writer);

}  // namespace dbgviz::natvis
