#include "driver/inputs.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/protoc.h"
#include "driver/wrong_inputs.h"
#include "project/msvc_flags.h"
#include "schema/generated_file.h"
#include "support/embedded.h"
#include "support/error.h"
#include "support/lists.h"
#include "support/process.h"
#include "support/text.h"

namespace dbgviz {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kNamedInputs = 8;
/// How much of an input is read to tell what it is.
constexpr std::size_t kBannerBytes = 4096;

/// Parsing takes about forty times as much memory as a generated header has text.
constexpr std::uintmax_t kHeaderBytesAtOnce = 2'000'000;

/// Generated headers include all that they need, so many of them can be read in parts.
std::vector<Inputs::Unit> in_parts(const Inputs::Unit& whole) {
  const auto is_generated = [](const fs::path& file) {
    return GeneratedFile::is_generated(read_file(file, kBannerBytes));
  };
  if (!std::ranges::all_of(whole.parse.files, is_generated)) return {whole};
  std::vector<Inputs::Unit> parts;
  std::uintmax_t bytes = 0;
  for (const fs::path& file : whole.parse.files) {
    if (parts.empty() || bytes > kHeaderBytesAtOnce) {
      parts.emplace_back(whole).parse.files.clear();
      bytes = 0;
    }
    parts.back().parse.files.push_back(file);
    bytes += fs::file_size(file);
  }
  return parts;
}

/// The folder that protoc wrote `file` under, from which it includes its imports. Empty when the path does not tell.
std::optional<fs::path> include_root(const fs::path& file, std::string_view text) {
  if (!GeneratedFile::is_generated(text)) return std::nullopt;
  fs::path schema(GeneratedFile::source_name(text));
  fs::path root = fs::absolute(file).lexically_normal();
  if (schema.stem() != root.stem().stem()) return std::nullopt;
  for (schema = schema.parent_path(); schema.has_filename(); schema = schema.parent_path()) {
    root = root.parent_path();
    if (root.filename() != schema.filename()) return std::nullopt;
  }
  return root.parent_path();
}

/// Inputs are read through `#include`, which has no escapes, so the rest of such a path would be compiled.
void check_includable(const fs::path& file) {
  if (fs::absolute(file).string().find_first_of("\"\r\n") == std::string::npos) return;
  throw InputError({file.string()}, "C++ cannot include a path with a double quote or a line break",
                   "rename the file or folder, or name a link to it");
}

std::vector<FileDescription> read_descriptor_set(const fs::path& file) {
  if (auto described = parse_descriptor_set(read_file(file))) return std::move(*described);
  throw InputError({file.string()}, "this is not a descriptor set",
                   "make one with: protoc --include_imports --descriptor_set_out=FILE");
}

}  // namespace

Inputs::Inputs(const InputOptions& options, const std::vector<View>& views, const Listener& listener)
    : listener_(listener),
      has_own_views_(!std::ranges::all_of(views, &View::built_in)),
      dependencies_(options.descriptor_sets.begin(), options.descriptor_sets.end()) {
  const std::vector<std::string> given_flags = flags_after_dashes(options);
  std::set<fs::path> seen;
  for (const auto& [file, source] : used_files(options, views)) {
    if (fs::is_directory(file)) {
      throw InputError({file.string()}, "this is a folder", "name the files in it, or give a build's folder with -p");
    }
    const std::string text = read_file(file, kBannerBytes);
    refuse_binary(file, text);
    check_includable(file);
    if (!seen.insert(fs::weakly_canonical(file)).second) continue;
    const bool is_specimen = scratch_ && file.parent_path() == scratch_->path();
    const std::string name = is_specimen ? "--universal" : file.filename().string();
    if (names_.size() <= kNamedInputs) names_.push_back(names_.size() < kNamedInputs ? name : "...");
    std::vector<std::string> flags = source != nullptr ? project_->flags_of(*source) : std::vector<std::string>();
    append(flags, given_flags);
    add({file, source}, text, std::move(flags));
  }
  for (const fs::path& file : options.descriptor_sets) append(descriptors_, read_descriptor_set(file));
  for (Unit& unit : units_) {
    if (!unit.schemas.empty()) compile_schemas(unit, options);
  }
  std::ranges::stable_partition(units_, [](const Unit& unit) { return !unit.parse.function_bodies; });
  if (project_) dependencies_.merge(project_->scanned_files(has_own_template_view(views)));
}

std::vector<std::string> Inputs::flags_after_dashes(const InputOptions& options) {
  const std::vector<std::string>& words = options.compiler_flags;
  if (words.empty() || words.front().starts_with('-') || words.front().starts_with('@')) return words;
  if (options.build) {
    throw InputError({}, "'" + words.front() + "' after '--' is no flag, and -p already names the compiler",
                     "put only flags after '--', and each INPUT before it");
  }
  const CompileCommand command = expanded_command(words);
  // cl is never run.
  if (!has_msvc_syntax(command.arguments) && !find_program(command.arguments.front())) {
    throw InputError({},
                     "'" + command.arguments.front() + "' after '--' is neither a flag nor a compiler that can be run",
                     "put each INPUT before '--', and check the compiler's path if you name one; flags that start "
                     "with '/' follow 'cl'");
  }
  return translator_.translate(command);
}

