#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "frontend/libclang.h"

namespace dbgviz::frontend {

/// Turns libclang's types into `Type`s. The same type from two translation units becomes one object.
class TypeTable {
 public:
  /// `long_double_digits` is the target's LDBL_MANT_DIG, or 0 if its `long double` cannot be decoded.
  TypeTable(int long_double_digits, bool is_wchar_signed)
      : long_double_digits_(long_double_digits), is_wchar_signed_(is_wchar_signed) {}

  const Type& import(CXType type);
  const Type& pointer_to(const Type& target, int pointer_size);
  /// The qualified name of a namespace or class.
  std::vector<NameSegment> path_of(CXCursor scope);

  /// The most complete libclang type seen for `type`, unless its unit has been forgotten.
  [[nodiscard]] std::optional<CXType> handle(const Type& type) const;
  /// Passes every type whose handle is of `unit` to `keep`, which may import more, and then drops those handles.
  void forget(const Unit& unit, const std::function<void(const Type&, CXType)>& keep);
  [[nodiscard]] const std::set<std::string>& inline_namespaces() const { return inline_namespaces_; }

 private:
  Type describe(CXType type);
  void describe_declared(CXType type, Type& described);
  void respell_constant(CXCursor instance, unsigned index, TemplateArgument& argument);
  std::vector<TemplateArgument> template_arguments(CXType type);

  int long_double_digits_;
  bool is_wchar_signed_;
  std::map<std::string, Type> types_;
  std::unordered_map<const Type*, CXType> handles_;
  std::vector<const Type*> newly_handled_;
  std::map<void*, std::unordered_map<void*, const Type*>> imported_;  ///< By unit, and then by libclang's type.
  std::set<std::string> inline_namespaces_;
};

}  // namespace dbgviz::frontend
