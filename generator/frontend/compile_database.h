#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace dbgviz {

struct CompileCommand {
  std::filesystem::path directory;
  std::filesystem::path file;  ///< Absolute.
  /// The compiler comes first, with no ccache in front. Response files that could be read are expanded.
  std::vector<std::string> arguments;
};

/// The entries of a compile_commands.json, in order. Throws an InputError when it is malformed.
std::vector<CompileCommand> read_compile_database(const std::filesystem::path& file);

/// A compiler and its flags, as if the current folder's database held them.
CompileCommand expanded_command(const std::vector<std::string>& words);

}  // namespace dbgviz
