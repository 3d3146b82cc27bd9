#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace dbgviz {

/// File names and their contents.
using FileSet = std::map<std::string, std::string>;

bool is_source_file(const std::filesystem::path& path);
bool is_schema_file(const std::filesystem::path& path);
/// A program's file name, in lower case and without `.exe`. Either kind of slash ends a folder.
std::string program_name(const std::string& path);
/// Compares the paths as they are spelt.
bool is_under(const std::filesystem::path& file, const std::filesystem::path& folder);

/// Stops after `most_bytes`, as a device or a pipe may never end.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes = std::string::npos);
void write_file(const std::filesystem::path& path, const std::string& contents);

/// Writes all of `files` before replacing any, so that a failure leaves the old ones.
void replace_files(const std::filesystem::path& directory, const FileSet& files);

/// For a process that is about to end: waits for `replace_files` to finish any renames, removes every
/// ScratchDirectory, and stops for good each thread that goes on to make or remove one.
void abandon_files();

/// Whether a path lies in a ScratchDirectory that exists now.
bool is_scratch_file(const std::filesystem::path& path);

/// A new folder that is removed with this object.
class ScratchDirectory {
 public:
  explicit ScratchDirectory(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace dbgviz
