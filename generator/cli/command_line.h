#pragma once

#include <string>
#include <vector>

namespace dbgviz {

/// The whole of the `dbgviz` command, which gives its exit status. It takes over the signals that end the process, and
/// on Windows it starts this executable again.
int run_executable(const std::vector<std::string>& arguments);

}  // namespace dbgviz
