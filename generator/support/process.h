// All that differs between systems. The files named *_posix.cc and *_windows.cc implement it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace dbgviz {

#ifdef _WIN32
constexpr bool kRunsOnWindows = true;
#else
constexpr bool kRunsOnWindows = false;
#endif

struct ProcessResult {
  bool succeeded = false;
  std::string output;  ///< Standard output and standard error together.
};

/// `name` itself when it has a folder, otherwise its place on PATH. On Windows, `.exe` may be left out.
std::optional<std::filesystem::path> find_program(const std::string& name);

/// The files that `*` and `?` in a file's name stand for, where shells leave that to the program. Otherwise, the
/// pattern itself.
std::vector<std::filesystem::path> expand_wildcards(const std::filesystem::path& pattern);

/// Where a path that the build recorded is now. Only a portable build records one relative to the program.
std::filesystem::path installed_path(const std::filesystem::path& recorded);

bool is_error_output_a_terminal();

/// The whole of `main`, given its work. On Windows a second process does the work, and this one clears up after it.
int run_as_program(const std::function<int()>& work);

/// From now on, Ctrl-C and other requests to end first have `clean_up` run on a thread of its own, and a file size
/// limit fails a write instead of killing. Call it before starting any thread.
void clean_up_when_interrupted(void (*clean_up)());

/// Runs a program without a shell and with empty input, and waits for it.
ProcessResult run_process(std::vector<std::string> arguments);

/// The same, for a program that also takes `@FILE` with an argument on each line. Paths must be absolute.
ProcessResult run_process_that_reads_argument_files(std::vector<std::string> arguments);

}  // namespace dbgviz
