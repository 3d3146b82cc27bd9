#pragma once

#include "resolve/expr.h"
#include "types/program.h"

namespace dbgviz {

/// Makes expressions by the typing rules of C++. Throws Mismatch where they forbid one, and Pending.
class Builder {
 public:
  explicit Builder(Program& program) : program_(program) {}

  [[nodiscard]] const Type& fundamental(const std::string& name) const { return *program_.fundamental(name); }

  static ExprPtr self(const Type& type);
  static ExprPtr variable(const std::string& name, const Type& type, bool in_memory = false);
  static ExprPtr integer(std::int64_t value, const Type& type, bool depends = false);
  [[nodiscard]] ExprPtr integer(std::int64_t value) const { return integer(value, fundamental("int")); }
  [[nodiscard]] ExprPtr number(const std::string& literal) const;
  ExprPtr size_of(const Type& type, const Dependence& dependence);

  ExprPtr member(const ExprPtr& object, const Field& field);
  static ExprPtr base(const ExprPtr& object, const Base& base);
  ExprPtr subscript(const ExprPtr& elements, const ExprPtr& index);
  ExprPtr deref(const ExprPtr& pointer);
  ExprPtr address_of(const ExprPtr& object);
  /// An array as a pointer to its first element. Anything else is left alone.
  ExprPtr decay(const ExprPtr& value);

  /// `kind` is `reinterpret_cast` for one that never moves a pointer.
  ExprPtr cast(const Type& type, const ExprPtr& value, const Dependence& dependence = {}, const std::string& kind = "");
  ExprPtr condition(const ExprPtr& value);
  ExprPtr promote(const ExprPtr& value);
  ExprPtr unary(const std::string& symbol, const ExprPtr& value);
  ExprPtr binary(const std::string& symbol, const ExprPtr& left, const ExprPtr& right);
  ExprPtr conditional(const ExprPtr& test, const ExprPtr& chosen, const ExprPtr& otherwise);

 private:
  static ExprPtr convert(const ExprPtr& value, const Type& type);
  bool promotes_to_int(const Type& enumeration);
  const Type& common_type(const ExprPtr& left, const ExprPtr& right);
  ExprPtr pointer_binary(const std::string& symbol, const ExprPtr& left, const ExprPtr& right);
  std::int64_t complete_size(const Type& type);
  std::optional<std::int64_t> base_offset(const Type& derived, const Type& base);

  Program& program_;
};

/// Throws Mismatch unless `holds`: "expected `wanted`, found 'type'".
void require(bool holds, const std::string& wanted, const Expr& found);

}  // namespace dbgviz
