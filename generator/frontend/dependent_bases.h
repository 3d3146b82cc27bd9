#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/prober.h"

namespace dbgviz::frontend {

/// How a class template, or a partial specialization, is declared.
struct TemplateHead {
  std::string parameters;               ///< Such as `class T, int N`.
  std::string instance;                 ///< Such as `Ring<T, N>`.
  std::vector<std::string> namespaces;  ///< How each is opened, the innermost first.
};

TemplateHead head_of(CXCursor pattern);

/// The classes that a template's base, as `written`, stands for in its instance `record`: one, or any number for a
/// pack. Empty if the compiler cannot be asked. Throws Pending until it has answered.
std::optional<std::vector<const Type*>> deduce_bases(Prober& prober, const Type& record, const TemplateHead& head,
                                                     const std::string& written);

}  // namespace dbgviz::frontend
