#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "views/view.h"

namespace dbgviz {

/// The view files that come with dbgviz, but are used only when `--views` names them.
std::vector<std::string> shipped_names();

/// A file of the same name wins.
bool is_shipped_name(const std::filesystem::path& given);

/// What one `--views` asks for.
std::vector<View> read_views(const std::filesystem::path& given);

}  // namespace dbgviz
