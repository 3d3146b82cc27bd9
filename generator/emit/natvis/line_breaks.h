#pragma once

#include <string>

namespace dbgviz::natvis {

/// Breaks each overlong line of a natvis file at spaces inside its expressions, where a break means the same.
std::string with_short_lines(const std::string& xml);

}  // namespace dbgviz::natvis
