#pragma once

#include <optional>
#include <set>

#include "frontend/preprocessing.h"
#include "project/flag_translator.h"

namespace dbgviz {

/// One C++ source file of a build.
struct Source {
  CompileCommand command;
  std::string object;  ///< The path that it is compiled to, as written.
  std::optional<std::vector<std::string>> flags;
  std::optional<std::vector<IncludedFile>> includes;
  bool has_failed = false;

  /// The folder that holds the object files of its program or library. Empty when the path does not tell.
  [[nodiscard]] std::string target() const;
  /// False until it is scanned.
  [[nodiscard]] bool includes_file(const std::filesystem::path& file) const;
};

/// A build, as its compile_commands.json describes it.
class Project {
 public:
  /// `place` is that file or its folder. Only the sources whose object file's path contains `objects` count.
  Project(const std::filesystem::path& place, const std::string& objects, const Listener& listener);

  /// For libclang.
  const std::vector<std::string>& flags_of(Source& source);
  /// The source that is `file`, includes it or is generated from it; failing that, the nearest one.
  Source& source_for(const std::filesystem::path& file);
  /// All the sources, with their includes. One that cannot be preprocessed is reported, and has none.
  std::vector<Source>& scanned_sources();
  /// What the scans so far depend on.
  [[nodiscard]] std::set<std::filesystem::path> scanned_files(bool with_sources) const;

 private:
  /// Goes on until `is_found` takes a source, and returns that.
  Source* scan(const std::vector<Source*>& sources, const std::function<bool(const Source&)>& is_found);

  const Listener& listener_;
  std::filesystem::path database_;
  FlagTranslator translator_;
  std::vector<Source> sources_;
};

}  // namespace dbgviz
