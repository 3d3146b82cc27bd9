#pragma once

#include <map>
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

  [[nodiscard]] std::string of_extension(const Variable& variable) const;
  [[nodiscard]] std::string of_enum(const Type& type, const GeneratedFile* file) const;
  /// `name` is the enum's own, in the schema.
  [[nodiscard]] std::vector<Enumerator> values_of(const Type& type, const std::string& name,
                                                  const GeneratedFile* file) const;

 private:
  /// The class of the message that an enum is nested in, or null.
  [[nodiscard]] const Type* parent_of(const Type& enum_type) const;
  /// With a final dot, unless it is empty.
  [[nodiscard]] std::string package_of(const std::string& header, const std::vector<NameSegment>& namespaces) const;

  const Program& program_;
  std::map<const Type*, std::string> messages_;
  std::map<std::string, const Type*> classes_;   ///< By C++ name.
  std::map<std::string, std::string> packages_;  ///< By header.
};

}  // namespace dbgviz