void Inputs::add(const UsedFile& used, std::string_view text, std::vector<std::string> flags) {
  const auto& [file, source] = used;
  if (is_source_file(file)) {
    units_.push_back({{{file}, flags, true}});
    return;
  }
  // What a source defines first can move members, except in generated headers, which are far quicker to read together.
  const bool is_included = source != nullptr && source->includes_file(file);
  const bool needs_includer = is_included && !GeneratedFile::is_generated(text);
  // Two programs of one build may each define a class of one name, so their headers are read apart.
  std::vector<std::string> key{source != nullptr ? source->target() : "", needs_includer ? source->command.file.string()
                                                                          : is_included  ? "+"
                                                                                         : ""};
  append(key, flags);
  const auto [place, is_new] = unit_by_key_.emplace(key, units_.size());
  Unit& unit = is_new ? units_.emplace_back(Unit{{{}, std::move(flags)}}) : units_[place->second];
  if (needs_includer) {
    std::vector<fs::path> headers = is_new ? std::vector<fs::path>() : *unit.fallbacks.begin();
    headers.push_back(file);
    unit.parse.files = {source->command.file};
    unit.fallbacks = {headers};
    return;
  }
  (is_schema_file(file) ? unit.schemas : unit.parse.files).push_back(file);
  if (is_included) unit.fallbacks.insert({source->command.file});
  // Imports are included in quotes. -I would also let the folder hide the runtime's headers.
  if (const auto root = include_root(file, text)) append(unit.parse.flags, {"-iquote", root->string()});
}

std::vector<UsedFile> Inputs::used_files(const InputOptions& options, const std::vector<View>& views) {
  if (options.build) project_.emplace(*options.build, options.objects, listener_);
  if (options.files.empty() && !project_ && !options.is_universal) {
    throw InputError({}, "there is nothing to read", "name headers, sources or .proto files, or a build with -p");
  }
  std::vector<UsedFile> used;
  used.reserve(options.files.size());
  for (const fs::path& file : options.files) {
    used.push_back({file, project_ && fs::exists(file) ? &project_->source_for(file) : nullptr});
  }
  if (project_ && (options.files.empty() || options.discovers)) append(used, discover_inputs(*project_, views));
  if (!options.is_universal) return used;
  const fs::path specimen = scratch_folder() / "specimen.proto";
  write_file(specimen, std::string(embedded_files().at("universal/specimen.proto")));
  // In a build, it takes the flags of the first input, which is known to find protobuf's headers.
  used.push_back({specimen, used.empty() ? nullptr : used.front().source});
  return used;
}

const fs::path& Inputs::scratch_folder() {
  if (!scratch_) scratch_.emplace();
  return scratch_->path();
}

void Inputs::compile_schemas(Unit& unit, const InputOptions& options) {
  const Protoc protoc(options.protoc, options.proto_paths);
  const fs::path folder = scratch_folder() / std::to_string(&unit - units_.data());
  fs::create_directory(folder);
  const CompiledSchemas compiled = protoc.compile(unit.schemas, folder);
  append(descriptors_, compiled.descriptors);
  std::ranges::remove_copy_if(compiled.schemas, std::inserter(dependencies_, dependencies_.end()), is_scratch_file);
  append(unit.parse.files, compiled.headers);
  unit.parse.flags.insert(unit.parse.flags.begin(), {"-iquote", folder.string()});
  if (const auto runtime = protoc.runtime_headers()) append(unit.parse.flags, {"-isystem", runtime->string()});
}

void Inputs::for_each_program(const std::function<bool(Program&)>& use) {
  std::vector<Unit> units;
  // A view may name the types of any input.
  for (const Unit& unit : units_) append(units, has_own_views_ ? std::vector{unit} : in_parts(unit));
  for (std::size_t n = 0; n < units.size(); ++n) {
    const Unit unit = units[n];
    const std::string step =
        fmt::format("{} ({} of {})", unit.parse.files.front().filename().string(), n + 1, units.size());
    listener_.progress("parsing " + step);
    std::unique_ptr<Program> program;
    try {
      program = parse_program(unit.parse);
    } catch (const InputError& error) {
      if (unit.fallbacks.empty()) {
        for (const fs::path& file : unit.parse.files) refuse_if_not_cpp(file);
        // With a view of its types, such a header is a fair input, and the compiler's complaint is the one to mend.
        if (!has_own_views_) std::ranges::for_each(unit.parse.files, refuse_if_of_another_generator);
        throw;
      }
      if (is_source_file(unit.parse.files.front())) {
        listener_.report(format_diagnostic({unit.parse.files.front().string()}, "warning",
                                           "its headers are read alone, as clang cannot compile it: " + error.cause(),
                                           "if it defines macros that they depend on, give those after '--'"));
      }
      for (const auto& files : unit.fallbacks) units.push_back({{files, unit.parse.flags}});
      continue;
    }
    for (const fs::path file : program->files()) {
      if (!is_source_file(file) || unit.parse.function_bodies) note_dependency(file);
    }
    listener_.progress("describing " + step);
    if (!use(*program)) return;
  }
}

void Inputs::explain_emptiness() const {
  if (has_own_views_) return;
  for (const fs::path& file : dependencies_) {
    if (fs::is_regular_file(file)) refuse_if_of_another_generator(file);
  }
}

void Inputs::note_dependency(const fs::path& file) {
  if (is_scratch_file(file)) return;
  dependencies_.insert(file);
  // It holds the descriptor.
  const fs::path source = fs::path(file).replace_extension(".cc");
  if (file.stem().extension() == ".pb" && fs::exists(source)) dependencies_.insert(source);
}

}  // namespace dbgviz
