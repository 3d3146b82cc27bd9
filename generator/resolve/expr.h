#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/error.h"
#include "types/type.h"

namespace dbgviz {

struct Expr;
struct ResolvedView;
using ExprPtr = std::shared_ptr<const Expr>;

/// Why an expression does not fit a type.
struct Mismatch {
  std::string reason;
  std::optional<Location> location = std::nullopt;
};

/// How a type or constant relates to the template arguments of the type on view.
struct Dependence {
  bool depends = false;
  /// A spelling that holds for every instance, where there is one. `$T1` is the first argument and `$Self` the type.
  std::string generic;
};

/// A type-checked expression. It keeps names for natvis and offsets for Python.
struct Expr {
  enum class Kind : std::uint8_t {
    kThis,      ///< The object, not a pointer to it.
    kVariable,  ///< `i`, `node` or `item`.
    kLiteral,
    kSizeOf,
    kMember,
    kBase,
    kSubscript,
    kDeref,
    kAddressOf,
    kCast,
    kConversion,  ///< A cast that C++ makes by itself.
    kUnary,
    kBinary,
    kConditional,
    kOperation,  ///< `size`, `data`, `element` or `value` of a view. Operands: the result, the object, any index.
  };

  Kind kind = Kind::kLiteral;
  const Type* type = nullptr;
  std::vector<ExprPtr> operands;
  std::string text;   ///< The variable, member, operator, operation, kind of cast or base, or floating-point literal.
  std::string named;  ///< The constant or probe that a literal is the value of.
  bool in_memory = false;
  std::optional<std::int64_t> constant;
  std::int64_t bit_offset = 0;  ///< Of a member or base, or by which a cast moves a pointer.
  int bit_width = 0;
  std::int64_t stride = 0;         ///< Of a subscript or pointer arithmetic.
  const Type* measured = nullptr;  ///< By `sizeof`.
  Dependence dependence;
  const ResolvedView* view = nullptr;
  int weight = 1;  ///< The number of nodes once written out.

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] const Expr& operand(std::size_t index = 0) const { return *operands.at(index); }
};

Expr expr_of(Expr::Kind kind, const Type& type, std::vector<ExprPtr> operands = {}, std::string text = "");
/// Works out the weight and any constant value. Throws Mismatch when the expression has grown too large.
ExprPtr finish(Expr expr);

/// Puts `object` for `this` and, unless null, `index` for `$i`.
ExprPtr substitute(const ExprPtr& expr, const ExprPtr& object, const ExprPtr& index);
/// Puts `replacement` for each part that equals `subject`, and drops the branches that this rules out.
ExprPtr replace(const ExprPtr& expr, const Expr& subject, const ExprPtr& replacement);
/// What `expr` comes to when `subject` has this value.
ExprPtr assume(const ExprPtr& expr, const Expr& subject, std::int64_t value);
bool uses_variables(const Expr& expr);

}  // namespace dbgviz
