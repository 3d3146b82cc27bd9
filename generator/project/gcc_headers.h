#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/files.h"

namespace dbgviz {

/// Lets clang read a source that includes the headers of GCC's own folder. GCC's intrinsics do not compile in clang,
/// while some of clang's namesakes, such as <omp.h>, give other layouts. So each header comes from the one that suits.
class GccHeaders {
 public:
  /// The same flags, with any such folder on the include path replaced. They hold while this object lives.
  std::vector<std::string> adapt(const std::vector<std::string>& flags);

 private:
  const std::filesystem::path& overlay_for(const std::filesystem::path& folder);

  /// By GCC's folder, the headers that must be found before clang's.
  std::map<std::filesystem::path, ScratchDirectory> overlays_;
};

}  // namespace dbgviz
