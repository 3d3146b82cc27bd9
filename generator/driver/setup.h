#pragma once

#include <string>

namespace dbgviz {

struct SetupRequest {
  bool removes = false;
  bool only_prints = false;
};

/// Installs the universal files for this user and has both debuggers load them, or undoes that. Returns what it did,
/// or would do. Throws an InputError, and then every init file is whole.
std::string set_up(const SetupRequest& request);

}  // namespace dbgviz
