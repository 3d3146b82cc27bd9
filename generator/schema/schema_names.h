#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "schema/generated_file.h"
#include "types/program.h"

namespace dbgviz {

/// Finds the schema's names for what no comment quotes, by undoing what protoc does to a name. A `file` may be null.
class SchemaNames {
 public:
  explicit SchemaNames(const Program& program) : program_(program) {}

  void add_message(const Type& type, const std::string& name);

  /// These two give nothing when the package cannot be known.
  [[nodiscard]] std::optional<std::string> of_extension(const Variable& variable, const GeneratedFile* file) const;
  [[nodiscard]] std::optional<std::string> of_enum(const Type& type, const GeneratedFile* file) const;
  /// `name` is the enum's own, in the schema.
  [[nodiscard]] std::vector<Enumerator> values_of(const Type& type, const std::string& name,
                                                  const GeneratedFile* file) const;

 private:
  /// The class of the message that an enum is nested in, or null.
  [[nodiscard]] const Type* parent_of(const Type& enum_type) const;
  /// With a final dot, unless it is empty.
  [[nodiscard]] std::optional<std::string> package_of(const std::string& header, const GeneratedFile* file,
                                                      const std::vector<NameSegment>& namespaces) const;

  const Program& program_;
  std::map<const Type*, std::string> messages_;
  std::map<std::string, const Type*> classes_;   ///< By C++ name.
  std::map<std::string, std::string> packages_;  ///< By header.
};

/// See `Enum::json_names`. `file` declares the enum, and may be null.
std::optional<std::map<std::string, std::string>> json_names_of(const std::string& enum_name,
                                                                const GeneratedFile* file);

}  // namespace dbgviz
