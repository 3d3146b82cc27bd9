// The one line that `dbgviz setup` keeps in a debugger's init file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace dbgviz {

struct InitLine {
  std::string_view command;
  std::string_view mark;  ///< How the path in it ends. Neither debugger allows a comment after a command.
  std::string text;
};

/// These two undo each other, byte for byte. A line from an earlier run is renewed where it stands.
std::string with_line(std::string_view contents, const InitLine& line);
std::string without_line(std::string_view contents, const InitLine& line);

void require_writable(const std::filesystem::path& file);

/// All at once. It follows a link, and keeps the file's permissions.
void rewrite(const std::filesystem::path& file, const std::string& contents);

}  // namespace dbgviz
