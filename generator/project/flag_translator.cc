#include "project/flag_translator.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frontend/preprocessing.h"
#include "project/msvc_flags.h"
#include "support/error.h"
#include "support/lists.h"
#include "support/process.h"
#include "support/text.h"

namespace dbgviz {
namespace {
using Words = std::vector<std::string>;

void require_response_files(const CompileCommand& command) {
  for (const std::string& word : command.arguments) {
    // CMake writes a module map only while building, and it moves no member.
    if (!word.starts_with('@') || word.ends_with(".modmap")) continue;
    throw InputError({(command.directory / word.substr(1)).string()},
                     "cannot read this response file, which holds flags for " + command.file.string(),
                     "configure and build the project first");
  }
}

/// libclang knows ccache, sccache and distcc, but only at the very front.
Words without_launchers(const Words& command) {
  static const std::set<std::string> kLaunchers{"env", "icecc", "buildcache", "ccache", "sccache", "distcc"};
  const auto is_launcher = [](const std::string& word) {
    return kLaunchers.contains(program_name(word)) || after(word, leading_identifier(word)).starts_with('=');
  };
  const auto compiler = std::ranges::find_if_not(command, is_launcher);
  return compiler == command.end() || compiler->starts_with('-') ? command : Words(compiler, command.end());
}

/// GCC's options that can change a layout, and that clang refuses or ignores.
bool is_beyond_clang(std::string_view option) {
  return (option.starts_with("-fabi-version=") && option != "-fabi-version=0") || option.starts_with("-fsso-struct=") ||
         option.starts_with("-mstructure-size-boundary=");
}

/// Pragmas move no member, and clang refuses some that GCC takes. The options' macros come with GCC's defaults.
bool turns_on_pragmas(std::string_view option) {
  return option.starts_with("-fopenmp") || option.starts_with("-fopenacc");
}

std::optional<ToolchainDefaults> find_defaults(const std::string& compiler, Words flags, const Words& options) {
  const auto program = find_program(compiler);
  if (!program) return std::nullopt;
  append(flags, options);
  if (auto defaults = ask_toolchain(*program, flags)) return defaults;
  // libclang adds a --target to the commands of a cross compiler, which GCC does not take.
  std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("--target="); });
  return ask_toolchain(*program, flags);
}

/// Those of `options` that clang takes after `leading`.
Words known_options(const Words& leading, const Words& options) {
  const auto accepts = [&](const Words& tried) {
    Words flags = leading;
    append(flags, tried);
    return clang_accepts(flags);
  };
  if (accepts(options)) return options;
  Words known;
  for (const std::string& option : options) {
    known.push_back(option);
    if (!accepts(known)) known.pop_back();
  }
  return known;
}

Words macros_added(const ToolchainDefaults& without, const ToolchainDefaults& with) {
  Words flags;
  for (const auto& [name, value] : with.macros) {
    if (!without.macros.contains(name)) flags.push_back(fmt::format("-D{}={}", name, value));
  }
  return flags;
}

}  // namespace

Words FlagTranslator::translate(const CompileCommand& command) {
  require_response_files(command);
  const Words words = without_launchers(command.arguments);
  const bool is_msvc = has_msvc_syntax(words);
  const Words arguments = is_msvc ? gnu_arguments_for_msvc(words) : Words(words.begin() + 1, words.end());
  const SortedFlags sorted = sort_gnu_flags(arguments, command.directory);
  const std::filesystem::path named = words.front();
  const std::string compiler = (named.has_parent_path() ? command.directory / named : named).string();

  Words key{compiler};
  append(key, sorted.toolchain);
  append(key, sorted.options);
  if (!known_.contains(key)) known_[key] = with_options(compiler, is_msvc, sorted);
  Words flags = known_[key].leading;
  append(flags, sorted.preprocessor);
  append(flags, known_[key].includes);
  return gcc_headers_.adapt(flags);
}

ToolchainDefaults FlagTranslator::with_options(const std::string& compiler, bool is_msvc,
                                               const SortedFlags& flags) const {
  const auto answer = is_msvc ? ToolchainDefaults() : find_defaults(compiler, flags.toolchain, flags.options);
  if (!answer) {
    listener_.report(format_diagnostic(
        {compiler}, "warning", "cannot run this compiler, so this machine's target and standard library are assumed",
        "if the build's differ, generate where it runs, or give their flags after '--'"));
  }
  for (const std::string& option : flags.options) {
    if (is_beyond_clang(option)) {
      listener_.report(format_diagnostic({}, "warning", "clang cannot follow " + option + ", which may move members",
                                         "check the layouts that matter to you with `dbgviz inspect`"));
    }
  }
  ToolchainDefaults defaults = answer.value_or(ToolchainDefaults());
  Words options = flags.options;
  if (defaults.is_gcc()) std::erase_if(options, turns_on_pragmas);
  append(defaults.leading, flags.toolchain);
  const Words known = known_options(defaults.leading, options);
  append(defaults.leading, known);

  // A processor that clang has not heard of still has its instruction sets, by whose macros headers choose their types.
  Words without_unknown = flags.options;
  const auto is_unknown = [&](const std::string& option) {
    return option.starts_with("-m") && std::ranges::find(known, option) == known.end();
  };
  if (std::erase_if(without_unknown, is_unknown) > 0 && !defaults.macros.empty()) {
    if (const auto plainer = find_defaults(compiler, flags.toolchain, without_unknown))
      append(defaults.leading, macros_added(*plainer, defaults));
  }
  return defaults;
}

}  // namespace dbgviz
