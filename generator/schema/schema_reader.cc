#include "schema/schema_reader.h"

#include <algorithm>

#include "schema/message_reader.h"
#include "support/text.h"

namespace dbgviz {
namespace {

/// protoc adds an underscore to these. A descriptor, where there is one, has the last word.
std::string without_keyword_escape(const std::string& name) {
  static constexpr std::string_view kEscaped =
      " NULL alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char16_t char32_t "
      "char8_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue "
      "decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if "
      "inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
      "register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch "
      "template this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile "
      "wchar_t while xor xor_eq ";
  if (!name.ends_with('_')) return name;
  const std::string stem = name.substr(0, name.size() - 1);
  return contains(kEscaped, " " + stem + " ") ? stem : name;
}

std::string dotted(const std::vector<NameSegment>& path) {
  std::string name;
  for (const NameSegment& segment : path) name += without_keyword_escape(segment.identifier) + ".";
  return name;
}

class SchemaReader {
 public:
  SchemaReader(Program& program, const std::vector<FileDescription>& descriptors)
      : program_(program), descriptors_(descriptors) {}

  Schema read() {
    std::vector<const Type*> classes;
    for (const Type* record : program_.defined_records()) {
      const SourceSpan source = program_.source_of(*record);
      if (file_of(source) != nullptr && !message_name(source).empty()) classes.push_back(record);
    }
    if (classes.empty()) return {};
    until_answered(program_, [&] {
      Batch batch;
      batch.attempt([&] { read_version(); });
      for (const Type* type : classes) {
        if (schema_.messages.contains(type)) continue;
        batch.attempt([&] {
          const GeneratedFile& file = *file_of(program_.source_of(*type));
          schema_.messages.emplace(type, read_message(program_, *type, file, enum_names_));
        });
      }
      batch.finish();
    });
    for (const Variable& variable : program_.variables_of_template("ExtensionIdentifier")) read_extension(variable);
    for (const auto& [type, name] : enum_names_) schema_.enums.emplace(type, read_enum(*type, name));
    return std::move(schema_);
  }

 private:
  /// Null when protoc did not write the file.
  const GeneratedFile* file_of(const SourceSpan& source) {
    const auto [place, is_new] = files_.try_emplace(source.file);
    if (is_new && GeneratedFile::is_generated(source.file_text)) place->second.emplace(source, descriptors_);
    return place->second ? &*place->second : nullptr;
  }

  void read_version() {
    if (const auto version = program_.evaluate("GOOGLE_PROTOBUF_VERSION")) schema_.protobuf_version = version->value;
  }

  Enum read_enum(const Type& type, const std::string& name) {
    Enum declared{name, {}};
    // A nested enum's values carry its C++ name: Message_Kind_VALUE.
    const std::string prefix = std::string(type.identifier()) + "_";
    const bool nested = without_keyword_escape(std::string(type.identifier())) != name.substr(name.rfind('.') + 1);
    for (const auto& [spelt, value] : type.enumerators) {
      if (spelt.ends_with("_SENTINEL_DO_NOT_USE_")) continue;
      const bool prefixed = nested && spelt.starts_with(prefix);
      declared.values.push_back({without_keyword_escape(spelt.substr(prefixed ? prefix.size() : 0)), value});
    }
    const GeneratedFile* file = file_of(program_.source_of(type));
    if (file == nullptr || !file->description()) return declared;
    const auto& described = file->description()->enum_value_names;
    if (const auto names = described.find(name);
        names != described.end() && names->second.size() == declared.values.size()) {
      for (std::size_t i = 0; i < declared.values.size(); ++i) declared.values[i].name = names->second[i];
    }
    return declared;
  }

  /// `ExtensionIdentifier<Extendee, Traits, type, packed> name;` follows its `kNameFieldNumber = n;`.
  void read_extension(const Variable& variable) {
    const auto& arguments = variable.type->path.back().arguments;
    const GeneratedFile* file = file_of(variable.source);
    if (file == nullptr || arguments.size() != 4 || schema_.message(*arguments[0].type) == nullptr) return;
    const std::string_view text = variable.source.file_text;
    const std::string_view preceding = text.substr(0, variable.source.text.data() - text.data());
    const auto constant = preceding.rfind("FieldNumber = ");
    if (constant == std::string_view::npos) return;

    Extension extension;
    extension.extendee = schema_.message(*arguments[0].type)->name;
    extension.number = static_cast<int>(leading_number(after(preceding.substr(constant), "= ")).value_or(0));
    const Message* scope = variable.enclosing != nullptr ? schema_.message(*variable.enclosing) : nullptr;
    extension.name =
        (scope != nullptr ? scope->name + "." : dotted(variable.scope)) + without_keyword_escape(variable.name);
    extension.type = type_keyword(arguments[2].value.value_or(0));
    extension.packed = arguments[3].value.value_or(0) != 0;
    const Type& traits = *arguments[1].type;
    if (traits.identifier().starts_with("Repeated")) extension.label = Label::kRepeated;
    if (extension.type == "enum" || extension.type == "message" || extension.type == "group") {
      extension.of = traits.path.back().arguments.at(0).type;
    }
    if (extension.type == "enum") enum_names_.try_emplace(extension.of, guess_enum_name(*extension.of));
    // Newer headers call a string without UTF-8 checking bytes.
    if (const FieldDescription* described = file->describe(extension.extendee, extension.number)) {
      extension.name = described->name;
      extension.type = type_keyword(described->type);
      extension.debug_redact = described->debug_redact;
    } else if (extension.type == "bytes") {
      // Only the banner tells such a header: the change came with 6.30 and altered no declaration's shape.
      extension.may_be_string = leading_number(after(text, "// Protobuf C++ Version: ")).value_or(0) >= 6;
    }
    schema_.extensions.push_back(std::move(extension));
  }

  /// For an enum that only extensions use, so that no comment quotes its name.
  [[nodiscard]] std::string guess_enum_name(const Type& type) const {
    std::string longest_scope;
    std::string name = dotted(type.path);
    name.pop_back();
    for (const auto& [record, message] : schema_.messages) {
      const std::string scope = record->name + "_";
      if (!type.name.starts_with(scope) || scope.size() <= longest_scope.size()) continue;
      longest_scope = scope;
      name = message.name + "." + type.name.substr(scope.size());
    }
    return name;
  }

  Program& program_;
  const std::vector<FileDescription>& descriptors_;
  std::map<std::string, std::optional<GeneratedFile>> files_;
  std::map<const Type*, std::string> enum_names_;
  Schema schema_;
};

}  // namespace

Schema read_schema(Program& program, const std::vector<FileDescription>& descriptors) {
  return SchemaReader(program, descriptors).read();
}

}  // namespace dbgviz
