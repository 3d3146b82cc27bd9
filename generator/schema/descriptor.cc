// Descriptors are decoded here by field number, so that the generator is tied to no protobuf release.
#include "schema/descriptor.h"

#include <array>
#include <cstdint>

#include "schema/declaration.h"
#include "schema/wire_message.h"
#include "support/text.h"

namespace dbgviz {
namespace {

// Field numbers and enum values of descriptor.proto.
constexpr int kName = 1;
struct FileProto {
  static constexpr int kPackage = 2, kMessages = 4, kEnums = 5, kExtensions = 7, kOptions = 8, kSyntax = 12;
  static constexpr int kFeaturesOption = 50;
};
struct MessageProto {
  static constexpr int kFields = 2, kMessages = 3, kEnums = 4, kExtensions = 6;
};
struct FieldProto {
  static constexpr int kExtendee = 2, kNumber = 3, kType = 5, kOptions = 8;
  static constexpr int kPackedOption = 2, kDebugRedactOption = 16, kFeaturesOption = 21, kGroupType = 10,
                       kMessageType = 11;
};
struct Features {
  static constexpr int kRepeatedEncoding = 3, kPacked = 1, kExpanded = 2, kMessageEncoding = 5, kDelimited = 2;
};
struct EnumProto {
  static constexpr int kValues = 2, kValueOptions = 3;
  static constexpr int kJsonOption = 998, kJsonString = 1;  // Of json_enumvalue_options.proto.
};
constexpr int kDeepestNesting = 100;

class FileReader {
 public:
  explicit FileReader(std::string_view bytes) {
    const WireMessage file(bytes);
    const WireMessage features = file.message(FileProto::kOptions).message(FileProto::kFeaturesOption);
    const std::string syntax = file.text(FileProto::kSyntax);
    const bool is_proto2 = syntax.empty() || syntax == "proto2";
    repeated_encoding_ =
        features.number(Features::kRepeatedEncoding, is_proto2 ? Features::kExpanded : Features::kPacked);
    message_encoding_ = features.number(Features::kMessageEncoding);
    description.name = file.text(kName);
    if (description.name.empty()) throw MalformedWire();
    const std::string package = file.text(FileProto::kPackage);
    const std::string scope = description.scope = package.empty() ? "" : package + ".";
    for (const auto message : file.all(FileProto::kMessages)) read_message(WireMessage(message), scope, 0);
    read_enums(file.all(FileProto::kEnums), scope);
    read_extensions(file.all(FileProto::kExtensions), scope);
  }

  FileDescription description;

 private:
  void read_message(const WireMessage& message, const std::string& scope, int depth) {
    if (depth > kDeepestNesting) throw MalformedWire();
    const std::string name = scope + message.text(kName);
    for (const auto field : message.all(MessageProto::kFields)) read_field(WireMessage(field), name, "");
    for (const auto nested : message.all(MessageProto::kMessages))
      read_message(WireMessage(nested), name + ".", depth + 1);
    read_enums(message.all(MessageProto::kEnums), name + ".");
    read_extensions(message.all(MessageProto::kExtensions), name + ".");
  }

  void read_extensions(const std::vector<std::string_view>& extensions, const std::string& scope) {
    for (const auto bytes : extensions) {
      const WireMessage extension(bytes);
      read_field(extension, std::string(after(extension.bytes(FieldProto::kExtendee), ".")), scope);
    }
  }

  void read_field(const WireMessage& field, const std::string& message, const std::string& scope) {
    const WireMessage options = field.message(FieldProto::kOptions);
    const WireMessage features = options.message(FieldProto::kFeaturesOption);
    const bool packs = features.number(Features::kRepeatedEncoding, repeated_encoding_) == Features::kPacked;
    const bool delimits = features.number(Features::kMessageEncoding, message_encoding_) == Features::kDelimited;
    const auto type = static_cast<int>(field.number(FieldProto::kType));
    description.fields[{message, static_cast<int>(field.number(FieldProto::kNumber))}] = {
        scope + field.text(kName), type == FieldProto::kMessageType && delimits ? FieldProto::kGroupType : type,
        options.number(FieldProto::kPackedOption, packs ? 1 : 0) != 0,
        options.number(FieldProto::kDebugRedactOption) != 0};
  }

  void read_enums(const std::vector<std::string_view>& enums, const std::string& scope) {
    for (const auto bytes : enums) {
      const WireMessage declared(bytes);
      const std::string name = scope + declared.text(kName);
      for (const auto value : declared.all(EnumProto::kValues)) read_enum_value(WireMessage(value), name);
    }
  }

  void read_enum_value(const WireMessage& value, const std::string& enum_name) {
    description.enum_value_names[enum_name].push_back(value.text(kName));
    const WireMessage options = value.message(EnumProto::kValueOptions);
    if (options.all(EnumProto::kJsonOption).empty()) return;
    description.enum_json_names[enum_name][value.text(kName)] =
        options.message(EnumProto::kJsonOption).text(EnumProto::kJsonString);
  }

  std::uint64_t repeated_encoding_ = 0;
  std::uint64_t message_encoding_ = 0;
};

/// The bytes of an array's initializer: string literals, or characters when the array is long.
std::string initializer_bytes(std::string_view text) {
  std::string bytes;
  for (auto at = text.find_first_of("\"';"); at != std::string_view::npos && text[at] != ';';
       at = text.find_first_of("\"';")) {
    text.remove_prefix(at);
    bytes += take_literal(text);
  }
  return bytes;
}

}  // namespace

std::optional<std::vector<FileDescription>> parse_descriptor_set(std::string_view bytes) {
  try {
    std::vector<FileDescription> files;
    for (const auto file : WireMessage(bytes).all(1)) files.push_back(FileReader(file).description);
    return files.empty() ? std::nullopt : std::optional(files);
  } catch (const MalformedWire&) {
    return std::nullopt;
  }
}

std::optional<FileDescription> embedded_descriptor(std::string_view source) {
  // Only code starts a line so. Elsewhere these words would be a field's default.
  std::string_view array = after(source, "\nconst char descriptor_table_protodef_");
  if (array.empty()) array = after(source, "\n  static const char descriptor[]");
  if (array.empty()) return std::nullopt;
  const std::string bytes = initializer_bytes(array);
  // A character list may end with a terminator that is not part of the descriptor.
  for (const std::size_t spare : {0, 1}) {
    try {
      return FileReader(std::string_view(bytes).substr(0, bytes.size() - spare)).description;
    } catch (const MalformedWire&) {
      continue;
    }
  }
  return std::nullopt;
}

std::string type_keyword(std::int64_t type) {
  static constexpr std::array<const char*, 18> kKeywords{
      "double", "float",   "int64", "uint64", "int32", "fixed64",  "fixed32",  "bool",   "string",
      "group",  "message", "bytes", "uint32", "enum",  "sfixed32", "sfixed64", "sint32", "sint64"};
  return type >= 1 && type <= std::ssize(kKeywords) ? kKeywords.at(type - 1) : "";
}

}  // namespace dbgviz
