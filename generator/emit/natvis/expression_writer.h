#pragma once

#include <map>
#include <string>

#include "emit/natvis/type_names.h"
#include "resolve/expr.h"

namespace dbgviz::natvis {

/// Thrown for what natvis cannot express. The entry says so in that place.
struct Inexpressible {
  std::string reason;
};

bool is_string(const Type& type);

/// Writes expressions as C++ in the scope of one class.
class ExpressionWriter {
 public:
  /// With `generic`, types are spelt through `$T1` and so on.
  ExpressionWriter(const Type& self, Dialect dialect, bool generic)
      : self_(self), dialect_(std::move(dialect)), generic_(generic) {}

  std::string write(const Expr& expr) { return at_least(kConditional, expr); }
  /// Safe to extend with any operator.
  std::string operand(const Expr& expr) { return at_least(kPostfix, expr); }
  /// Safe to join with `&&`.
  std::string conjunct(const Expr& expr) { return at_least(kAnd, expr); }
  /// The opposite of a condition, safe to join with `&&`.
  std::string negation(const Expr& test);
  /// A count, which WinDbg shows in decimal only if it is signed.
  std::string signed_number(const Expr& expr);
  bool can_write(const Expr& expr);
  std::string start_of(const Expr& elements);
  std::string spelling(const Type& type, const Dependence& dependence);

  /// Whether only Visual Studio and WinDbg can debug the program, so that VS Code's subset of natvis does not matter.
  [[nodiscard]] bool is_for_microsoft() const { return dialect_.library == "msvc"; }
  [[nodiscard]] bool is_generic() const { return generic_; }

  /// When set, the object is a handle, and its class is looked up in this module.
  std::string module;
  /// When set, nothing is optional, since what fails must make the debugger turn to the next entry.
  bool has_fallback = false;
  /// The natvis names of `i` and `node`, which depend on the element that holds the expression.
  std::map<std::string, std::string> variables;
  /// What has been written that may hold for this instance only.
  bool wrote_own_type = false;
  bool wrote_own_constant = false;
  /// Set when a generic entry shows less than this instance's own would.
  bool left_out_detail = false;

 private:
  enum Level : std::uint8_t { kConditional, kOr, kAnd, kComparison, kArithmetic, kUnary, kPostfix };

  struct Text {
    std::string code;
    Level level = kPostfix;
  };

  std::string at_least(Level level, const Expr& expr);
  std::string self_pointer();
  Text text(const Expr& expr);
  Text literal(const Expr& expr);
  Text negated(const Expr& test);
  Text member(const Expr& expr);
  Text subscript(const Expr& expr);
  Text cast(const Expr& expr);
  Text conversion(const Expr& expr);
  Text binary(const Expr& expr);
  Text operation(const Expr& expr);

  const Type& self_;
  Dialect dialect_;
  bool generic_;
};

}  // namespace dbgviz::natvis
