#pragma once

#include <map>
#include <optional>
#include <string>

#include "types/type.h"
#include "views/syntax.h"

namespace dbgviz {

struct Capture {
  TemplateArgument argument;
  int position = 0;  ///< From 1 among the matched type's own arguments; 0 when it lies deeper.
};

using Captures = std::map<std::string, Capture>;

/// In a pattern, `*` stands for any namespaces or any one argument, and trailing arguments may be left out.
std::optional<Captures> match(const TypeName& pattern, const Type& type);

/// Whether the pattern names one type, with no capture or `*`.
bool is_exact(const TypeName& pattern);

/// A name as C++ source. It must hold no `decltype`.
std::string spell(const TypeName& name);

}  // namespace dbgviz
