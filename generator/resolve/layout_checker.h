#pragma once

#include "resolve/patterns.h"
#include "resolve/resolver.h"

namespace dbgviz {

/// Whether an `applies` is absent, or a constant that holds. One that does not type-check is false. Throws Pending.
bool applies(const std::optional<Expression>& test, Resolver& resolver, const View& view, const Layout& layout,
             const Type& type, const Captures& captures);

/// Type-checks all of a layout. Throws Mismatch and Pending.
Body<ExprPtr> check_layout(Resolver& resolver, const View& view, const Layout& layout, const Type& type,
                           const Captures& captures);

}  // namespace dbgviz
