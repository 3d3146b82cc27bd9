#include "resolve/expr.h"

#include <algorithm>

#include "resolve/folding.h"

namespace dbgviz {
namespace {

constexpr int kHeaviest = 20000;

bool is_same(const Expr& first, const Expr& second) {
  return std::tie(first.kind, first.type, first.text, first.constant) ==
             std::tie(second.kind, second.type, second.text, second.constant) &&
         std::ranges::equal(first.operands, second.operands,
                            [](const ExprPtr& one, const ExprPtr& other) { return is_same(*one, *other); });
}

}  // namespace

Expr expr_of(Expr::Kind kind, const Type& type, std::vector<ExprPtr> operands, std::string text) {
  Expr expr;
  expr.kind = kind;
  expr.type = &type;
  expr.operands = std::move(operands);
  expr.text = std::move(text);
  return expr;
}

ExprPtr finish(Expr expr) {
  expr.weight = 1;
  for (const ExprPtr& operand : expr.operands) expr.weight += operand->weight;
  if (expr.weight > kHeaviest) {
    throw Mismatch{"the expression has more than " + std::to_string(kHeaviest) + " parts once written out"};
  }
  if (!expr.operands.empty()) expr.constant = fold(expr);
  return std::make_shared<const Expr>(std::move(expr));
}

ExprPtr substitute(const ExprPtr& expr, const ExprPtr& object, const ExprPtr& index) {
  if (expr->is(Expr::Kind::kThis)) return object;
  if (expr->is(Expr::Kind::kVariable) && expr->text == "i" && index) return index;
  Expr copy = *expr;
  copy.dependence.generic.clear();  // It spoke of another type's arguments.
  for (ExprPtr& operand : copy.operands) operand = substitute(operand, object, index);
  return finish(std::move(copy));
}

ExprPtr replace(const ExprPtr& expr, const Expr& subject, const ExprPtr& replacement) {
  if (is_same(*expr, subject)) return replacement;
  Expr copy = *expr;
  for (ExprPtr& operand : copy.operands) operand = replace(operand, subject, replacement);
  const auto is_now_known = [&](std::size_t n) { return copy.operand(n).constant && !expr->operand(n).constant; };
  if (copy.is(Expr::Kind::kConditional) && is_now_known(0)) return copy.operands[*copy.operand().constant != 0 ? 1 : 2];
  if (copy.is(Expr::Kind::kBinary) && (copy.text == "&&" || copy.text == "||")) {
    for (const std::size_t side : {0, 1}) {
      if (!is_now_known(side)) continue;
      const bool decides = (*copy.operand(side).constant != 0) == (copy.text == "||");
      return copy.operands[decides ? side : 1 - side];
    }
  }
  return finish(std::move(copy));
}

ExprPtr assume(const ExprPtr& expr, const Expr& subject, std::int64_t value) {
  Expr literal = expr_of(Expr::Kind::kLiteral, *subject.type);
  literal.constant = value;
  return replace(expr, subject, finish(std::move(literal)));
}

bool uses_variables(const Expr& expr) {
  return expr.is(Expr::Kind::kVariable) ||
         std::ranges::any_of(expr.operands, [](const ExprPtr& operand) { return uses_variables(*operand); });
}

}  // namespace dbgviz
