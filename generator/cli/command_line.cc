#include "cli/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <sstream>
#include <utility>

#include "cli/completion.h"
#include "cli/examples.h"
#include "cli/misplaced_words.h"
#include "cli/out_of_memory.h"
#include "cli/python_call.h"
#include "cli/terminal_listener.h"
#include "driver/check.h"
#include "driver/core_report.h"
#include "driver/depfile.h"
#include "driver/pipeline.h"
#include "driver/setup.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lists.h"
#include "support/memory.h"
#include "support/process.h"
#include "support/text.h"
#include "views/view_files.h"

namespace dbgviz {
namespace {

constexpr int kOutOfDate = 1;
constexpr int kIncomplete = 1;
constexpr int kBadInput = 2;

void add_input_options(CLI::App& command, Request& request) {
  command.add_option("inputs", request.inputs.files, "Headers, source files or .proto files")->type_name("FILE");
  CLI::Option* build = command.add_option("-p,--build", request.inputs.build,
                                          "Take flags from its compile_commands.json; with no FILE, cover all it uses");
  build->type_name("BUILD_DIR");
  command.add_option("--objects", request.inputs.objects, "Use only the sources whose object file's path has TEXT")
      ->type_name("TEXT")
      ->needs(build);
  command.add_flag("--all", request.inputs.discovers, "Cover all that the build uses, as well as each FILE")
      ->needs(build);
  const auto repeatable = [&](const char* name, auto& values, const char* what, const std::string& help) {
    command.add_option(name, values, help)->allow_extra_args(false)->type_name(what);
  };
  repeatable("--views", request.view_files, "FILE",
             "Your own views, or by name those for " + join(shipped_names(), ", "));
  command.add_option("--protoc", request.inputs.protoc, "The protoc for .proto files")->type_name("PROGRAM");
  repeatable("--proto-path", request.inputs.proto_paths, "DIR", "Where .proto files and their imports are");
  repeatable("--descriptor-set", request.inputs.descriptor_sets, "FILE",
             "From protoc -o, for what a header leaves out");
}

void add_core_options(CLI::App& command, CoreRequest& request) {
  command.add_option("program", request.program, "The executable that crashed")->required()->type_name("PROGRAM");
  command.add_option("core", request.core, "Its core")->required()->type_name("CORE");
  command.add_option("-o,--output", request.folder, "Save each message that a thread holds, whole")->type_name("DIR");
  command.add_flag("--show-values", request.shows_values, "Show strings and bytes, which may be secret");
  command.add_option("--sysroot", request.sysroot, "The root under which the program's libraries are")
      ->type_name("DIR");
  command.add_option("--load", request.loads, "Generated visualizers, as for lite messages")
      ->allow_extra_args(false)
      ->type_name("FILE");
  command.add_option("--debugger", request.debugger, "gdb, lldb or a path (default: the first that is installed)")
      ->type_name("PROGRAM");
  command.footer(examples::kCore);
}

int print_report(const CoreReport& report) {
  fmt::print("{}", printable(report.text));
  std::fflush(stdout);
  for (const std::string& warning : report.warnings) fmt::print(stderr, "dbgviz: warning: {}\n", printable(warning));
  return report.warnings.empty() ? 0 : kIncomplete;
}

std::string counted(std::size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_outcome(const Generated& generated, const std::filesystem::path& directory) {
  std::vector<std::string> covered;
  if (generated.messages > 0) covered.push_back(counted(generated.messages, "message"));
  if (generated.viewed_types > 0) covered.push_back(counted(generated.viewed_types, "type") + " with your views");
  // LLDB takes a backslash for an escape.
  const auto path = [&](const char* name) { return printable((directory / name).generic_string()); };
  const std::string formatters = path("formatters.py");
  const bool needs_quotes = formatters.find_first_of(" '") != std::string::npos;
  fmt::print(
      "Covered {0}. To load:\n"
      "  GDB            source {1}\n"
      "  LLDB           command script import {2}\n"
      "  Visual Studio  add {3} to the project\n"
      "  WinDbg         .nvload {3}\n",
      covered.empty() ? "the types with built-in views" : join(covered, " and "), path("printers.py"),
      needs_quotes ? '"' + formatters + '"' : formatters, path("visualizers.natvis"));
}

std::vector<std::filesystem::path> files_of(const std::filesystem::path& input) {
  std::vector<std::filesystem::path> files = expand_wildcards(input);
  if (files.empty()) throw InputError({input.string()}, "no file matches this pattern", "check the path");
  return files;
}

int check(const Generated& generated, const std::filesystem::path& directory) {
  const std::vector<std::string> stale = stale_parts(directory, generated.files);
  if (stale.empty()) {
    fmt::print("{} is up to date.\n", printable(directory.string()));
    return 0;
  }
  fmt::print("{} is out of date:\n  {}\nRun `dbgviz generate` again, without --check.\n", printable(directory.string()),
             printable(join(stale, "\n  ")));
  return kOutOfDate;
}

int succeed_with(const std::string& output) {
  fmt::print("{}", output);
  return 0;
}

int offer(const Completions& completions) {
  for (const std::string& word : completions.words) fmt::print("{}\n", word);
  return completions.includes_files ? 0 : 1;
}

bool starts_with(const std::vector<std::string>& arguments, const char* word) {
  return !arguments.empty() && arguments.front() == word;
}

int run(const std::vector<std::string>& arguments) {
  if (starts_with(arguments, kPythonCall)) return succeed_with(answer_python_call(arguments));
  Request request;
  request.listener = terminal_listener();
  const auto dashes = std::ranges::find(arguments, "--");
  if (dashes != arguments.end()) request.inputs.compiler_flags.assign(dashes + 1, arguments.end());

  CLI::App app("Generates GDB printers, LLDB formatters and natvis from C++ headers.", "dbgviz");
  app.set_version_flag("--version", "dbgviz " DBGVIZ_VERSION);
  app.allow_windows_style_options(false);  // A path may start with a slash there too.
  app.require_subcommand(1);
  app.footer(examples::kProgram);

  CLI::App& generating = *app.add_subcommand("generate", "Write printers.py, formatters.py and visualizers.natvis");
  generating.footer(examples::kGenerate);
  add_input_options(generating, request);
  std::filesystem::path directory = ".";
  generating.add_option("-o,--output", directory, "The folder to write to (default: this one)")->type_name("DIR");
  generating
      .add_option("--natvis-stl", request.natvis_library, "The debugged program's standard library (default: msvc)")
      ->check(CLI::IsMember({"msvc", "libstdc++", "libc++"}));
  generating.add_flag("--strict", request.strict,
                      "Fail, and do not just warn, if a field or message cannot be decoded");
  generating.add_flag("--universal", request.inputs.is_universal,
                      "Also read every other message of this protobuf release, from the program's own tables");
  bool only_check = false;
  CLI::Option* checking =
      generating.add_flag("--check", only_check, "Write nothing, and exit 1 if the folder is out of date");
  std::filesystem::path depfile;
  generating.add_option("--depfile", depfile, "Write a Make rule that lists what printers.py was made from")
      ->type_name("FILE")
      ->excludes(checking);

  CLI::App& inspecting =
      *app.add_subcommand("inspect", "Print a type's members and has-bits, and how its view was chosen");
  inspecting.footer(examples::kInspect);
  add_input_options(inspecting, request);
  std::string type_name;
  bool as_json = false;
  inspecting.add_option("--type", type_name, "A C++ type, or a message's schema name")->required()->type_name("NAME");
  inspecting.add_flag("--json", as_json, "Print JSON");

  CLI::App& setting_up =
      *app.add_subcommand("setup", "Have GDB and LLDB show the messages of any program, with nothing generated");
  setting_up.footer(examples::kSetup);
  SetupRequest setup;
  setting_up.add_flag("--print", setup.only_prints, "Write nothing, and print what would be done");
  setting_up.add_flag("--remove", setup.removes, "Undo it");

  CLI::App& reporting = *app.add_subcommand("core", "Print each thread of a core, with the messages that it holds");
  CoreRequest core;
  add_core_options(reporting, core);

  CLI::App& completing = *app.add_subcommand("completion", "Print the script that has a shell complete this command");
  completing.footer(examples::kCompletion);
  std::string shell;
  completing.add_option("shell", shell, "The shell")->required()->check(CLI::IsMember(completion_scripts()));

  if (starts_with(arguments, kCompletionCall)) return offer(complete(app, {arguments.begin() + 1, arguments.end()}));
  refuse_misplaced_words(app, {arguments.begin(), dashes}, request.inputs.compiler_flags);
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(dashes), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    const CLI::Error harmless(error.get_name(), printable(error.what()), error.get_exit_code());
    // Unlike std::cerr, fmt gets UTF-8 onto a console of Windows.
    std::ostringstream text;
    const bool is_help = app.exit(harmless, text, text) == 0;
    fmt::print(is_help ? stdout : stderr, "{}", text.str());
    return is_help ? 0 : kBadInput;
  }
  if (reporting.parsed()) return print_report(report_core(core));
  if (setting_up.parsed()) return succeed_with(printable(set_up(setup)));
  if (completing.parsed()) return succeed_with(completion_scripts().at(shell));
  for (const auto& pattern : std::exchange(request.inputs.files, {})) append(request.inputs.files, files_of(pattern));
  if (inspecting.parsed()) return succeed_with(inspect(request, type_name, as_json));
  const Generated generated = generate(request);
  if (only_check) return check(generated, directory);
  if (!depfile.empty()) write_depfile(depfile, directory / "printers.py", generated.dependencies);
  replace_files(directory, generated.files);
  print_outcome(generated, directory);
  return 0;
}

int reporting_errors(const std::function<int()>& work) {
  try {
    return work();
  } catch (const InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
  } catch (const std::exception& error) {
    fmt::print(stderr, "dbgviz: error: {}\n", printable(error.what()));
  }
  return kBadInput;
}

int run_command_line(const std::vector<std::string>& arguments) {
  exit_when_out_of_memory(kBadInput);
  require_spare_memory(kMegabytesForAThread);
  clean_up_when_interrupted([] {
    abandon_files();
    std::fputs("dbgviz: interrupted; no output is left half written\n", stderr);
  });
  return reporting_errors([&] { return run(arguments); });
}

}  // namespace

int run_executable(const std::vector<std::string>& arguments) {
  return reporting_errors([&] { return run_as_program([&] { return run_command_line(arguments); }); });
}

}  // namespace dbgviz
