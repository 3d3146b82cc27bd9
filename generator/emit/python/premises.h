#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "resolve/model.h"

namespace dbgviz {

/// What a view takes for granted besides the members of its own type. All of it is built into the view's code.
struct Premises {
  std::set<const Type*> types;  ///< The classes whose members or size it uses, and the enums whose values it uses.
  std::set<const Type*> messages;
  std::map<std::string, std::int64_t> constants;  ///< By their C++ spelling.
};

/// Calls `visit` once for each part of each expression. Where it returns false, the part's first operand is left out.
void visit_expressions(const Body<ExprPtr>& body, const std::function<bool(const Expr&)>& visit);

/// Those whose inner workings follow from their release.
enum class Library : std::uint8_t { kNone, kStandard, kProtobuf, kAbseil };

Library library_of(const Type& type);

Premises premises_of(const ShownType& shown, const Schema& schema);

}  // namespace dbgviz
