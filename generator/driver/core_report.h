#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace dbgviz {

struct CoreRequest {
  std::filesystem::path program;
  std::filesystem::path core;
  std::filesystem::path folder;  ///< Where to save the messages, if anywhere.
  std::filesystem::path sysroot;
  std::vector<std::filesystem::path> loads;
  std::string debugger;  ///< Empty for the first that is installed.
  bool shows_values = false;
};

struct CoreReport {
  std::string text;
  std::vector<std::string> warnings;  ///< Each says why the report may lack something.
};

/// Has a debugger write the report, in batch mode and without its init files. Throws an InputError.
CoreReport report_core(const CoreRequest& request);

}  // namespace dbgviz
