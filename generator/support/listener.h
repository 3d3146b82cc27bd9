#pragma once

#include <functional>
#include <string>

namespace dbgviz {

/// Hears what happens during a run.
struct Listener {
  /// Gets each warning, and every error but the one that is thrown.
  std::function<void(const std::string&)> report = [](const std::string&) {};
  /// Gets the name of each step as it begins.
  std::function<void(const std::string&)> progress = [](const std::string&) {};
};

}  // namespace dbgviz
