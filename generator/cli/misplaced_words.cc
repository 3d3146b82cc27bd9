#include "cli/misplaced_words.h"

#include <algorithm>
#include <filesystem>

#include "support/error.h"
#include "support/text.h"

namespace dbgviz {
namespace {
using Words = std::vector<std::string>;

bool is_compiler_flag(const std::string& word) {
  static const Words kStarts{"-I",        "-D",
                             "-U",        "-W",
                             "-O",        "-L",
                             "-l",        "-f",
                             "-m",        "-g",
                             "-x",        "-i",
                             "-X",        "-std",
                             "-nostd",    "-target",
                             "--target",  "--std=",
                             "--sysroot", "--gcc-",
                             "--include", "--define-macro"};
  static const Words kLikeBuildOption{"-pthread", "-pedantic", "-pedantic-errors", "-pipe", "-pie", "-pg"};
  if (std::ranges::count(kLikeBuildOption, word) > 0) return !std::filesystem::exists(word.substr(2));
  return std::ranges::any_of(kStarts, [&](const std::string& start) { return word.starts_with(start); });
}

const CLI::Option* option_of(const CLI::App& command, const std::string& word) {
  return word.starts_with('-') ? command.get_option_no_throw(std::string(before(word, "="))) : nullptr;
}

void check_option(const CLI::App& command, const std::string& word) {
  static const Words kCompilers{"cl", "cl.exe", "clang-cl", "clang++", "g++", "c++"};
  if (std::ranges::count(kCompilers, word) > 0 && !std::filesystem::exists(word)) {
    throw InputError({}, "'" + word + "' is a compiler, and stands before '--'",
                     "put it and its flags last, after '--': dbgviz " + command.get_name() + " ... -- " + word);
  }
  if (is_compiler_flag(word)) {
    const char* for_schemas = word.starts_with("-I") ? "; for the imports of a .proto file, use --proto-path" : "";
    throw InputError(
        {}, "'" + word + "' is a compiler's flag, and stands before '--'",
        "put compiler flags last, after '--': dbgviz " + command.get_name() + " ... -- " + word + for_schemas);
  }
  if (!word.starts_with("--")) return;
  Words names;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  const std::string name(before(word, "="));
  throw InputError({}, "dbgviz " + command.get_name() + " has no option '" + name + "'" + suggestion(name, names),
                   "see dbgviz " + command.get_name() + " --help; a compiler's flags go after '--'");
}

const CLI::App& subcommand_named(const CLI::App& app, const std::string& word) {
  Words names;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (command->get_name() == word) return *command;
    names.push_back(command->get_name());
  }
  throw InputError({}, "'" + word + "' is no subcommand" + suggestion(word, names),
                   "start with " + join(names, " or ") + ", as in: dbgviz generate order.proto -o viz");
}

}  // namespace

void refuse_misplaced_words(const CLI::App& app, const Words& own, const Words& compiler_flags) {
  const auto asks_about_program = [&](const std::string& word) { return option_of(app, word) != nullptr; };
  if (own.empty() || std::ranges::any_of(own, asks_about_program)) return;
  const CLI::App& command = subcommand_named(app, own.front());
  for (std::size_t n = 1; n < own.size(); ++n) {
    const CLI::Option* option = option_of(command, own[n]);
    if (option == nullptr) {
      check_option(command, own[n]);
    } else if (option->get_items_expected_min() > 0 && !contains(own[n], "=")) {
      ++n;  // Its value may look like anything.
    }
  }
  for (const std::string& word : compiler_flags) {
    // Compilers have short options of their own, and --output.
    if (!word.starts_with("--") || word.starts_with("--output") || option_of(command, word) == nullptr) continue;
    throw InputError({}, "'" + word + "' is dbgviz's option, and all that follows '--' is for the compiler",
                     "move it before '--'");
  }
}

}  // namespace dbgviz
