#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "types/program.h"

namespace dbgviz {

struct ParseRequest {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> flags;
  /// Function bodies cost half of the parse, and matter only for the template instances that they mention.
  bool function_bodies = false;
};

/// Parses the files as one translation unit. Any compile error is an InputError, as libclang would go on with wrong
/// sizes.
std::unique_ptr<Program> parse_program(const ParseRequest& request);

}  // namespace dbgviz
