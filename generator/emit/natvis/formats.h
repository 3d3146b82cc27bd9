#pragma once

#include "emit/natvis/expression_writer.h"
#include "resolve/operations.h"

namespace dbgviz::natvis {

/// Throws Inexpressible for a format that hides some elements, which natvis would show.
void require_no_secrets(const Format& format);

/// An expression with the specifier for a format, as the text of an `Item`. Throws Pending.
std::string formatted(const ExprPtr& value, const Format& format, Resolver& resolver, ExpressionWriter& writer);

/// The same as a piece of a `DisplayString`, where bytes also get their length.
std::string placeholder(const ExprPtr& value, const Format& format, Resolver& resolver, ExpressionWriter& writer);

/// The address of a string's first byte. Null if its bytes are not in one place, or natvis cannot reach them.
ExprPtr find_bytes(const ExprPtr& string, Resolver& resolver, ExpressionWriter& writer);
/// The same for the size of a string or a container.
ExprPtr find_size(const ExprPtr& container, Resolver& resolver, ExpressionWriter& writer);

}  // namespace dbgviz::natvis
