// Narrow strings are UTF-8 here too, also in paths and the environment, because cli/dbgviz.manifest asks for that.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <system_error>

#include "support/files.h"
#include "support/process.h"
#include "support/text.h"
#include "support/win32.h"

namespace dbgviz {
namespace fs = std::filesystem;
namespace {

/// As the C runtime splits a command line: backslashes are special only before a quote.
std::string quoted_argument(const std::string& argument) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char character : argument) {
    if (character == '"') text.append(backslashes + 1, '\\');
    backslashes = character == '\\' ? backslashes + 1 : 0;
    text += character;
  }
  return text.append(backslashes, '\\') + '"';
}

/// A batch file is no program: cmd.exe would run it, and would take parts of its arguments for commands.
std::optional<fs::path> as_program(fs::path path) {
  if (lower_case(path.extension().string()) != ".exe") path += ".exe";
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable) ? std::optional(fs::absolute(path)) : std::nullopt;
}

ProcessResult failure_to_start() { return {false, "cannot start it: Windows error " + std::to_string(GetLastError())}; }

ProcessResult run_in(const fs::path& folder, std::vector<std::string> arguments) {
  const fs::path program = fs::path(arguments.front()).make_preferred();
  arguments.front() = program.string();
  std::ranges::transform(arguments, arguments.begin(), quoted_argument);

  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  if (CreatePipe(&read_end, &write_end, nullptr, 0) == 0) return failure_to_start();
  const win32::Handle reader(read_end);
  win32::Handle writer(write_end);
  const win32::Handle nothing(
      CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
  const win32::Handle process = win32::start_process(program, fs::path(join(arguments, " ")).wstring(),
                                                     {nothing.get(), write_end, write_end}, folder);
  if (!process) return failure_to_start();
  writer.reset();  // Or the pipe would never end.

  std::string output;
  std::array<char, 4096> block{};
  for (DWORD size = 0; ReadFile(read_end, block.data(), static_cast<DWORD>(block.size()), &size, nullptr) != 0;) {
    output.append(block.data(), size);
  }
  return {win32::exit_status(process) == 0, replace_all(output, "\r\n", "\n")};
}

}  // namespace

win32::Handle win32::start_process(const fs::path& program, std::wstring command_line, const Streams& streams,
                                   const fs::path& folder, HANDLE job) {
  for (HANDLE stream : {streams.input, streams.output, streams.errors}) {
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = streams.input;
  startup.hStdOutput = streams.output;
  startup.hStdError = streams.errors;
  PROCESS_INFORMATION started{};
  if (CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr,
                     folder.empty() ? nullptr : folder.c_str(), &startup, &started) == 0) {
    return nullptr;
  }
  const Handle thread(started.hThread);
  if (job != nullptr) AssignProcessToJobObject(job, started.hProcess);
  ResumeThread(thread.get());
  return Handle(started.hProcess);
}

DWORD win32::exit_status(const Handle& process) {
  WaitForSingleObject(process.get(), INFINITE);
  DWORD status = EXIT_FAILURE;
  GetExitCodeProcess(process.get(), &status);
  return status;
}

fs::path win32::own_program() {
  constexpr DWORD kLongestPath = 32768;
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

std::optional<fs::path> find_program(const std::string& name) {
  if (fs::path(name).has_parent_path()) return as_program(name);
  const char* search_path = std::getenv("PATH");
  for (const std::string_view folder : split(search_path != nullptr ? search_path : "", ';')) {
    if (folder.empty()) continue;
    if (auto found = as_program(fs::path(replace_all(folder, "\"", "")) / name)) return found;
  }
  return std::nullopt;
}

std::vector<fs::path> expand_wildcards(const fs::path& pattern) {
  if (pattern.filename().native().find_first_of(L"*?") == std::wstring::npos) return {pattern};
  std::vector<fs::path> files;
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW(pattern.c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return files;
  do {
    if ((entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0)
      files.push_back(pattern.parent_path() / entry.cFileName);
  } while (FindNextFileW(search, &entry) != 0);
  FindClose(search);
  std::ranges::sort(files);
  return files;
}

fs::path installed_path(const fs::path& recorded) { return win32::own_program().parent_path() / recorded; }

// isatty would say so of NUL too.
bool is_error_output_a_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

ProcessResult run_process(std::vector<std::string> arguments) { return run_in({}, std::move(arguments)); }

// A command line is short, and reaches many programs in a code page that lacks most characters. That goes for the
// file's own path too, so the program starts beside it.
ProcessResult run_process_that_reads_argument_files(std::vector<std::string> arguments) {
  const ScratchDirectory scratch;
  write_file(scratch.path() / "arguments", join({arguments.begin() + 1, arguments.end()}, "\n") + "\n");
  return run_in(scratch.path(), {arguments.front(), "@arguments"});
}

}  // namespace dbgviz
