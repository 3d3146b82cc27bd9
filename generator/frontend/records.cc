#include "frontend/records.h"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/dependent_bases.h"
#include "support/text.h"
#include "types/program.h"

namespace dbgviz::frontend {
namespace {

/// libclang shows no members or bases of an implicit instantiation, so they are read from its template.
CXCursor written_definition(CXType record) {
  CXCursor definition = declaration_of(record);
  while (true) {
    const CXCursor pattern = clang_getSpecializedCursorTemplate(definition);
    const auto inside = children(definition);
    const bool has_body = std::any_of(inside.begin(), inside.end(), [](CXCursor child) {
      return child.kind == CXCursor_CXXBaseSpecifier ||
             (clang_isDeclaration(child.kind) != 0 && child.kind != CXCursor_TemplateTypeParameter &&
              child.kind != CXCursor_NonTypeTemplateParameter && child.kind != CXCursor_TemplateTemplateParameter);
    });
    if (has_body || clang_Cursor_isNull(pattern) != 0) return definition;
    const CXCursor defined = clang_getCursorDefinition(pattern);
    const CXCursor next = clang_Cursor_isNull(defined) != 0 ? pattern : defined;
    if (clang_equalCursors(next, definition) != 0) return definition;
    definition = next;
  }
}

void collect_names(CXCursor member, std::set<std::string>& names) {
  if (clang_isDeclaration(member.kind) == 0) return;
  names.insert(spelling(member));
  if (member.kind != CXCursor_EnumDecl && clang_Cursor_isAnonymousRecordDecl(member) == 0) return;
  for (const CXCursor inner : children(member)) collect_names(inner, names);
}

CXType specified_type(CXCursor base) { return clang_getCanonicalType(clang_getCursorType(base)); }

}  // namespace

std::int64_t Records::size_of(const Type& type) {
  const auto is_instance = [](const NameSegment& segment) { return !segment.arguments.empty(); };
  // A template that the program has not needed yet has no size until a probe instantiates it.
  if (type.size < 0 && std::any_of(type.path.begin(), type.path.end(), is_instance)) prober_.type(type.name);
  return prober_.is_broken(type) ? -1 : type.size;
}

const std::vector<Field>& Records::fields(const Type& record) {
  const bool complete = record.is(Type::Kind::kRecord) && size_of(record) >= 0;
  const auto [place, is_new] = fields_.try_emplace(&record);
  if (is_new && complete) collect_fields(types_.handle(record), 0, place->second);
  return place->second;
}

void Records::collect_fields(CXType record, std::int64_t bit_offset, std::vector<Field>& fields) {
  for (const CXCursor field : field_cursors(record)) {
    const CXType type = clang_getCanonicalType(clang_getCursorType(field));
    const std::int64_t offset = bit_offset + clang_Cursor_getOffsetOfField(field);
    if (offset < bit_offset) continue;
    if (clang_Cursor_isAnonymousRecordDecl(declaration_of(type)) != 0) {
      collect_fields(type, offset, fields);
    } else if (std::string name = spelling(field); !name.empty()) {
      fields.push_back({std::move(name), &types_.import(type), offset, std::max(0, clang_getFieldDeclBitWidth(field))});
    }
  }
}

const Records::Outline& Records::outline(CXType record) {
  const auto [known, is_unknown] = definitions_.try_emplace(record.data[0]);
  if (is_unknown) known->second = written_definition(record);
  const CXCursor definition = known->second;
  const auto [place, is_new] = outlines_.try_emplace(definition.data[0]);
  Outline& found = place->second;
  if (is_new) {
    found.names.insert(spelling(definition));
    for (const CXCursor child : children(definition)) {
      collect_names(child, found.names);
      if (definition.kind == CXCursor_ClassTemplate && child.kind >= CXCursor_TemplateTypeParameter &&
          child.kind <= CXCursor_TemplateTemplateParameter) {
        found.template_parameters.push_back(spelling(child));
      }
      if (child.kind != CXCursor_CXXBaseSpecifier) continue;
      found.bases.push_back(child);
      if (clang_Type_getSizeOf(specified_type(child)) < 0) {
        found.names_complete = false;
        continue;
      }
      const Outline& inherited = outline(specified_type(child));
      found.names.insert(inherited.names.begin(), inherited.names.end());
      found.names_complete = found.names_complete && inherited.names_complete;
    }
  }
  return found;
}

bool Records::may_declare(const Type& record, const std::string& name) {
  if (!record.is(Type::Kind::kRecord) || size_of(record) < 0) return false;
  const Outline& found = outline(types_.handle(record));
  return !found.names_complete || found.names.contains(name);
}

const Type* Records::base_type(const Type& record, CXCursor specifier) {
  if (clang_Type_getSizeOf(specified_type(specifier)) >= 0) return &types_.import(specified_type(specifier));
  const std::string written = take(clang_getTypeSpelling(clang_getCursorType(specifier)));
  const auto& parameters = outline(types_.handle(record)).template_parameters;
  const auto& arguments = record.path.back().arguments;
  for (std::size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
    // With a pack among them, parameters and arguments do not pair up.
    if (parameters[i] == written && parameters.size() == arguments.size()) return arguments[i].type;
  }
  // A base's injected class name is a member of the derived class.
  const std::string_view qualified_name = before(written, "<");
  const std::string_view name = qualified_name.substr(qualified_name.find_last_of(": ") + 1);
  const Type* found = prober_.type(fmt::format("{}::{}", record.name, name));
  return found == &record ? nullptr : found;
}

std::vector<const Type*> Records::base_types(const Type& record, CXCursor specifier) {
  if (const Type* named = base_type(record, specifier)) return {named};
  const auto deduced = deduce_bases(prober_, record, written_definition(types_.handle(record)), specifier);
  return deduced.value_or(std::vector<const Type*>{nullptr});
}

Base Records::place_base(const Type& record, const Type* type, bool is_virtual) {
  if (type == nullptr || is_virtual) return {type, std::nullopt};
  const auto offset =
      prober_.constant(fmt::format("(char*)static_cast<{}*>(({}*)4096) - (char*)4096", type->name, record.name));
  return offset ? Base{type, offset->value} : Base{};
}

std::vector<Base> Records::bases(const Type& record) {
  std::vector<Base> found;
  if (!record.is(Type::Kind::kRecord) || size_of(record) < 0) return found;
  Batch batch;
  for (const CXCursor specifier : outline(types_.handle(record)).bases) {
    batch.attempt([&] {
      for (const Type* type : base_types(record, specifier)) {
        batch.attempt([&] { found.push_back(place_base(record, type, clang_isVirtualBase(specifier) != 0)); });
      }
    });
  }
  batch.finish();
  return found;
}

std::optional<Field> Records::probe_member(const Type& record, const std::string& name) {
  const Type* type = nullptr;
  std::optional<Constant> offset;
  Batch batch;
  batch.attempt([&] { type = prober_.type(fmt::format("decltype((({}*)0)->{})", record.name, name)); });
  batch.attempt([&] { offset = prober_.constant(fmt::format("__builtin_offsetof({}, {})", record.name, name)); });
  batch.finish();
  if (type == nullptr || !offset) return std::nullopt;
  return Field{name, type, offset->value * 8, 0};
}

std::optional<Field> Records::member(const Type& record, const std::string& name) {
  for (const Field& field : fields(record)) {
    if (field.name == name) return field;
  }
  if (!may_declare(record, name) || outline(types_.handle(record)).bases.empty()) return std::nullopt;
  if (auto probed = probe_member(record, name)) return probed;

  // offsetof refuses bit-fields.
  std::vector<Field> inherited;
  for (const Base& base : bases(record)) {
    if (!base.offset) continue;
    if (auto field = member(*base.type, name); field && field->bit_width > 0) {
      field->bit_offset += *base.offset * 8;
      inherited.push_back(*field);
    }
  }
  return inherited.size() == 1 ? std::optional(inherited.front()) : std::nullopt;
}

}  // namespace dbgviz::frontend
