#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace dbgviz {

/// What a compiler assumes without being told, as flags that tell clang.
struct ToolchainDefaults {
  std::vector<std::string> leading;           ///< The target, the standard, the sanitizers, and macros that give sizes.
  std::vector<std::string> includes;          ///< They go after the user's own.
  std::map<std::string, std::string> macros;  ///< All that it predefines, with their values.

  [[nodiscard]] bool is_gcc() const { return macros.contains("__GNUC__") && !macros.contains("__clang__"); }
};

/// Runs GCC or clang on an empty file with these flags. Empty when that fails.
std::optional<ToolchainDefaults> ask_toolchain(const std::filesystem::path& compiler,
                                               const std::vector<std::string>& flags);

}  // namespace dbgviz
