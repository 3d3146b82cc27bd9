#include "resolve/folding.h"

#include <compare>

namespace dbgviz {
namespace {

using Bits = std::uint64_t;

std::int64_t wrap(Bits value, const Type& type) {
  if (type.is(Type::Kind::kBool)) return value != 0 ? 1 : 0;
  const auto unused = 64 - (8 * type.size);
  value <<= unused;
  return type.is_signed ? static_cast<std::int64_t>(value) >> unused : static_cast<std::int64_t>(value >> unused);
}

std::optional<Bits> compared(const std::string& symbol, std::strong_ordering order) {
  if (symbol == "==") return std::is_eq(order);
  if (symbol == "!=") return std::is_neq(order);
  if (symbol == "<") return std::is_lt(order);
  if (symbol == ">") return std::is_gt(order);
  if (symbol == "<=") return std::is_lteq(order);
  if (symbol == ">=") return std::is_gteq(order);
  return std::nullopt;
}

std::optional<Bits> binary(const std::string& symbol, std::int64_t left, std::int64_t right, const Type& operands) {
  const Bits a = left;
  const Bits b = right;
  if (symbol == "+") return a + b;
  if (symbol == "-") return a - b;
  if (symbol == "*") return a * b;
  if (symbol == "&" || symbol == "&&") return a & b;
  if (symbol == "|" || symbol == "||") return a | b;
  if (symbol == "^") return a ^ b;
  if (symbol == "<<" || symbol == ">>") {
    if (symbol == "<<") return a << b;
    return operands.is_signed ? left >> b : a >> b;
  }
  if (symbol == "/" || symbol == "%") {
    if (!operands.is_signed) return symbol == "/" ? a / b : a % b;
    if (right == -1) return symbol == "/" ? -a : 0;
    return symbol == "/" ? left / right : left % right;
  }
  return compared(symbol, operands.is_signed ? left <=> right : a <=> b);
}

/// What makes an operation on two constants undefined, or null.
const char* why_undefined(const Expr& expr) {
  if (!expr.is(Expr::Kind::kBinary) || !expr.operand().constant || !expr.operand(1).constant) return nullptr;
  const Bits right = *expr.operand(1).constant;
  if ((expr.text == "/" || expr.text == "%") && right == 0) return "division by zero";
  const bool is_shift = expr.text == "<<" || expr.text == ">>";
  return is_shift && right >= Bits{8} * expr.type->size ? "the shift is wider than its type" : nullptr;
}

std::optional<Bits> unwrapped(const Expr& expr) {
  const auto first = expr.operand().constant;
  if (!first) return std::nullopt;
  switch (expr.kind) {
    case Expr::Kind::kCast:
    case Expr::Kind::kConversion:
    case Expr::Kind::kOperation:
      return *first == 0 || expr.bit_offset == 0 ? first : std::nullopt;
    case Expr::Kind::kUnary:
      if (expr.text == "!") return *first == 0;
      return expr.text == "~" ? ~static_cast<Bits>(*first) : -static_cast<Bits>(*first);
    case Expr::Kind::kConditional:
      return expr.operand(*first != 0 ? 1 : 2).constant;
    case Expr::Kind::kBinary:
      if (expr.text == (*first != 0 ? "||" : "&&")) return first;
      if (!expr.operand(1).constant || expr.stride != 0 || why_undefined(expr) != nullptr) return std::nullopt;
      return binary(expr.text, *first, *expr.operand(1).constant, *expr.operand().type);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<std::int64_t> fold(const Expr& expr) {
  if (expr.in_memory || !(expr.type->is_integral() || expr.type->is(Type::Kind::kPointer))) return std::nullopt;
  if (expr.type->size > 8) return std::nullopt;
  const auto value = unwrapped(expr);
  return value ? std::optional(wrap(*value, *expr.type)) : std::nullopt;
}

void require_defined(const Expr& expr) {
  if (expr.constant) return;
  if (const char* reason = why_undefined(expr)) throw Mismatch{reason};
  if (expr.is(Expr::Kind::kConditional) && expr.operand().constant) {
    require_defined(expr.operand(*expr.operand().constant != 0 ? 1 : 2));
    return;
  }
  for (const ExprPtr& operand : expr.operands) require_defined(*operand);
}

}  // namespace dbgviz
