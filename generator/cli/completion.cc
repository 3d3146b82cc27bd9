#include "cli/completion.h"

#include <algorithm>

#include "support/text.h"
#include "views/view_files.h"

namespace dbgviz {
namespace {

// The status of `--complete` is 0 if files fit too.
constexpr const char* kBashScript = R"sh(_dbgviz() {
  local words
  words=$("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2")
  if (($? == 0)); then
    # Bash itself deals best with quotes and ~, but only if nothing else is offered.
    [[ $words ]] || { compopt -o default; return; }
    compopt -o filenames
    mapfile -t COMPREPLY < <(compgen -f -- "$2")
  fi
  COMPREPLY+=($words)
}
complete -F _dbgviz dbgviz
)sh";

constexpr const char* kZshScript = R"sh(#compdef dbgviz
_dbgviz() {
  local offered
  offered=$(${~words[1]} --complete "${(@)words[2,CURRENT-1]}" "$PREFIX") && local has_files=1
  compadd -- ${(f)offered}
  [[ -z $has_files ]] || { compset -P '--*='; _files }
}
if [[ $funcstack[1] == _dbgviz ]]; then _dbgviz "$@"; else compdef _dbgviz dbgviz; fi
)sh";

constexpr const char* kFishScript = R"sh(function __dbgviz_ask
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] --complete $words[2..] "$current"
end
complete -c dbgviz -f -a '(__dbgviz_ask)'
complete -c dbgviz -F -n '__dbgviz_ask >/dev/null'
)sh";

Completions options_of(const CLI::App& command) {
  Completions found;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) found.words.push_back("--" + name);
  }
  return found;
}

/// CLI11 spells a type with choices as `TEXT:{a,b}`.
Completions values_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  if (option.check_lname("views")) return {shipped_names(), true};
  if (option.check_lname("debugger")) return {{"gdb", "gdb-multiarch", "lldb"}, true};
  if (!contains(type, "{")) return {{}, type != "NAME" && type != "TEXT"};
  const auto choices = split(before(after(type, "{"), "}"), ',');
  return {{choices.begin(), choices.end()}};
}

const CLI::Option* option_with_value(const CLI::App& command, const std::string& word) {
  const CLI::Option* option = word.starts_with('-') ? command.get_option_no_throw(word) : nullptr;
  return option != nullptr && option->get_items_expected_min() > 0 ? option : nullptr;
}

Completions for_subcommand(const CLI::App& command, const std::string& previous, const std::string& current) {
  if (const CLI::Option* option = option_with_value(command, previous)) return values_of(*option);
  const std::string name(before(current, "="));
  if (const CLI::Option* option = option_with_value(command, name); option != nullptr && name != current) {
    Completions found = values_of(*option);
    for (std::string& word : found.words) word.insert(0, name + "=");
    return found;
  }
  const auto positionals = command.get_options([](const CLI::Option* each) { return each->get_positional(); });
  return current.starts_with('-') || positionals.empty() ? options_of(command) : values_of(*positionals.front());
}

Completions candidates(const CLI::App& app, const std::vector<std::string>& earlier, const std::string& current) {
  if (std::ranges::count(earlier, "--") > 0) return {{}, true};
  if (earlier.empty() && current.starts_with('-')) return options_of(app);
  Completions names;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (earlier.empty()) {
      names.words.push_back(command->get_name());
    } else if (command->get_name() == earlier.front()) {
      return for_subcommand(*command, earlier.back(), current);
    }
  }
  return names;
}

}  // namespace

const std::map<std::string, std::string>& completion_scripts() {
  static const std::map<std::string, std::string> kScripts{
      {"bash", kBashScript}, {"fish", kFishScript}, {"zsh", kZshScript}};
  return kScripts;
}

Completions complete(const CLI::App& app, std::vector<std::string> typed) {
  if (typed.empty()) return {};
  const std::string current = typed.back();
  typed.pop_back();
  std::erase(typed, "=");  // Bash makes three words of `--name=value`.
  Completions found = candidates(app, typed, current);
  std::erase_if(found.words, [&](const std::string& word) { return !word.starts_with(current); });
  return found;
}

}  // namespace dbgviz
