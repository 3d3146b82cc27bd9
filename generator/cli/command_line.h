#pragma once

#include <string>
#include <vector>

namespace dbgviz {

/// Does what the `dbgviz` command does with these arguments, and returns its exit status.
/// It takes over the signals that end the process, so call it only as the program itself.
int run_command_line(const std::vector<std::string>& arguments);

/// The same, for `main` alone. On Windows it starts this executable again.
int run_executable(const std::vector<std::string>& arguments);

}  // namespace dbgviz
