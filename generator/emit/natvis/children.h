#pragma once

#include <pugixml.hpp>

#include "emit/natvis/expression_writer.h"
#include "resolve/message_fields.h"
#include "views/body.h"

namespace dbgviz::natvis {

/// Appends a group to an `Expand`, to be shown while `guard` holds, or a note on why it cannot be.
void add_children(pugi::xml_node expand, const Group<ExprPtr>& group, const std::string& guard, Resolver& resolver,
                  ExpressionWriter& writer);

void add_row(pugi::xml_node expand, const MessageRow& row, Resolver& resolver, ExpressionWriter& writer);

}  // namespace dbgviz::natvis
