#include "support/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <mutex>
#include <random>
#include <set>
#include <thread>
#include <vector>

#include "support/error.h"
#include "support/process.h"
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

/// Another thread may still be adding and renaming files there, and on Windows a virus scanner may hold one open.
void remove_folder(const fs::path& folder) {
  constexpr int kAttempts = 50;
  std::error_code error;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    fs::remove_all(folder, error);
    if (!error || !fs::exists(folder, error)) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

/// Moves all the old files or none. Windows will not replace one that is read-only or open, which would come to light
/// only when others were already new.
void move_old_files(const fs::path& directory, const FileSet& files, const fs::path& aside) {
  fs::create_directory(aside);
  std::vector<std::string> moved;
  std::error_code error;
  for (const auto& [name, contents] : files) {
    if (!fs::exists(directory / name)) continue;
    fs::rename(directory / name, aside / name, error);
    if (error) {
      for (const std::string& each : moved) fs::rename(aside / each, directory / each);
      throw InputError({(directory / name).string()}, "cannot replace the file: " + error.message(),
                       "close the program that has it open and run again; the old output is unchanged");
    }
    moved.push_back(name);
  }
  for (const std::string& name : moved) fs::permissions(aside / name, fs::perms::all, error);  // So that it can go.
}

}  // namespace

bool is_source_file(const fs::path& path) {
  static const std::set<fs::path> kExtensions{".cc", ".cpp", ".cxx", ".c++", ".cp"};
  return path.extension() == ".C" || kExtensions.contains(lower_case(path.extension().string()));
}

bool is_schema_file(const fs::path& path) { return lower_case(path.extension().string()) == ".proto"; }

std::string program_name(const std::string& path) {
  const std::string name = lower_case(path.substr(path.find_last_of("/\\") + 1));
  return name.ends_with(".exe") ? name.substr(0, name.rfind('.')) : name;
}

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
  if (kRunsOnWindows) move_old_files(directory, files, staging.path() / ".old");
  for (const auto& [name, contents] : files) fs::rename(staging.path() / name, directory / name);
}

void abandon_files() {
  scratch_list().mutex.lock();
  for (const fs::path& folder : scratch_list().folders) remove_folder(folder);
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
  remove_folder(path_);
}

}  // namespace dbgviz
