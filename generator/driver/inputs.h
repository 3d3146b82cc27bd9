#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "frontend/frontend.h"
#include "project/discovery.h"
#include "schema/descriptor.h"
#include "support/files.h"

namespace dbgviz {

struct InputOptions {
  std::vector<std::filesystem::path> files;
  std::optional<std::filesystem::path> build;  ///< A compile_commands.json, or its folder.
  std::string objects;                         ///< Narrows the build to the object files whose path contains this.
  bool discovers = false;                   ///< Whether the build's messages are covered even when `files` are given.
  std::vector<std::string> compiler_flags;  ///< For libclang, or for the compiler that the first word names.
  std::string protoc = "protoc";
  std::vector<std::filesystem::path> proto_paths;
  std::vector<std::filesystem::path> descriptor_sets;
  bool is_universal = false;  ///< Whether the specimen schema is an input too.
};

/// What to parse. Owns the scratch folder that protoc writes to.
class Inputs {
 public:
  struct Unit {
    ParseRequest parse;
    std::vector<std::filesystem::path> schemas;
    /// Should `parse` fail, each of these lists is read in its place.
    std::set<std::vector<std::filesystem::path>> fallbacks;
  };

  /// Throws an InputError when a file cannot be read or a schema does not compile.
  Inputs(const InputOptions& options, const std::vector<View>& views, const Listener& listener);

  /// Parses one translation unit for the headers and schemas that share their flags, then one for each source file.
  /// Stops when `use` returns false.
  void for_each_program(const std::function<bool(Program&)>& use);

  /// For when there is nothing to show. Throws an InputError if the messages that were read are another library's.
  void explain_emptiness() const;

  [[nodiscard]] const std::vector<Unit>& units() const { return units_; }
  [[nodiscard]] const std::vector<FileDescription>& descriptors() const { return descriptors_; }
  /// The first inputs' file names, without their folders.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// The files read so far, but for the compile commands and the sources that served only to find headers.
  [[nodiscard]] const std::set<std::filesystem::path>& dependencies() const { return dependencies_; }

 private:
  std::vector<UsedFile> used_files(const InputOptions& options, const std::vector<View>& views);
  std::vector<std::string> flags_after_dashes(const InputOptions& options);
  void add(const UsedFile& used, std::string_view text, std::vector<std::string> flags);
  const std::filesystem::path& scratch_folder();
  void compile_schemas(Unit& unit, const InputOptions& options);
  void note_dependency(const std::filesystem::path& file);

  const Listener& listener_;
  bool has_own_views_;
  std::optional<Project> project_;
  FlagTranslator translator_{listener_};
  std::optional<ScratchDirectory> scratch_;
  std::vector<Unit> units_;
  std::map<std::vector<std::string>, std::size_t> unit_by_key_;
  std::vector<FileDescription> descriptors_;
  std::vector<std::string> names_;
  std::set<std::filesystem::path> dependencies_;
};

}  // namespace dbgviz
