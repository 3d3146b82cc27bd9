#include "driver/setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <vector>

#include "driver/init_files.h"
#include "emit/python/bundle.h"
#include "support/error.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

namespace dbgviz {
namespace fs = std::filesystem;
namespace {

/// Lists the files and folders that were not there before, so that only those are removed.
constexpr const char* kMadeList = "made-by-setup.txt";

/// A relative path there is to be ignored.
fs::path folder_in(const char* variable, const fs::path& otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr && fs::path(value).is_absolute() ? value : otherwise;
}

fs::path home_folder() {
  fs::path home = folder_in("HOME", kRunsOnWindows ? folder_in("USERPROFILE", {}) : fs::path());
  if (home.empty()) throw InputError({}, "HOME does not name a folder", "set it to your home folder's full path");
  return home;
}

fs::path universal_folder(const fs::path& home) {
  const fs::path usual = kRunsOnWindows ? folder_in("LOCALAPPDATA", home) : home / ".local/share";
  fs::path folder = (folder_in("XDG_DATA_HOME", usual) / "dbgviz/universal").lexically_normal();
  if (folder.generic_string().find_first_of("\"`\\\r\n") == std::string::npos) return folder;
  throw InputError({folder.string()}, "an init file cannot name a path with a quote, a backslash or a line break",
                   "name another folder in XDG_DATA_HOME");
}

struct InitFile {
  fs::path path;
  InitLine line;
  bool is_read = true;  ///< A debugger reads only the first of its init files that exists.
};

std::vector<InitFile> init_files(const fs::path& home, const fs::path& folder) {
  const InitLine for_gdb{"source ", "/dbgviz/universal/printers.py",
                         "source " + (folder / "printers.py").generic_string()};
  const InitLine for_lldb{"command script import ", "/dbgviz/universal/formatters.py\"",
                          "command script import \"" + (folder / "formatters.py").generic_string() + "\""};
  const fs::path in_config = folder_in("XDG_CONFIG_HOME", home / ".config") / "gdb/gdbinit";
  const fs::path for_console = home / ".lldbinit-lldb";  // An IDE still reads the other one.
  return {{in_config, for_gdb, fs::exists(in_config)},
          {home / ".gdbinit", for_gdb, !fs::exists(in_config)},
          {for_console, for_lldb, fs::exists(for_console)},
          {home / ".lldbinit", for_lldb}};
}

std::string contents_of(const fs::path& file) { return fs::exists(file) ? read_file(file) : ""; }

/// `path` and those of its folders that do not exist yet, outermost first.
std::string missing_parts(const fs::path& path) {
  return fs::exists(fs::symlink_status(path)) ? "" : missing_parts(path.parent_path()) + path.string() + "\n";
}

std::string install(const fs::path& folder, const std::vector<InitFile>& files, bool only_prints) {
  std::string made = contents_of(folder / kMadeList) + missing_parts(folder);
  std::string report = fmt::format("{} {}\n", only_prints ? "Would write" : "Wrote", folder.string());
  std::vector<std::pair<fs::path, std::string>> edits;
  for (const auto& [path, line, is_read] : files) {
    if (!is_read) continue;
    const std::string present = contents_of(path);
    const std::string wanted = with_line(present, line);
    const char* verb = wanted == present ? "Already in" : only_prints ? "Would add to" : "Added to";
    report += fmt::format("{} {}:\n  {}\n", verb, path.string(), line.text);
    made += missing_parts(path);
    if (wanted != present) edits.emplace_back(path, wanted);
  }
  if (only_prints) return report;
  for (const auto& [path, contents] : edits) require_writable(path);
  FileSet installed = universal_scripts();
  installed[kMadeList] = made;
  replace_files(folder, installed);
  for (const auto& [path, contents] : edits) rewrite(path, contents);
  return report + "To undo this, run: dbgviz setup --remove\n";
}

void remove_installed(const fs::path& folder) {
  const std::string made = contents_of(folder / kMadeList);
  for (const char* name : {"printers.py", "formatters.py", kMadeList}) fs::remove(folder / name);
  fs::remove_all(folder / "__pycache__");  // LLDB has Python write it.
  const auto paths = split(made, '\n');
  for (const fs::path path : std::views::reverse(paths)) {
    if (fs::exists(path) && fs::is_empty(path)) fs::remove(path);
  }
}

std::string uninstall(const fs::path& folder, const std::vector<InitFile>& files, bool only_prints) {
  const char* verb = only_prints ? "Would remove" : "Removed";
  std::string report;
  for (const InitFile& file : files) {
    const std::string present = contents_of(file.path);
    const std::string wanted = without_line(present, file.line);
    if (wanted == present) continue;
    if (!only_prints) rewrite(file.path, wanted);
    report += fmt::format("{} the line in {}\n", verb, file.path.string());
  }
  if (fs::exists(folder / kMadeList)) {
    if (!only_prints) remove_installed(folder);
    report += fmt::format("{} the files in {}\n", verb, folder.string());
  }
  return report.empty() ? "Nothing is set up.\n" : report;
}

}  // namespace

std::string set_up(const SetupRequest& request) {
  const fs::path home = home_folder();
  const fs::path folder = universal_folder(home);
  return (request.removes ? uninstall : install)(folder, init_files(home, folder), request.only_prints);
}

}  // namespace dbgviz
