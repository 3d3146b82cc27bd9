#pragma once

#include <set>
#include <string>

#include "emit/natvis/expression_writer.h"

namespace dbgviz::natvis {

/// A test, with the classes that the debug info must describe for it. Lacking one, WinDbg and VS Code take it for
/// false.
struct Condition {
  std::string code;  ///< Safe to join with `&&`. Empty for always.
  std::string negated_code;
  std::set<const Type*> needs;

  Condition() = default;
  Condition(const Expr& test, ExpressionWriter& writer);

  [[nodiscard]] Condition operator&&(const Condition& other) const;
  [[nodiscard]] Condition operator!() const;
  /// Whether `other` can be evaluated wherever this can.
  [[nodiscard]] bool vouches_for(const Condition& other) const;
};

/// The classes whose members an expression reads, or to which it casts.
std::set<const Type*> classes_needed(const Expr& expr);

/// Whether it casts to a class that a program may use without describing it, which Visual Studio finds out first.
bool casts_to_rare_class(const Expr& expr);

}  // namespace dbgviz::natvis
