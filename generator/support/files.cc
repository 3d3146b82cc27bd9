#include "support/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <random>
#include <set>

#include "support/error.h"
#include "support/text.h"

namespace dbgviz {
namespace fs = std::filesystem;
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

struct ScratchList {
  std::recursive_mutex mutex;  ///< Memory may run out while it is held, and that abandons the files.
  std::set<fs::path> folders;
};

/// Never destroyed, as a signal may come while the process exits.
ScratchList& scratch_list() {
  static auto* list = new ScratchList;
  return *list;
}

bool try_to_write(const fs::path& path, const std::string& contents) {
  std::ofstream stream(path, std::ios::binary);
  stream << contents;
  stream.close();
  return !stream.fail();
}

}  // namespace

bool is_source_file(const fs::path& path) {
  static const std::set<fs::path> kExtensions{".cc", ".cpp", ".cxx", ".c++", ".cp"};
  return path.extension() == ".C" || kExtensions.contains(lower_case(path.extension().string()));
}

bool is_schema_file(const fs::path& path) { return lower_case(path.extension().string()) == ".proto"; }

bool is_under(const fs::path& file, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first == folder.end();
}

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  if (fs::is_directory(path)) throw InputError({path.string()}, "this is a folder", "name a file");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw InputError({path.string()}, "cannot read the file: " + last_system_error(), "check the path");
  std::string contents;
  std::array<char, 16384> block{};
  while (stream && contents.size() < most_bytes) {
    stream.read(block.data(), std::min(block.size(), most_bytes - contents.size()));
    contents.append(block.data(), stream.gcount());
  }
  return contents;
}

void write_file(const fs::path& path, const std::string& contents) {
  if (try_to_write(path, contents)) return;
  throw InputError({path.string()}, "cannot write the file: " + last_system_error(),
                   "check the folder's permissions and free space");
}

void replace_files(const fs::path& directory, const FileSet& files) {
  for (const auto& [name, contents] : files) {
    if (fs::is_directory(directory / name)) {
      throw InputError({(directory / name).string()}, "a folder has this output file's name", "choose another -o");
    }
  }
  const ScratchDirectory staging(directory);
  for (const auto& [name, contents] : files) {
    if (try_to_write(staging.path() / name, contents)) continue;
    throw InputError({(directory / name).string()}, "cannot write the file: " + last_system_error(),
                     "free some space and run again; the old output is unchanged");
  }
  const std::scoped_lock uninterrupted(scratch_list().mutex);
  for (const auto& [name, contents] : files) fs::rename(staging.path() / name, directory / name);
}

void abandon_files() {
  scratch_list().mutex.lock();
  for (const fs::path& folder : scratch_list().folders) {
    // Another thread may still be adding and renaming files there.
    std::error_code error;
    do {
      fs::remove_all(folder, error);
    } while (error == std::errc::directory_not_empty ||
             (error == std::errc::no_such_file_or_directory && fs::exists(folder)));
  }
}

bool is_scratch_file(const fs::path& path) {
  const std::scoped_lock lock(scratch_list().mutex);
  return std::ranges::any_of(scratch_list().folders, [&](const fs::path& folder) { return is_under(path, folder); });
}

ScratchDirectory::ScratchDirectory(const fs::path& parent) {
  std::random_device random;
  std::error_code error;
  const std::scoped_lock lock(scratch_list().mutex);
  fs::create_directories(parent, error);
  while (!error) {
    path_ = fs::absolute(parent) / (".dbgviz-" + std::to_string(random()));
    if (!fs::create_directory(path_, error)) continue;
    scratch_list().folders.insert(path_);
    return;
  }
  throw InputError({parent.string()}, "cannot write to this folder: " + error.message(),
                   "choose a writable folder with free space");
}

ScratchDirectory::~ScratchDirectory() {
  const std::scoped_lock lock(scratch_list().mutex);
  scratch_list().folders.erase(path_);
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace dbgviz
