#pragma once

#include <CLI/CLI.hpp>
#include <map>
#include <string>
#include <vector>

namespace dbgviz {

/// What the scripts put before the words that have been typed. They ask at each Tab, and so outlast an upgrade.
constexpr const char* kCompletionCall = "--complete";

/// The script for each shell, by the shell's name.
const std::map<std::string, std::string>& completion_scripts();

struct Completions {
  std::vector<std::string> words;
  bool includes_files = false;  ///< The shell lists those itself.
};

/// For the last of `typed`, which may be empty.
Completions complete(const CLI::App& app, std::vector<std::string> typed);

}  // namespace dbgviz
