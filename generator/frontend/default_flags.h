#pragma once

#include <string>
#include <vector>

namespace dbgviz::frontend {

/// The user's flags between our defaults and our needs.
std::vector<std::string> complete_flags(const std::vector<std::string>& given);

}  // namespace dbgviz::frontend
