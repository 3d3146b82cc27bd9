#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "types/type.h"

namespace dbgviz::natvis {

/// Who named the types of the debugged program. They differ in `const`, 64-bit integers and template values.
enum class Namer : std::uint8_t { kDwarf, kClangPdb, kMicrosoftPdb };

struct Dialect {
  std::string library;  ///< The program's standard library, whichever was parsed.
  Namer namer = Namer::kDwarf;
};

/// A type as the program's debug information names it.
std::string type_name(const Type& type, const Dialect& dialect);

/// A template instance's name with `stand_in(n)` for argument n, counted from 1, unless that is empty.
std::string template_name(const Type& type, const Dialect& dialect,
                          const std::function<std::string(std::size_t)>& stand_in);

}  // namespace dbgviz::natvis
