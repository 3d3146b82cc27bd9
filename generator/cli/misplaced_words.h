#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace dbgviz {

/// Throws an InputError for a misspelt subcommand or option, or a word on the wrong side of `--`. The parser would
/// only call these unexpected, or take `-pthread` for `-p thread`.
void refuse_misplaced_words(const CLI::App& app, const std::vector<std::string>& own,
                            const std::vector<std::string>& compiler_flags);

}  // namespace dbgviz
