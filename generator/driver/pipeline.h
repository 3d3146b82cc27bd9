#pragma once

#include "driver/inputs.h"

namespace dbgviz {

struct Request {
  InputOptions inputs;
  std::vector<std::filesystem::path> view_files;
  std::string natvis_library = "msvc";
  bool strict = false;  ///< Whether a field or message that cannot be decoded is an error.
  Listener listener;
};

struct Generated {
  FileSet files;
  std::size_t messages = 0;
  std::size_t viewed_types = 0;  ///< Through the user's own views.
  std::set<std::filesystem::path> dependencies;
};

/// These throw an InputError, and write nothing.
Generated generate(const Request& request);
std::string inspect(const Request& request, const std::string& type_name, bool as_json);

}  // namespace dbgviz
