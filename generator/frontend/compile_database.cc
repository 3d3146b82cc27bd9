#include "frontend/compile_database.h"

#include <clang-c/CXCompilationDatabase.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "frontend/libclang.h"
#include "support/files.h"
#include "support/text.h"

namespace dbgviz {
namespace {
namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr const char* kRemedy = "have your build write it again, as UTF-8";

Json parse_json(const fs::path& file) {
  const std::string text = read_file(file);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const auto line = std::ranges::count(std::string_view(text).substr(0, error.byte), '\n') + 1;
    throw InputError({file.string(), static_cast<int>(line)},
                     "this is not JSON: " + std::string(before(after(error.what(), ": "), "; last read")), kRemedy);
  }
}

bool is_word_list(const Json& words) {
  return words.is_array() && !words.empty() && std::ranges::all_of(words, &Json::is_string);
}

/// libclang reads JSON as YAML, names no place when it fails, and refuses the keys that some tools add.
Json checked_entries(const fs::path& file) {
  const Json written = parse_json(file);
  if (!written.is_array()) throw InputError({file.string(), 1}, "this is not a list of compile commands", kRemedy);
  Json entries = Json::array();
  for (const Json& entry : written) {
    const auto has_text = [&](const char* key) {
      return entry.contains(key) && entry[key].is_string() && !trim(entry[key].get<std::string>()).empty();
    };
    const char* command = entry.contains("arguments") ? "arguments" : "command";
    if (!has_text("directory") || !has_text("file") ||
        !(entry.contains("arguments") ? is_word_list(entry[command]) : has_text(command))) {
      throw InputError({file.string()},
                       "entry " + std::to_string(entries.size() + 1) +
                           " needs a 'directory', a 'file', and a 'command' or 'arguments'",
                       kRemedy);
    }
    const fs::path directory = fs::absolute(file).parent_path() / entry["directory"].get<std::string>();
    entries.push_back({{"directory", directory.string()},
                       {"file", (directory / entry["file"].get<std::string>()).string()},
                       {command, entry[command]}});
  }
  return entries;
}

std::vector<CompileCommand> commands_of(const Json& entries, const fs::path& file) {
  const ScratchDirectory scratch;
  write_file(scratch.path() / "compile_commands.json", entries.dump());
  const std::unique_ptr<void, decltype(&clang_CompilationDatabase_dispose)> database(
      clang_CompilationDatabase_fromDirectory(scratch.path().string().c_str(), nullptr),
      clang_CompilationDatabase_dispose);
  if (!database) throw InputError({file.string()}, "libclang cannot read these compile commands", kRemedy);
  const std::unique_ptr<void, decltype(&clang_CompileCommands_dispose)> all(
      clang_CompilationDatabase_getAllCompileCommands(database.get()), clang_CompileCommands_dispose);

  std::vector<CompileCommand> commands;
  for (unsigned n = 0; n < clang_CompileCommands_getSize(all.get()); ++n) {
    CXCompileCommand entry = clang_CompileCommands_getCommand(all.get(), n);
    CompileCommand command{frontend::take(clang_CompileCommand_getDirectory(entry)),
                           frontend::take(clang_CompileCommand_getFilename(entry))};
    for (unsigned word = 0; word < clang_CompileCommand_getNumArgs(entry); ++word) {
      command.arguments.push_back(frontend::take(clang_CompileCommand_getArg(entry, word)));
    }
    if (!command.arguments.empty()) commands.push_back(std::move(command));
  }
  return commands;
}

}  // namespace

std::vector<CompileCommand> read_compile_database(const fs::path& file) {
  return commands_of(checked_entries(file), file);
}

CompileCommand expanded_command(const std::vector<std::string>& words) {
  const fs::path here = fs::current_path();
  const Json entry{{"directory", here.string()}, {"file", here.string()}, {"arguments", words}};
  return commands_of(Json::array({entry}), {}).at(0);
}

}  // namespace dbgviz
