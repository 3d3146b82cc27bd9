#include "schema/schema_names.h"

#include <limits>

#include "support/text.h"

namespace dbgviz {
namespace {

// protoc adds an underscore to these. A descriptor, where there is one, has the last word.
constexpr std::string_view kKeywords =
    " NULL alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char16_t char32_t "
    "char8_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue "
    "decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if "
    "inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
    "register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch "
    "template this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile "
    "wchar_t while xor xor_eq ";
constexpr std::string_view kTakenInNamespace = " swap ";
constexpr std::string_view kTakenInClass = " default_instance descriptor mutable_unknown_fields swap unknown_fields ";
constexpr std::string_view kTakenFromTypes =
    " Clear CopyFrom GetDescriptor GetMetadata GetReflection IsInitialized MergeFrom New Swap UnsafeArenaSwap "
    "default_instance ";

std::string unescaped(const std::string& name, std::string_view also_taken = "") {
  if (!name.ends_with('_')) return name;
  const std::string stem = name.substr(0, name.size() - 1);
  return contains(kKeywords, " " + stem + " ") || contains(also_taken, " " + stem + " ") ? stem : name;
}

bool is_sentinel(const Enumerator& enumerator, const std::string& prefix) {
  using Limits = std::numeric_limits<std::int32_t>;
  return (enumerator.value == Limits::min() && enumerator.name.ends_with(prefix + "INT_MIN_SENTINEL_DO_NOT_USE_")) ||
         (enumerator.value == Limits::max() && enumerator.name.ends_with(prefix + "INT_MAX_SENTINEL_DO_NOT_USE_"));
}

const std::vector<std::string>* described_values(const GeneratedFile* file, const std::string& enum_name) {
  if (file == nullptr || !file->description()) return nullptr;
  const auto& described = file->description()->enum_value_names;
  const auto found = described.find(enum_name);
  return found != described.end() ? &found->second : nullptr;
}

}  // namespace

void SchemaNames::add_message(const Type& type, const std::string& name) {
  messages_.emplace(&type, name);
  classes_.emplace(type.name, &type);
  // The shortest scope of a file's messages is its package.
  const std::string scope = name.substr(0, name.rfind('.') + 1);
  std::string& package = packages_.try_emplace(program_.source_of(type).file, scope).first->second;
  if (scope.size() < package.size()) package = scope;
}

std::optional<std::string> SchemaNames::package_of(const std::string& header, const GeneratedFile* file,
                                                   const std::vector<NameSegment>& namespaces) const {
  if (packages_.contains(header)) return packages_.at(header);
  if (file != nullptr && file->description()) return file->description()->scope;
  if (file != nullptr && file->may_hide_package()) return std::nullopt;
  std::string package;
  for (const NameSegment& segment : namespaces) package += unescaped(segment.identifier) + ".";
  return package;
}

std::optional<std::string> SchemaNames::of_extension(const Variable& variable, const GeneratedFile* file) const {
  if (messages_.contains(variable.enclosing)) {
    return messages_.at(variable.enclosing) + "." + unescaped(variable.name, kTakenInClass);
  }
  const auto package = package_of(variable.source.file, file, variable.scope);
  if (!package) return std::nullopt;
  return *package + unescaped(variable.name, kTakenInNamespace);
}

// `A_B` may be the `B` of a message `A`, or stand beside it. Only in the first case has the class an alias for it.
const Type* SchemaNames::parent_of(const Type& enum_type) const {
  const std::string identifier(enum_type.identifier());
  for (auto at = enum_type.name.find('_'); at != std::string::npos; at = enum_type.name.find('_', at + 1)) {
    const auto found = classes_.find(enum_type.name.substr(0, at));
    if (found == classes_.end()) continue;
    const std::string_view text = program_.source_of(*found->second).text;
    for (const std::string_view whole_line : split(text, '\n')) {
      const std::string_view line = trim(whole_line);
      const bool is_alias = line.starts_with("using ") && line.ends_with(" = " + identifier + ";");
      if (is_alias || line.starts_with("typedef " + identifier + " ")) return found->second;
    }
  }
  return nullptr;
}

std::optional<std::string> SchemaNames::of_enum(const Type& type, const GeneratedFile* file) const {
  if (const Type* parent = parent_of(type))
    return messages_.at(parent) + "." + type.name.substr(parent->name.size() + 1);
  const auto package = package_of(program_.source_of(type).file, file, {type.path.begin(), type.path.end() - 1});
  if (!package) return std::nullopt;
  const std::string identifier(type.identifier());
  const bool is_as_spelt = described_values(file, *package + identifier) != nullptr;
  return *package + (is_as_spelt ? identifier : unescaped(identifier, kTakenFromTypes));
}

std::vector<Enumerator> SchemaNames::values_of(const Type& type, const std::string& name,
                                               const GeneratedFile* file) const {
  // A nested enum's values carry its C++ name: Message_Kind_VALUE.
  const std::string prefix = std::string(type.identifier()) + "_";
  const bool is_nested = parent_of(type) != nullptr;
  const auto listed = file != nullptr ? file->lite_value_names(type.identifier()) : std::set<std::string>();
  std::vector<Enumerator> values;
  for (const Enumerator& enumerator : type.enumerators) {
    if (is_sentinel(enumerator, prefix)) continue;
    const bool is_prefixed = is_nested && enumerator.name.starts_with(prefix);
    const std::string spelt = enumerator.name.substr(is_prefixed ? prefix.size() : 0);
    values.push_back({listed.contains(spelt) ? spelt : unescaped(spelt), enumerator.value});
  }
  if (const auto* described = described_values(file, name);
      described != nullptr && described->size() == values.size()) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i].name = (*described)[i];
  }
  return values;
}

std::optional<std::map<std::string, std::string>> json_names_of(const std::string& enum_name,
                                                                const GeneratedFile* file) {
  if (file != nullptr && file->may_hide_json_names()) return std::nullopt;
  if (file == nullptr || !file->description()) return std::map<std::string, std::string>();
  const auto& described = file->description()->enum_json_names;
  const auto found = described.find(enum_name);
  return found != described.end() ? found->second : std::map<std::string, std::string>();
}

}  // namespace dbgviz
