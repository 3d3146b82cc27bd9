#pragma once

#include <map>
#include <memory>
#include <set>

#include "frontend/dependent_bases.h"
#include "frontend/prober.h"
#include "frontend/type_table.h"

namespace dbgviz::frontend {

/// Answers `Program`'s questions about classes: from the syntax tree where the C API reaches, otherwise with probes.
class Records {
 public:
  Records(TypeTable& types, Prober& prober) : types_(types), prober_(prober) {}

  std::int64_t size_of(const Type& type);
  const std::vector<Field>& fields(const Type& record);
  std::vector<Base> bases(const Type& record);
  std::optional<Field> member(const Type& record, const std::string& name);
  bool may_declare(const Type& record, const std::string& name);

  /// Copies what may be asked of a type, whose unit is about to be closed.
  void keep(const Type& type);
  /// Call it once a unit has been closed.
  void forget_definitions() { by_definition_.clear(); }

 private:
  struct WrittenBase {
    const Type* type = nullptr;  ///< Null if it depends on a template argument.
    std::string spelling;
    bool is_virtual = false;
  };

  /// What a class's definition, or its template's, says.
  struct Outline {
    std::set<std::string> names;  ///< Inherited ones too.
    bool names_complete = true;   ///< False when a base depends on a template argument.
    std::vector<WrittenBase> bases;
    std::vector<std::string> template_parameters;
    TemplateHead head;  ///< Only if such a base is its own.
  };

  const Outline& outline(const Type& record);
  void read_outline(CXCursor definition, Outline& found);
  const std::vector<Field>& declared_fields(const Type& record);
  void collect_fields(CXType record, std::int64_t bit_offset, std::vector<Field>& fields);
  const Type* base_type(const Type& record, const WrittenBase& written);
  std::vector<const Type*> base_types(const Type& record, const WrittenBase& written);
  Base place_base(const Type& record, const Type* type, bool is_virtual);
  std::optional<Field> probe_member(const Type& record, const std::string& name);

  TypeTable& types_;
  Prober& prober_;
  std::map<const Type*, std::vector<Field>> fields_;
  std::map<const Type*, std::shared_ptr<Outline>> outlines_;
  std::map<const void*, std::shared_ptr<Outline>> by_definition_;  ///< A template's instances share one.
};

}  // namespace dbgviz::frontend
