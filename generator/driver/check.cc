#include "driver/check.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace dbgviz {
namespace {

constexpr std::string_view kQuotes = "'''";

/// A script's last string is the catalog's types, one to a line.
std::map<std::string_view, std::string_view> types_in(std::string_view script) {
  std::map<std::string_view, std::string_view> types;
  const std::size_t end = script.rfind(kQuotes);
  if (end == std::string_view::npos) return types;
  script = script.substr(0, end);
  const std::size_t start = script.rfind(kQuotes);
  if (start == std::string_view::npos) return types;
  for (const std::string_view line : split(script.substr(start + kQuotes.size()), '\n')) {
    // A shape has no name that a user would know, and changes only with its type.
    if (contains(line, "\t") && !line.starts_with("shape of ")) types.emplace(before(line, "\t"), after(line, "\t"));
  }
  return types;
}

std::string_view target_of(std::string_view script) {
  return before(after(script.substr(std::min(script.size(), script.rfind(R"({"byte_order":)"))), R"("target":")"),
                "\"");
}

void compare_types(std::string_view old_script, std::string_view new_script,
                   std::map<std::string, std::string>& changes) {
  auto old_types = types_in(old_script);
  if (old_types.empty()) return;
  for (const auto& [name, description] : types_in(new_script)) {
    const auto old_type = old_types.extract(name);
    if (old_type.empty() || old_type.mapped() != description)
      changes.emplace(name, old_type.empty() ? "added" : "changed");
  }
  for (const auto& [name, description] : old_types) changes.emplace(name, "removed");
}

}  // namespace

std::vector<std::string> stale_parts(const std::filesystem::path& directory, const FileSet& fresh) {
  std::vector<std::string> lines;
  std::map<std::string, std::string> changes;
  for (const auto& [name, contents] : fresh) {
    if (!std::filesystem::exists(directory / name)) {
      lines.push_back(name + " is missing");
      continue;
    }
    const std::string present = replace_all(read_file(directory / name), "\r\n", "\n");
    if (present == contents) continue;
    lines.push_back(name + " differs");
    const std::string_view old_target = target_of(present);
    const std::string_view target = target_of(contents);
    if (name == "printers.py" && !old_target.empty() && old_target != target)
      lines.push_back(fmt::format("the folder is for {}, and these flags are for {}", old_target, target));
    if (name.ends_with(".py")) compare_types(present, contents, changes);
  }
  for (const auto& [type, change] : changes) lines.push_back(join({change, type}, ": "));
  return lines;
}

}  // namespace dbgviz
