#include "emit/natvis/conditions.h"

#include <algorithm>
#include <span>

#include "emit/natvis/markup.h"
#include "support/text.h"

namespace dbgviz::natvis {
namespace {

const Type* class_cast_to(const Expr& expr) {
  const Type* target = expr.is(Expr::Kind::kCast) ? expr.type->target : nullptr;
  return target != nullptr && target->is(Type::Kind::kRecord) ? target : nullptr;
}

/// Clang leaves an instance such as `RepeatedField<int>` to the library that instantiates it, even as a member.
bool is_library_instance(const Type& type) {
  const auto is_common = [](const TemplateArgument& argument) {
    return argument.type != nullptr && (argument.type->is_arithmetic() || argument.type->name.starts_with("std::"));
  };
  return !type.path.empty() && !type.path.back().arguments.empty() &&
         std::ranges::all_of(type.path.back().arguments, is_common);
}

/// Any other member's class is described along with its owner.
bool may_be_missing(const Expr& object) { return !object.is(Expr::Kind::kMember) || is_library_instance(*object.type); }

}  // namespace

std::set<const Type*> classes_needed(const Expr& expr) {
  std::set<const Type*> found;
  if (const Type* target = class_cast_to(expr)) found.insert(target);
  if (expr.is(Expr::Kind::kMember) && may_be_missing(expr.operand())) found.insert(expr.operand().type);
  // The parsed standard library need not be the program's, so one of its classes stands for all its internals.
  const bool is_standard = expr.is(Expr::Kind::kOperation) && expr.operand(1).type->name.starts_with("std::");
  if (is_standard) found.insert(expr.operand(1).type);
  for (const ExprPtr& operand : std::span(expr.operands).subspan(is_standard ? 1 : 0))
    found.merge(classes_needed(*operand));
  return found;
}

bool casts_to_rare_class(const Expr& expr) {
  const Type* target = class_cast_to(expr);
  return (target != nullptr && !is_string(*target)) ||
         std::ranges::any_of(expr.operands, [](const ExprPtr& operand) { return casts_to_rare_class(*operand); });
}

Condition::Condition(const Expr& test, ExpressionWriter& writer)
    : code(writer.conjunct(test)), negated_code(writer.negation(test)) {
  // Templates go missing together, so null stands for them all. That keeps the conditions short.
  for (const Type* needed : classes_needed(test)) needs.insert(needed->name.ends_with('>') ? nullptr : needed);
  if (needs.empty()) needs.insert(nullptr);  // An engine may fail on any condition, even one that reads by offset.
}

Condition Condition::operator&&(const Condition& other) const {
  Condition joined = *this;
  joined.code = both(code, other.code);
  joined.negated_code =
      code.empty() || other.code.empty() ? negated_code + other.negated_code : "!(" + joined.code + ")";
  joined.needs.insert(other.needs.begin(), other.needs.end());
  return joined;
}

Condition Condition::operator!() const {
  Condition opposite = *this;
  std::swap(opposite.code, opposite.negated_code);
  return opposite;
}

bool Condition::vouches_for(const Condition& other) const { return std::ranges::includes(needs, other.needs); }

}  // namespace dbgviz::natvis
