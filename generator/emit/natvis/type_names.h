#pragma once

#include <functional>
#include <string>

#include "types/type.h"

namespace dbgviz::natvis {

/// A type as the debug information of a program built on `library` names it, whichever was parsed.
std::string type_name(const Type& type, const std::string& library);

/// A template instance's name with `stand_in(n)` for argument n, counted from 1, unless that is empty.
std::string template_name(const Type& type, const std::string& library,
                          const std::function<std::string(std::size_t)>& stand_in);

}  // namespace dbgviz::natvis
