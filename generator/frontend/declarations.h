#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "frontend/libclang.h"
#include "frontend/type_table.h"

namespace dbgviz::frontend {

/// What one pass over a translation unit finds.
class Declarations {
 public:
  Declarations(const Unit& unit, const std::vector<std::filesystem::path>& inputs, TypeTable& types);

  std::vector<const Type*> records;
  std::vector<const Type*> enums;
  std::vector<const Type*> instances;
  std::vector<CXCursor> variables;

 private:
  void visit_scope(CXCursor scope);
  void visit_uses(CXCursor declaration);
  void note_alias(CXCursor alias);
  void note_use(const Type& type);

  TypeTable& types_;
  std::vector<CXFile> inputs_;
  std::set<const Type*> used_;
  std::map<std::string, std::vector<const Type*>> only_aliased_;  ///< By their template.
};

}  // namespace dbgviz::frontend
