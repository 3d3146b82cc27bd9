#include "schema/schema_reader.h"

#include "schema/message_reader.h"
#include "schema/schema_names.h"
#include "support/text.h"

namespace dbgviz {
namespace {

class SchemaReader {
 public:
  SchemaReader(Program& program, const std::vector<FileDescription>& descriptors)
      : program_(program), descriptors_(descriptors) {}

  Schema read() {
    std::vector<const Type*> classes;
    for (const Type* record : program_.defined_records()) {
      const SourceSpan source = program_.source_of(*record);
      if (file_of(source) == nullptr || message_name(source).empty()) continue;
      classes.push_back(record);
      names_.add_message(*record, message_name(source));
    }
    if (classes.empty()) return {};
    until_answered(program_, [&] {
      Batch batch;
      batch.attempt([&] { read_version(); });
      for (const Type* type : classes) {
        if (!schema_.is_generated(*type)) batch.attempt([&] { add_message(*type); });
      }
      batch.finish();
    });
    for (const Variable& variable : program_.variables_of_template("ExtensionIdentifier")) read_extension(variable);
    for (const auto& [type, name] : enum_names_) schema_.enums.emplace(type, read_enum(*type, name));
    for (const Type* type : program_.defined_enums()) {
      const GeneratedFile* file = enum_names_.contains(type) ? nullptr : file_of(program_.source_of(*type));
      if (file != nullptr)
        schema_.spare_enums.emplace(type, read_enum(*type, names_.of_enum(*type, file).value_or("")));
    }
    return std::move(schema_);
  }

 private:
  /// Null when protoc did not write the file.
  const GeneratedFile* file_of(const SourceSpan& source) {
    const auto [place, is_new] = files_.try_emplace(source.file);
    if (is_new && GeneratedFile::is_generated(source.file_text)) place->second.emplace(source, descriptors_);
    return place->second ? &*place->second : nullptr;
  }

  Enum read_enum(const Type& type, const std::string& name) {
    const GeneratedFile* file = file_of(program_.source_of(type));
    std::vector<Enumerator> values = names_.values_of(type, name, file);
    const bool has_sentinels = values.size() < type.enumerators.size();  // They widen an open enum to 32 bits.
    return {name, std::move(values), json_names_of(name, file), !has_sentinels};
  }

  void read_version() {
    if (const auto version = program_.evaluate("GOOGLE_PROTOBUF_VERSION")) schema_.protobuf_version = version->value;
  }

  void add_message(const Type& type) {
    const SourceSpan source = program_.source_of(type);
    try {
      schema_.messages.emplace(&type, read_message(program_, type, *file_of(source), enum_names_));
    } catch (const UnknownShape& shape) {
      schema_.undecodable_messages.emplace(&type, UndecodableMessage{message_name(source), shape.reason});
    }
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
    extension.name = names_.of_extension(variable, file).value_or(std::to_string(extension.number));
    extension.type = type_keyword(arguments[2].value.value_or(0));
    extension.packed = arguments[3].value.value_or(0) != 0;
    const Type& traits = *arguments[1].type;
    if (traits.identifier().starts_with("Repeated")) extension.label = Label::kRepeated;
    if (extension.type == "enum" || extension.type == "message" || extension.type == "group") {
      extension.of = traits.path.back().arguments.at(0).type;
    }
    if (extension.type == "enum" && !enum_names_.contains(extension.of)) {
      enum_names_[extension.of] =
          names_.of_enum(*extension.of, file_of(program_.source_of(*extension.of))).value_or("");
    }
    // Newer headers call a string without UTF-8 checking bytes.
    const FieldDescription* described = file->describe(extension.extendee, extension.number);
    extension.options_in_doubt = described == nullptr;
    if (described != nullptr) {
      extension.name = described->name;
      extension.type = type_keyword(described->type);
      extension.debug_redact = described->debug_redact;
    } else if (extension.type == "bytes") {
      // Only the banner tells such a header: the change came with 6.30 and altered no declaration's shape.
      extension.may_be_string = leading_number(after(text, "// Protobuf C++ Version: ")).value_or(0) >= 6;
    }
    schema_.extensions.push_back(std::move(extension));
  }

  Program& program_;
  const std::vector<FileDescription>& descriptors_;
  std::map<std::string, std::optional<GeneratedFile>> files_;
  std::map<const Type*, std::string> enum_names_;
  SchemaNames names_{program_};
  Schema schema_;
};

}  // namespace

Schema read_schema(Program& program, const std::vector<FileDescription>& descriptors) {
  return SchemaReader(program, descriptors).read();
}

}  // namespace dbgviz
