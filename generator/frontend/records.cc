#include "frontend/records.h"

#include <fmt/core.h>

#include <algorithm>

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

}  // namespace

std::int64_t Records::size_of(const Type& type) {
  const auto is_instance = [](const NameSegment& segment) { return !segment.arguments.empty(); };
  // A template that the program has not needed yet has no size until a probe instantiates it.
  if (type.size < 0 && std::any_of(type.path.begin(), type.path.end(), is_instance)) prober_.type(type.name);
  return prober_.is_broken(type) ? -1 : type.size;
}

void Records::keep(const Type& type) {
  if (!type.is(Type::Kind::kRecord) || type.size < 0) return;
  declared_fields(type);
  outline(type);
}

const std::vector<Field>& Records::fields(const Type& record) {
  static const std::vector<Field> kNone;
  return record.is(Type::Kind::kRecord) && size_of(record) >= 0 ? declared_fields(record) : kNone;
}

const std::vector<Field>& Records::declared_fields(const Type& record) {
  const auto [place, is_new] = fields_.try_emplace(&record);
  if (const auto handle = types_.handle(record); is_new && handle) collect_fields(*handle, 0, place->second);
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

const Records::Outline& Records::outline(const Type& record) {
  if (const auto known = outlines_.find(&record); known != outlines_.end()) return *known->second;
  const CXCursor definition = written_definition(types_.handle(record).value_or(CXType()));
  const auto [shared, is_new] = by_definition_.try_emplace(definition.data[0], std::make_shared<Outline>());
  outlines_[&record] = shared->second;
  if (is_new) read_outline(definition, *shared->second);
  return *shared->second;
}

void Records::read_outline(CXCursor definition, Outline& found) {
  found.names.insert(spelling(definition));
  for (const CXCursor child : children(definition)) {
    collect_names(child, found.names);
    if (definition.kind == CXCursor_ClassTemplate && child.kind >= CXCursor_TemplateTypeParameter &&
        child.kind <= CXCursor_TemplateTemplateParameter) {
      found.template_parameters.push_back(spelling(child));
    }
    if (child.kind != CXCursor_CXXBaseSpecifier) continue;
    const CXType written = clang_getCursorType(child);
    const Type* type = clang_Type_getSizeOf(clang_getCanonicalType(written)) >= 0 ? &types_.import(written) : nullptr;
    found.bases.push_back({type, take(clang_getTypeSpelling(written)), clang_isVirtualBase(child) != 0});
    if (type == nullptr) {
      found.names_complete = false;
      found.head = head_of(definition);
      continue;
    }
    const Outline& inherited = outline(*type);
    found.names.insert(inherited.names.begin(), inherited.names.end());
    found.names_complete = found.names_complete && inherited.names_complete;
  }
}

bool Records::may_declare(const Type& record, const std::string& name) {
  if (!record.is(Type::Kind::kRecord) || size_of(record) < 0) return false;
  const Outline& found = outline(record);
  return !found.names_complete || found.names.contains(name);
}

const Type* Records::base_type(const Type& record, const WrittenBase& written) {
  if (written.type != nullptr) return written.type;
  const auto& parameters = outline(record).template_parameters;
  const auto& arguments = record.path.back().arguments;
  for (std::size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
    // With a pack among them, parameters and arguments do not pair up.
    if (parameters[i] == written.spelling && parameters.size() == arguments.size()) return arguments[i].type;
  }
  // A base's injected class name is a member of the derived class.
  const std::string_view qualified_name = before(written.spelling, "<");
  const std::string_view name = qualified_name.substr(qualified_name.find_last_of(": ") + 1);
  const Type* found = prober_.type(fmt::format("{}::{}", record.name, name));
  return found == &record ? nullptr : found;
}

std::vector<const Type*> Records::base_types(const Type& record, const WrittenBase& written) {
  if (const Type* named = base_type(record, written)) return {named};
  const auto deduced = deduce_bases(prober_, record, outline(record).head, written.spelling);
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
  for (const WrittenBase& written : outline(record).bases) {
    batch.attempt([&] {
      for (const Type* type : base_types(record, written)) {
        batch.attempt([&] { found.push_back(place_base(record, type, written.is_virtual)); });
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
  if (!may_declare(record, name) || outline(record).bases.empty()) return std::nullopt;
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
