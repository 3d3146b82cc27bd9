#include "project/toolchain.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/lists.h"
#include "support/process.h"
#include "support/text.h"

namespace dbgviz {
namespace {
namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// How the names start of the macros that headers build types from, and that clang defines otherwise or not at all.
const Words kSizingMacros{"__INT_FAST",
                          "__UINT_FAST",
                          "__SIG_ATOMIC_TYPE__",
                          "__BIGGEST_ALIGNMENT__",
                          "__GCC_CONSTRUCTIVE_SIZE",
                          "__GCC_DESTRUCTIVE_SIZE",
                          "__STDCPP_DEFAULT_NEW_ALIGNMENT__",
                          "_OPENMP",
                          "_OPENACC"};

constexpr std::string_view kFrameworkMark = " (framework directory)";

std::map<std::string, std::string> macros_in(std::string_view report) {
  std::map<std::string, std::string> macros;
  for (const std::string_view line : split(report, '\n')) {
    if (!line.starts_with("#define ")) continue;
    const std::string_view definition = after(line, " ");
    macros.emplace(before(definition, " "), trim(after(definition, " ")));
  }
  return macros;
}

std::string standard_of(std::string_view cplusplus) {
  const auto year = leading_number(cplusplus).value_or(0) / 100;
  const char* name = year < 2014 ? "11" : year < 2017 ? "14" : year < 2020 ? "17" : "20";
  return std::string("-std=gnu++") + name;
}

/// libclang's own headers go where the compiler has its own. GccHeaders then chooses between those and GCC's.
Words include_flags(std::string_view report, bool is_gcc) {
  Words flags{"-nostdlibinc"};
  Words last;
  bool is_past_builtin = false;
  // The words around the list are translated, but its lines always start with a space.
  for (const std::string_view line : split(report, '\n')) {
    const fs::path folder(trim(before(line, kFrameworkMark)));
    std::error_code too_long;
    if (!line.starts_with(' ') || !folder.is_absolute() || !fs::is_directory(folder, too_long)) continue;
    const bool is_builtin = fs::exists(folder / "stdarg.h") && !fs::exists(folder / "stdio.h");
    if (contains(line, kFrameworkMark)) {
      append(flags, {"-iframework", folder.string()});
    } else if (is_builtin && !is_gcc) {
      append(last, {"-idirafter", folder.string()});  // For what libclang lacks, such as <omp.h>.
    } else {
      append(flags, {is_past_builtin ? "-idirafter" : "-isystem", folder.string()});
    }
    is_past_builtin = is_past_builtin || is_builtin;
  }
  append(flags, last);
  return flags;
}

}  // namespace

std::optional<ToolchainDefaults> ask_toolchain(const fs::path& compiler, const Words& flags) {
  const auto run = [&](const Words& question) {
    Words command{compiler.string()};
    append(command, flags);
    append(command, question);
    return run_process(std::move(command));
  };
  const ProcessResult machine = run({"-w", "-dumpmachine"});
  const ProcessResult report = run({"-E", "-dM", "-v", "-x", "c++", "-"});
  if (!machine.succeeded || !report.succeeded) return std::nullopt;

  const std::string triple(last_line(machine.output));
  ToolchainDefaults defaults{.macros = macros_in(report.output)};
  defaults.leading = {"--target=" + triple, standard_of(defaults.macros["__cplusplus"])};
  defaults.includes = include_flags(report.output, defaults.is_gcc());
  for (const auto& [name, value] : defaults.macros) {
    const auto starts_name = [&whole = name](const std::string& start) { return whole.starts_with(start); };
    if (defaults.is_gcc() && std::ranges::any_of(kSizingMacros, starts_name))
      defaults.leading.push_back(fmt::format("-D{}={}", name, value));
  }
  // Headers ask GCC by these macros and clang by __has_feature, and both must get the answer of the real build.
  for (const std::string sanitizer : {"ADDRESS", "HWADDRESS", "THREAD"}) {
    if (!defaults.macros.contains("__SANITIZE_" + sanitizer + "__")) continue;
    append(defaults.leading, {"-fsanitize=" + lower_case(sanitizer), "-D__SANITIZE_" + sanitizer + "__"});
  }
  return defaults;
}

}  // namespace dbgviz
