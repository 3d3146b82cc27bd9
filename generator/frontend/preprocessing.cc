#include "frontend/preprocessing.h"

#include <fmt/core.h>

#include "frontend/default_flags.h"
#include "frontend/libclang.h"
#include "frontend/remedies.h"
#include "support/files.h"
#include "support/text.h"

namespace dbgviz {
namespace {

frontend::Unit parse_text(const frontend::Index& index, const std::string& text,
                          const std::vector<std::string>& flags) {
  const ScratchDirectory scratch;
  const auto file = scratch.path() / "scan.cc";
  write_file(file, text);
  return frontend::parse_unit(index, file.string(), frontend::complete_flags(flags),
                              CXTranslationUnit_SkipFunctionBodies);
}

}  // namespace

std::vector<IncludedFile> scan_includes(const std::filesystem::path& source, const std::vector<std::string>& flags) {
  // libclang cannot just preprocess, but that is all it does with a function body that it skips.
  const frontend::Index index = frontend::new_index();
  const frontend::Unit unit =
      parse_text(index, fmt::format("void scan() {{\n#include \"{}\"\n}}\n", source.string()), flags);
  for (const frontend::CompileError& error : frontend::compile_errors(unit)) {
    if (contains(error.message, "file not found")) throw frontend::explain({error}, frontend::triple_of(unit));
  }
  std::vector<IncludedFile> found;
  for (CXFile file : frontend::included_files(unit)) {
    const std::filesystem::path path = frontend::take(clang_getFileName(file));
    if (path == source) continue;
    found.push_back({path, clang_Location_isInSystemHeader(clang_getLocationForOffset(unit.get(), file, 0)) != 0});
  }
  return found;
}

bool clang_accepts(const std::vector<std::string>& flags) {
  const frontend::Index index = frontend::new_index();
  try {
    return frontend::compile_errors(parse_text(index, "", flags)).empty();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace dbgviz
