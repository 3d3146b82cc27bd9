#pragma once

#include <functional>

#include "resolve/expr.h"
#include "resolve/patterns.h"
#include "types/program.h"

namespace dbgviz {

struct NamedType {
  const Type* type = nullptr;
  Dependence dependence;
};

/// Looks up types and constants as a member function of a class would: in the class, in those around it, then in its
/// namespaces from the inside out. Throws Pending.
class Scope {
 public:
  using TypeOf = std::function<const Type&(const Syntax&)>;

  Scope(Program& program, const Type& self, const Captures& captures, TypeOf type_of)
      : program_(program), self_(self), captures_(captures), type_of_(std::move(type_of)) {}

  std::optional<NamedType> type(const TypeName& name);
  /// Null when there is no such integer constant.
  ExprPtr constant(const TypeName& name);
  /// The value of C++ source in which `$Self` and captures stand for their types. Throws Mismatch when it has none.
  ExprPtr probe(const std::string& source);

 private:
  struct Candidate {
    std::string spelling;
    bool depends = false;
  };

  std::optional<NamedType> without_pointers(const TypeName& name);
  std::vector<Candidate> candidates(const TypeName& name);
  Candidate argument(const TypeName& name);
  [[nodiscard]] const Capture& capture(const std::string& name) const;

  Program& program_;
  const Type& self_;
  const Captures& captures_;
  TypeOf type_of_;
};

}  // namespace dbgviz
