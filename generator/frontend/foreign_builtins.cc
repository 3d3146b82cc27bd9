#include "frontend/foreign_builtins.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace dbgviz::frontend {
namespace {

constexpr std::array<std::string_view, 5> kBuiltinPrefixes{"__builtin_", "_mm", "_MM_", "_m_", "_tile_"};

bool names_unknown_builtin(std::string_view message) {
  const std::string_view name = after(message, "'");
  return (message.starts_with("use of undeclared identifier") || message.starts_with("use of unknown builtin")) &&
         std::ranges::any_of(kBuiltinPrefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

bool is_function(CXCursor cursor) {
  return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_FunctionTemplate ||
         cursor.kind == CXCursor_CXXMethod || cursor.kind == CXCursor_Constructor ||
         cursor.kind == CXCursor_Destructor || cursor.kind == CXCursor_ConversionFunction;
}

bool holds(CXCursor cursor, const Location& place) {
  const CXSourceRange extent = clang_getCursorExtent(cursor);
  const Location first = location_of(clang_getRangeStart(extent));
  const Location last = location_of(clang_getRangeEnd(extent));
  const auto order = [](const Location& each) { return std::pair(each.line, each.column); };
  return first.file == place.file && order(first) <= order(place) && order(place) <= order(last);
}

/// Whether the innermost declaration around a place, variables aside, is a function.
bool is_in_function(CXCursor scope, const Location& place, bool is_scope_in_function) {
  for (const CXCursor child : children(scope)) {
    if (!holds(child, place)) continue;
    const bool may_give_a_type = child.kind != CXCursor_VarDecl && clang_isDeclaration(child.kind) != 0;
    return is_in_function(child, place, may_give_a_type ? is_function(child) : is_scope_in_function);
  }
  return is_scope_in_function;
}

}  // namespace

bool is_foreign_builtin_in_a_body(const Unit& unit, const CompileError& error) {
  return names_unknown_builtin(error.message) &&
         is_in_function(clang_getTranslationUnitCursor(unit.get()), error.location, false);
}

}  // namespace dbgviz::frontend
