#include "emit/python/premises.h"

#include <algorithm>

#include "support/text.h"

namespace dbgviz {
namespace {

struct Visitor {
  const std::function<bool(const Expr&)>* visit;
  std::set<const Expr*> seen;

  void note(const ExprPtr& expr) {
    if (!seen.insert(expr.get()).second) return;
    for (std::size_t n = (*visit)(*expr) ? 0 : 1; n < expr->operands.size(); ++n) note(expr->operands[n]);
  }

  void note(const Group<ExprPtr>& group) {
    for (const auto& [key, expr] : group.expressions) note(expr);
  }

  void note(const std::vector<Case<ExprPtr>>& cases) {
    for (const auto& each : cases) {
      if (each.when) note(*each.when);
      if (each.value) note(each.value->expression);
      if (each.array) note(*each.array);
      for (const auto& part : each.parts) {
        if (part.shown) note(part.shown->expression);
      }
    }
  }
};

/// The class or enum that a part of an expression would be wrong about if that were declared differently.
const Type* type_relied_on(const Expr& expr) {
  if (expr.is(Expr::Kind::kMember) || expr.is(Expr::Kind::kBase)) return expr.operand().type;
  if (expr.is(Expr::Kind::kSizeOf)) return expr.measured;
  if (expr.stride != 0) return expr.is(Expr::Kind::kSubscript) ? expr.type : expr.operand().type->target;
  return expr.type->is(Type::Kind::kEnum) ? expr.type : nullptr;
}

/// Whether a constant is one of its enum's values, which are compared as a whole. Protobuf gives each a short alias.
bool is_enumerator(const Expr& literal, const Schema& schema) {
  const auto is_named = [&](const Enumerator& each) { return ("::" + literal.named).ends_with("::" + each.name); };
  return !literal.type->path.empty() && !contains(literal.type->name, "(") &&
         (schema.find_enum(*literal.type) != nullptr || std::ranges::any_of(literal.type->enumerators, is_named));
}

bool is_of_library(const Type& type) { return library_of(type) != Library::kNone; }

bool is_inside_message(const Type& type, const Schema& schema) {
  return type.enclosing != nullptr &&
         (schema.is_generated(*type.enclosing) || is_inside_message(*type.enclosing, schema));
}

void add_type(const Type* type, const Schema& schema, Premises& found) {
  while (type != nullptr && type->is(Type::Kind::kArray)) type = type->target;
  if (type == nullptr || !(type->is(Type::Kind::kRecord) || type->is(Type::Kind::kEnum))) return;
  if (schema.message(*type) != nullptr) {
    found.messages.insert(type);
  } else if (!is_of_library(*type) && !is_inside_message(*type, schema) && !contains(type->name, "(unnamed ")) {
    found.types.insert(type);
  }
}

void drop_enums_of_fields(const Message& message, Premises& found) {
  for (const MessageField& field : message.fields) found.types.erase(field.of);
}

}  // namespace

void visit_expressions(const Body<ExprPtr>& body, const std::function<bool(const Expr&)>& visit) {
  Visitor visitor{&visit, {}};
  for (const auto& invariant : body.valid) visitor.note(invariant.test);
  visitor.note(body.summary);
  visitor.note(body.value);
  for (const auto& group : body.text) visitor.note(group);
  for (const auto& group : body.children) visitor.note(group);
  for (const auto& [role, entries] : body.roles) {
    for (const auto& [key, cases] : entries) visitor.note(cases);
  }
}

Library library_of(const Type& type) {
  const std::string_view outer = before(type.name, "<");
  if (contains(outer, "protobuf::")) return Library::kProtobuf;
  if (outer.starts_with("absl::")) return Library::kAbseil;
  return outer.starts_with("std::") || outer.starts_with("__gnu_cxx::") ? Library::kStandard : Library::kNone;
}

Premises premises_of(const ShownType& shown, const Schema& schema) {
  Premises found;
  if (shown.view() == nullptr || !shown.body || is_of_library(*shown.type)) return found;
  visit_expressions(*shown.body, [&](const Expr& expr) {
    if (!expr.named.empty() && !is_enumerator(expr, schema)) found.constants[expr.named] = expr.constant.value_or(0);
    add_type(type_relied_on(expr), schema, found);
    return !expr.is(Expr::Kind::kOperation) || !is_of_library(*expr.operand(1).type);
  });
  for (const Type* message : found.messages) drop_enums_of_fields(*schema.message(*message), found);
  found.types.erase(shown.type);
  found.messages.erase(shown.type);
  return found;
}

}  // namespace dbgviz
