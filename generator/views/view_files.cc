#include "views/view_files.h"

#include "support/embedded.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "views/limits.h"

namespace dbgviz {
namespace {

constexpr std::string_view kShippedFolder = "named_views/";

std::string shipped_path(const std::filesystem::path& name) {
  return std::string(kShippedFolder) + name.string() + ".toml";
}

}  // namespace

std::vector<std::string> shipped_names() {
  std::vector<std::string> names;
  for (const auto& [path, text] : embedded_files()) {
    if (path.starts_with(kShippedFolder)) names.emplace_back(before(after(path, kShippedFolder), "."));
  }
  return names;
}

bool is_shipped_name(const std::filesystem::path& given) {
  return embedded_files().contains(shipped_path(given)) && !std::filesystem::is_regular_file(given);
}

std::vector<View> read_views(const std::filesystem::path& given) {
  if (is_shipped_name(given)) {
    const std::string path = shipped_path(given);
    std::vector<View> views = parse_views(std::string(embedded_files().at(path)), "<built-in>/" + path, false);
    for (View& view : views) view.is_shipped = true;
    return views;
  }
  if (given == given.stem() && !std::filesystem::exists(given)) {
    throw InputError({given.string()}, "there is no such file" + suggestion(given.string(), shipped_names()),
                     "name a view file, or one of: " + join(shipped_names(), ", "));
  }
  return parse_views(read_file(given, kLargestViewFile + 1), given.string(), false);
}

}  // namespace dbgviz
