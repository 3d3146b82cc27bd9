#include "project/project.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "support/error.h"
#include "support/files.h"
#include "support/memory.h"
#include "support/text.h"

namespace dbgviz {
namespace {
namespace fs = std::filesystem;

/// dbgviz_add_visualizers makes it from our output.
constexpr std::string_view kOwnSource = "dbgviz_embedded_printers.cc";

fs::path database_at(const fs::path& place) {
  fs::path file = fs::is_directory(place) ? place / "compile_commands.json" : place;
  if (fs::exists(file)) return file;
  throw InputError({file.string()}, "there is no such file or folder",
                   "name the build folder, and have it hold a compile_commands.json (CMake: "
                   "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON)");
}

std::string object_of(const std::vector<std::string>& arguments) {
  std::string object;
  for (std::size_t n = 1; n < arguments.size(); ++n) {
    if (arguments[n - 1] == "-o") object = arguments[n];
    if (arguments[n].starts_with("/Fo") || arguments[n].starts_with("-Fo")) object = arguments[n].substr(3);
  }
  return replace_all(object, "\\", "/");
}

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::equivalent(one, other, missing);
}

/// Windows and macOS open a file by its name in any case.
bool is_named_alike(const fs::path& one, const fs::path& other) {
  return lower_case(one.filename().string()) == lower_case(other.filename().string());
}

/// `order` for order.proto, order.pb.h and order.pb.cc alike.
std::string base_name(const fs::path& file) { return lower_case(before(file.filename().string(), ".")); }

std::ptrdiff_t shared_folders(const fs::path& one, const fs::path& other) {
  return std::distance(one.begin(), std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first);
}

}  // namespace

std::string Source::target() const {
  const fs::path path = fs::path(object).parent_path();
  fs::path folder;
  for (const fs::path& name : path) {
    // CMake has NAME.dir or, with short paths, .o/HASH. Meson has NAME.p, and Bazel _objs/NAME.
    const bool is_target = name.extension() == ".dir" || name.extension() == ".p" || folder.filename() == ".o" ||
                           folder.filename() == "_objs";
    folder /= name;
    if (is_target) return folder.string();
  }
  return "";
}

bool Source::includes_file(const fs::path& file) const {
  return includes && std::ranges::any_of(*includes, [&](const IncludedFile& included) {
           return is_named_alike(included.path, file) && is_same_file(included.path, file);
         });
}

Project::Project(const fs::path& place, const std::string& objects, const Listener& listener)
    : listener_(listener), database_(database_at(place)), translator_(listener) {
  const std::string wanted = replace_all(objects, "\\", "/");
  for (CompileCommand& command : read_compile_database(database_)) {
    std::string object = object_of(command.arguments);
    if (command.file.filename() == kOwnSource) continue;
    if (is_source_file(command.file) && contains(object, wanted)) sources_.push_back({std::move(command), object});
  }
  if (!sources_.empty()) return;
  throw InputError({database_.string(), 1},
                   "no C++ source is compiled here" + (objects.empty() ? "" : " to a path with '" + objects + "'"),
                   objects.empty() ? "name another build with -p" : "check --objects against the paths after -o");
}

const std::vector<std::string>& Project::flags_of(Source& source) {
  if (!source.flags) source.flags = translator_.translate(source.command);
  return *source.flags;
}

Source& Project::source_for(const fs::path& file) {
  const fs::path wanted = fs::absolute(file).lexically_normal();
  std::vector<Source*> likeliest;
  for (Source& source : sources_) {
    if (is_same_file(source.command.file, file)) return source;
    likeliest.push_back(&source);
  }
  std::ranges::stable_sort(likeliest, std::greater(), [&](const Source* source) {
    const fs::path path = source->command.file.lexically_normal();
    return std::pair(base_name(path) == base_name(file), shared_folders(path, wanted));
  });
  if (is_source_file(file) || is_schema_file(file)) return *likeliest.front();
  Source* includer = scan(likeliest, [&](const Source& source) { return source.includes_file(file); });
  return includer != nullptr ? *includer : *likeliest.front();
}

std::vector<Source>& Project::scanned_sources() {
  std::vector<Source*> all;
  all.reserve(sources_.size());
  for (Source& source : sources_) all.push_back(&source);
  scan(all, [](const Source&) { return false; });
  return sources_;
}

std::set<fs::path> Project::scanned_files(bool with_sources) const {
  std::set<fs::path> headers;
  for (const Source& source : sources_) {
    if (!source.includes) continue;
    if (with_sources) headers.insert(source.command.file);
    // A file that never exists makes a build try again.
    if (source.has_failed) headers.insert(source.command.file.string() + ".unscanned");
    for (const IncludedFile& included : *source.includes) {
      if (!is_scratch_file(included.path)) headers.insert(included.path);
    }
  }
  return headers;
}

Source* Project::scan(const std::vector<Source*>& sources, const std::function<bool(const Source&)>& is_found) {
  const std::size_t workers = std::max(1U, std::thread::hardware_concurrency());
  std::deque<std::future<std::vector<IncludedFile>>> running;
  std::size_t started = 0;
  for (std::size_t done = 0; done < sources.size(); ++done) {
    // The likeliest source runs alone, since it usually ends a search.
    for (; started < sources.size() && started < done + (done == 0 ? 1 : workers); ++started) {
      Source& next = *sources[started];
      if (next.includes) continue;
      require_spare_memory(kMegabytesForAThread);
      running.push_back(std::async(std::launch::async, scan_includes, next.command.file, flags_of(next)));
    }
    Source& source = *sources[done];
    if (!source.includes) {
      listener_.progress(fmt::format("scanning source {} of {}", done + 1, sources.size()));
      try {
        source.includes = running.front().get();
      } catch (const InputError& error) {
        source.includes.emplace();
        source.has_failed = true;
        const std::string cause = fs::exists(source.command.file) ? error.cause() : "there is no such file";
        listener_.report(format_diagnostic({source.command.file.string()}, "warning",
                                           "what this source uses is not covered: " + cause,
                                           "build the project first, so that its generated files exist"));
      }
      running.pop_front();
    }
    if (is_found(source)) return &source;
  }
  return nullptr;
}

}  // namespace dbgviz
