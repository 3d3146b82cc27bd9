#pragma once

#include <pugixml.hpp>

#include "emit/natvis/expression_writer.h"
#include "resolve/message_fields.h"
#include "views/body.h"

namespace dbgviz::natvis {

/// Appends a group to an `Expand`, to be shown while `guard` holds, or a note on why it cannot be.
void add_children(pugi::xml_node expand, const Group<ExprPtr>& group, const std::string& guard,
                  ExpressionWriter& writer);

/// An expression with the specifier for a format.
std::string formatted(const Expr& expr, const Format& format, ExpressionWriter& writer);

void add_row(pugi::xml_node expand, const MessageRow& row, ExpressionWriter& writer);

}  // namespace dbgviz::natvis
