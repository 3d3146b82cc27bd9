#pragma once

#include "resolve/message_fields.h"
#include "resolve/scope.h"

namespace dbgviz {

/// `$i`, `$node` and `$item`, as far as an expression may use them.
using Variables = std::map<std::string, ExprPtr>;

/// Type-checks the expressions of one layout against one type. Throws Mismatch, with its place, and Pending.
class Checker {
 public:
  Checker(Resolver& resolver, const View& view, const Layout& layout, const Type& self, const Captures& captures);
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;
  ~Checker() = default;

  ExprPtr check(const Expression& expression, const Variables& variables);

 private:
  ExprPtr whole(const Expression& expression);
  ExprPtr node(const Syntax& syntax);
  ExprPtr by_kind(const Syntax& syntax);
  /// Checked together, so that one compiler run answers for all.
  std::vector<ExprPtr> operands(const Syntax& syntax);
  ExprPtr name(const TypeName& name);
  ExprPtr let(const std::string& name);
  ExprPtr find_member(const ExprPtr& object, const std::string& name);
  ExprPtr virtual_member(const ExprPtr& object, const std::string& name);
  ExprPtr unary(const std::string& symbol, const ExprPtr& operand);
  ExprPtr cast(const Syntax& syntax);
  ExprPtr size_of(const Syntax& syntax);
  ExprPtr call(const Syntax& syntax);
  ExprPtr has(const Syntax& argument);
  [[noreturn]] void no_member(const Type& record, const std::string& name);
  void collect_member_names(const Type& record, std::vector<std::string>& names);

  Resolver& resolver_;
  const View& view_;
  const Layout& layout_;
  ExprPtr self_;
  Builder build_;
  Operations operations_;
  MessageFields fields_;
  Scope scope_;
  Variables variables_;
  const Expression* current_ = nullptr;
  std::set<std::string> open_lets_;
  std::set<std::string> waiting_lets_;  ///< Finding that out again would take many exceptions, which are slow.
  int steps_ = 0;
  int depth_ = 0;
};

}  // namespace dbgviz
