#pragma once

#include <optional>
#include <string>

#include "types/program.h"

namespace dbgviz {

/// A sentence that says why the Python runtime cannot read programs for a target, if it cannot.
std::optional<std::string> why_unreadable(const Target& target);

}  // namespace dbgviz
