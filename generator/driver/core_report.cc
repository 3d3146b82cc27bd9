#include "driver/core_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "emit/python/bundle.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lists.h"
#include "support/process.h"
#include "support/text.h"

namespace dbgviz {
namespace fs = std::filesystem;
namespace {

constexpr int kOldestLldb = 16;
constexpr int kNewestLldb = 30;
constexpr std::size_t kQuotedBytes = 2000;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Debugger {
  fs::path path;

  [[nodiscard]] bool is_gdb() const { return !contains(program_name(path.string()), "lldb"); }
  [[nodiscard]] std::string script_name() const { return is_gdb() ? "printers.py" : "formatters.py"; }
};

/// Debian installs each LLDB under its version.
std::optional<fs::path> find_debugger(const std::string& name) {
  std::optional<fs::path> found = find_program(name);
  for (int version = kNewestLldb; name == "lldb" && !found && version >= kOldestLldb; --version)
    found = find_program(fmt::format("lldb-{}", version));
  return found;
}

/// GDB cannot read a minidump. Debian's plain one knows only this machine's processor, and its other one knows all.
Debugger choose_debugger(const CoreRequest& request) {
  std::vector<std::string> names{"gdb", "lldb"};
  if (read_file(request.core, 4).starts_with("MDMP")) names = {"lldb"};
  if (!request.debugger.empty()) names = {request.debugger};
  for (const std::string& name : names) {
    const auto multiarch = name == "gdb" && request.debugger.empty() ? find_program("gdb-multiarch") : std::nullopt;
    if (multiarch) return {*multiarch};
    if (const auto path = find_debugger(name)) return {*path};
  }
  throw InputError({}, "no debugger was found: " + join(names, " or ") + " is needed to read this core",
                   "install one that has Python (Debian: gdb), or name its path with --debugger");
}

void require_file(const fs::path& path) {
  if (!fs::is_regular_file(path)) {
    throw InputError({path.string()}, fs::exists(path) ? "this is not a file" : "there is no such file",
                     "run: dbgviz core PROGRAM CORE");
  }
  read_file(path, 1);  // It may be another user's.
}

/// A folder that `generate` wrote, or either of its scripts, stands for the script of this debugger.
fs::path script_for(const Debugger& debugger, const fs::path& given) {
  if (fs::is_directory(given)) return given / debugger.script_name();
  const bool is_generated = given.filename() == "printers.py" || given.filename() == "formatters.py";
  return is_generated && fs::exists(given) ? given.parent_path() / debugger.script_name() : given;
}

/// The debugger loads copies, whose names need no quoting and differ from each other, as LLDB needs.
nlohmann::json copies_to_load(const CoreRequest& request, const Debugger& debugger, const fs::path& scratch) {
  nlohmann::json loads = nlohmann::json::array();
  for (const fs::path& given : request.loads) {
    const fs::path script = script_for(debugger, given);
    const fs::path copy = scratch / fmt::format("loaded_{}{}", loads.size(), script.extension() == ".py" ? ".py" : "");
    const std::string text = read_file(script);
    write_file(copy, text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text);
    loads.push_back({script.string(), copy.generic_string()});
  }
  return loads;
}

std::vector<std::string> command_line(const CoreRequest& request, const Debugger& debugger, const fs::path& script) {
  if (!debugger.is_gdb()) {
    return {debugger.path.string(), "--batch", "--no-lldbinit", "-o",
            fmt::format("command script import \"{}\"", script.generic_string())};
  }
  std::vector<std::string> words{debugger.path.string(), "-batch", "-nx"};
  std::vector<std::string> settings{"debuginfod enabled off", "auto-load off", "print frame-arguments none"};
  if (!request.sysroot.empty()) settings.push_back("sysroot " + fs::absolute(request.sysroot).string());
  for (const std::string& setting : settings) append(words, {"-iex", "set " + setting});
  append(words, {"--se=" + fs::absolute(request.program).string(), "--core=" + fs::absolute(request.core).string(),
                 "-x", script.string()});
  return words;
}

}  // namespace

CoreReport report_core(const CoreRequest& request) {
  require_file(request.program);
  require_file(request.core);
  if (!request.sysroot.empty() && (!fs::is_directory(request.sysroot) || contains(request.sysroot.string(), "\n"))) {
    throw InputError({request.sysroot.string()}, "this is not a folder that a debugger can take for a root",
                     "name the one that holds the program's libraries, each under its full path");
  }
  const Debugger debugger = choose_debugger(request);
  const ScratchDirectory scratch;
  const fs::path reply_file = scratch.path() / "reply.json";
  const nlohmann::json asked{{"program", request.program.string()},
                             {"core", request.core.string()},
                             {"folder", request.folder.string()},
                             {"sysroot", request.sysroot.empty() ? "" : fs::absolute(request.sysroot).string()},
                             {"loads", copies_to_load(request, debugger, scratch.path())},
                             {"shows_values", request.shows_values},
                             {"has_terminal", is_error_output_a_terminal()},
                             {"reply", reply_file.string()}};
  const fs::path script = scratch.path() / "dbgviz_core.py";
  write_file(script, core_scripts(asked.dump(-1, ' ', /*ensure_ascii=*/true)).at(debugger.script_name()));

  const std::string output = run_process(command_line(request, debugger, script)).output;
  if (!fs::exists(reply_file)) {
    const std::string_view end = std::string_view(output).substr(output.size() - std::min(output.size(), kQuotedBytes));
    throw InputError({debugger.path.string()},
                     fmt::format("the debugger wrote no report. It ended with:\n{}", trim(end)),
                     "it must have Python 3.8 or later; name another with --debugger");
  }
  const auto reply = nlohmann::json::parse(read_file(reply_file));
  if (const auto error = reply.find("error"); error != reply.end())
    throw InputError({error->at("file")}, error->at("cause"), error->at("remedy"));
  return {reply.at("report"), reply.at("warnings")};
}

}  // namespace dbgviz
