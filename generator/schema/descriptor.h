#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dbgviz {

struct FieldDescription {
  std::string name;  ///< The full name, for an extension.
  int type = 0;      ///< A `FieldDescriptorProto.Type`. Delimited fields are groups.
  bool packed = false;
  bool debug_redact = false;
};

/// The parts of a `FileDescriptorProto` that a generated header leaves out.
struct FileDescription {
  std::string name;
  std::string scope;  ///< The package with a final dot, or nothing.
  /// By the full name of the message, extended ones too, and number.
  std::map<std::pair<std::string, int>, FieldDescription> fields;
  std::map<std::string, std::vector<std::string>> enum_value_names;
  /// What JSON writes in place of a value's name, by the enum's full name and the value's name.
  std::map<std::string, std::map<std::string, std::string>> enum_json_names;
};

/// Empty when the bytes are not a `FileDescriptorSet`.
std::optional<std::vector<FileDescription>> parse_descriptor_set(std::string_view bytes);

/// The descriptor in the text of a .pb.cc. Lite files have none.
std::optional<FileDescription> embedded_descriptor(std::string_view source);

/// The schema keyword for a `FieldDescriptorProto.Type`; empty for any other number.
std::string type_keyword(std::int64_t type);

}  // namespace dbgviz
