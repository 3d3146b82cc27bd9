#pragma once

#include <map>
#include <optional>
#include <string>

#include "emit/natvis/type_names.h"
#include "resolve/model.h"

namespace dbgviz::natvis {

/// `visualizers.natvis`, gathered over translation units.
class Document {
 public:
  /// `library` is the standard library of the program to be debugged.
  explicit Document(std::string library) : library_(std::move(library)) {}

  void add(const Model& model, Resolver& resolver);
  [[nodiscard]] std::string text() const;

 private:
  struct Instance {
    std::string exact_entry;
    std::optional<std::string> wildcard_entry;  ///< Absent if it would not hold for other instances.
    bool is_handle = false;
    bool lists_itself = false;
    bool needs_own_entry = false;
  };
  /// A class, or a template's instances by name. These share one entry with a wildcard when it is right for them all.
  using Family = std::map<std::string, Instance>;

  static std::optional<std::string> shared_entry(const Family& family);

  std::string library_;
  std::map<std::string, Family> families_;
};

}  // namespace dbgviz::natvis
