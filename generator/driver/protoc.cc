#include "driver/protoc.h"

#include <algorithm>

#include "support/error.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

namespace dbgviz {
namespace fs = std::filesystem;
namespace {

fs::path locate(const std::string& program) {
  if (auto found = find_program(program)) return std::move(*found);
  throw InputError({}, "cannot find the program '" + program + "', which a .proto input needs",
                   kRunsOnWindows
                       ? "give the path of protoc.exe with --protoc, or give the .pb.h instead"
                       : "install it (Debian: protobuf-compiler), name it with --protoc, or give the .pb.h instead");
}

/// protoc compares paths as text, so schemas and roots must be spelt alike. A linked schema keeps its own name.
fs::path resolved(const fs::path& schema) {
  return fs::weakly_canonical(fs::absolute(schema).parent_path()) / schema.filename();
}

std::vector<fs::path> import_roots(const std::vector<fs::path>& proto_paths, const std::vector<fs::path>& schemas) {
  std::vector<fs::path> roots;
  for (const fs::path& folder : proto_paths) {
    if (!fs::is_directory(folder)) throw InputError({folder.string()}, "there is no such folder", "check --proto-path");
    roots.push_back(fs::canonical(folder));
  }
  // Outer folders come first, so that a schema under another's folder has the name that it is imported by.
  std::vector<fs::path> folders;
  folders.reserve(schemas.size());
  for (const fs::path& schema : schemas) folders.push_back(resolved(schema).parent_path());
  std::ranges::sort(folders);
  for (const fs::path& folder : folders) {
    if (std::ranges::none_of(roots, [&](const fs::path& root) { return is_under(folder, root); }))
      roots.push_back(folder);
  }
  return roots;
}

/// protoc drops only these suffixes, so ORDER.PROTO gives ORDER.PROTO.pb.h.
fs::path header_name(fs::path schema) {
  if (schema.extension() == ".proto" || schema.extension() == ".protodevel") schema.replace_extension();
  return schema += ".pb.h";
}

std::optional<fs::path> find_under(const std::vector<fs::path>& roots, const std::string& name) {
  const auto root = std::ranges::find_if(roots, [&](const fs::path& folder) { return fs::exists(folder / name); });
  return root != roots.end() ? std::optional(*root / name) : std::nullopt;
}

/// The place and cause in `file:line:column: cause`. The line is 0 for any other text.
std::pair<Location, std::string> parse_complaint(std::string_view line) {
  const std::string_view place = before(line, ": ");
  const auto parts = split(place, ':');
  if (parts.size() < 3) return {};
  const std::string_view row = parts[parts.size() - 2];
  const std::string file(place.substr(0, row.data() - place.data() - 1));
  const auto number = [](std::string_view text) { return static_cast<int>(leading_number(text).value_or(0)); };
  return {{file, number(row), number(parts.back())}, std::string(trim(after(line, ": ")))};
}

InputError explain(const fs::path& program, const std::string& output, const std::vector<fs::path>& roots) {
  for (const std::string_view line : split(output, '\n')) {
    auto [location, cause] = parse_complaint(line);
    if (location.line == 0 || cause.starts_with("warning:")) continue;
    if (const auto schema = find_under(roots, location.file)) location.file = schema->string();
    return {location, cause,
            cause.starts_with("Import ") ? "name the folder that imports are relative to with --proto-path"
                                         : "correct the schema, or name the protoc that it is for with --protoc"};
  }
  return {{program.string()},
          "protoc failed: " + replace_all(trim(output), "\n", "\n    "),
          "check --protoc and --proto-path"};
}

}  // namespace

Protoc::Protoc(const std::string& program, std::vector<fs::path> proto_paths)
    : program_(locate(program)), proto_paths_(std::move(proto_paths)) {}

CompiledSchemas Protoc::compile(const std::vector<fs::path>& schemas, const fs::path& folder) const {
  const std::vector<fs::path> roots = import_roots(proto_paths_, schemas);
  const fs::path set = folder / "descriptors";
  std::vector<std::string> arguments{"--include_imports", "--descriptor_set_out=" + set.string()};
  for (const fs::path& schema : schemas) arguments.push_back(resolved(schema).string());
  run(roots, arguments);
  auto descriptors = fs::exists(set) ? parse_descriptor_set(read_file(set)) : std::nullopt;
  if (!descriptors) throw InputError({program_.string()}, "this program wrote no descriptor set", "check --protoc");

  // Only the descriptors tell what is imported, hence a second run.
  CompiledSchemas compiled{{}, std::move(*descriptors)};
  arguments = {"--cpp_out=" + folder.string()};
  for (const FileDescription& file : compiled.descriptors) {
    if (file.name.starts_with("google/protobuf/")) continue;
    compiled.headers.push_back(folder / header_name(file.name));
    if (const auto schema = find_under(roots, file.name)) compiled.schemas.push_back(*schema);
    arguments.push_back(file.name);
  }
  if (compiled.headers.empty()) {
    throw InputError({schemas.front().string()}, "this schema is protobuf's own, so its header comes with the runtime",
                     "give that .pb.h instead");
  }
  run(roots, arguments);
  return compiled;
}

std::optional<fs::path> Protoc::runtime_headers() const {
  fs::path prefix = fs::canonical(program_).parent_path().parent_path();
  if (prefix.filename() == "tools") prefix = prefix.parent_path();  // vcpkg has tools/protobuf/protoc.
  const fs::path folder = prefix / "include";
  // Naming /usr/include would move it ahead of the C++ library's headers, which breaks their #include_next.
  const bool usable = folder != "/usr/include" && fs::exists(folder / "google/protobuf/message_lite.h");
  return usable ? std::optional(folder) : std::nullopt;
}

void Protoc::run(const std::vector<fs::path>& roots, const std::vector<std::string>& arguments) const {
  std::vector<std::string> command{program_.string()};
  for (const fs::path& root : roots) command.push_back("--proto_path=" + root.string());
  // For protobuf's own schemas. protoc misses them in vcpkg's tree, and on Windows in a folder that is not ASCII.
  if (const auto own = runtime_headers()) command.push_back("--proto_path=" + own->string());
  command.insert(command.end(), arguments.begin(), arguments.end());
  const ProcessResult result = run_process_that_reads_argument_files(std::move(command));
  if (!result.succeeded) throw explain(program_, result.output, roots);
}

}  // namespace dbgviz
