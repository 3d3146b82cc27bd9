#include "frontend/type_table.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace dbgviz::frontend {
namespace {

using Kind = Type::Kind;

Kind kind_of(CXType type) {
  switch (type.kind) {
    case CXType_Void:
      return Kind::kVoid;
    case CXType_Bool:
      return Kind::kBool;
    case CXType_Char_U:
    case CXType_Char_S:
      return Kind::kChar;
    case CXType_Enum:
      return Kind::kEnum;
    case CXType_Pointer:
      return Kind::kPointer;
    case CXType_LValueReference:
    case CXType_RValueReference:
      return Kind::kReference;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
      return Kind::kArray;
    case CXType_Record:
      return Kind::kRecord;
    default:
      const bool is_integer = (type.kind >= CXType_UChar && type.kind <= CXType_UInt128) ||
                              (type.kind >= CXType_SChar && type.kind <= CXType_Int128);
      return is_integer ? Kind::kInteger : Kind::kOther;
  }
}

void* unit_of(CXType type) { return type.data[1]; }

bool is_signed(CXType type) { return type.kind >= CXType_Char_S && type.kind <= CXType_Int128; }

/// 0 for what is no float.
int significand_digits(CXType type, int of_long_double) {
  static const std::map<CXTypeKind, int> kDigits{{CXType_BFloat16, 8}, {CXType_Half, 11},   {CXType_Float16, 11},
                                                 {CXType_Float, 24},   {CXType_Double, 53}, {CXType_Float128, 113}};
  // libclang 19 has a kind for it, and does not use that.
  if (type.kind == CXType_Unexposed && take(clang_getTypeSpelling(type)) == "__bf16") type.kind = CXType_BFloat16;
  if (type.kind == CXType_LongDouble) return of_long_double;
  return kDigits.contains(type.kind) ? kDigits.at(type.kind) : 0;
}

/// Unnamed types are spelt `(unnamed union at /folder/file.h:1:2)`, and the output must hold no path.
std::string without_folders(std::string name) {
  for (auto at = name.find(" at "); at != std::string::npos; at = name.find(" at ", at + 1)) {
    const auto start = at + 4;
    auto end = name.find(':', start);  // Folders may have colons too.
    while (name.find_first_not_of(":0123456789", end) != name.find(')', end)) end = name.find(':', end + 1);
    const auto slash = name.find_last_of("/\\", end);
    if (slash != std::string::npos && slash >= start) name.erase(start, slash + 1 - start);
  }
  return replace_all(printable(name), "\n", " ");  // A file's name may hold any byte.
}

/// The declaration of what a field holds or points to.
CXCursor innermost_declaration(CXCursor field) {
  CXType type = clang_getCanonicalType(clang_getCursorType(field));
  while (true) {
    const CXType inner = kind_of(type) == Kind::kArray ? clang_getArrayElementType(type) : clang_getPointeeType(type);
    if (inner.kind == CXType_Invalid) return declaration_of(type);
    type = inner;
  }
}

/// Unnamed types are told apart by their place, which all those from one macro share. This numbers them in a class.
std::string namesake_suffix(CXCursor unnamed, CXCursor record) {
  const std::string name = spelling(unnamed);
  int earlier = 0;
  for (const CXCursor field : field_cursors(clang_getCursorType(record))) {
    const CXCursor declaration = innermost_declaration(field);
    if (clang_equalCursors(declaration, unnamed) != 0) break;
    if (spelling(declaration) == name) ++earlier;
  }
  return earlier == 0 ? "" : " #" + std::to_string(earlier + 1);
}

/// The arguments in the last `<...>` of a type's spelling.
std::vector<std::string> spelt_arguments(std::string_view name) {
  std::vector<std::string> arguments;
  if (!name.ends_with('>')) return arguments;
  int depth = 0;
  std::size_t end = name.size() - 1;
  for (std::size_t at = name.size(); at-- > 0;) {
    if (at >= 2 && name[at] == '\'' && name[at - 2] == '\'') at -= 2;  // A character such as ','.
    if (name[at] == '>' || name[at] == ')') ++depth;
    if (name[at] == '<' || name[at] == '(') --depth;
    if (depth > 1 || (depth == 1 && name[at] != ',')) continue;
    const std::string_view argument = trim(name.substr(at + 1, end - at - 1));
    if (!argument.empty()) arguments.emplace(arguments.begin(), argument);
    if (depth == 0) break;
    end = at;
  }
  return arguments;
}

/// The type of the template parameter that an instance's argument number `index` is for.
CXType parameter_type(CXCursor instance, unsigned index) {
  CXCursor primary = clang_getSpecializedCursorTemplate(instance);
  if (primary.kind == CXCursor_ClassTemplatePartialSpecialization)
    primary = clang_getSpecializedCursorTemplate(primary);
  for (const CXCursor child : children(primary)) {
    const bool is_parameter =
        child.kind >= CXCursor_TemplateTypeParameter && child.kind <= CXCursor_TemplateTemplateParameter;
    if (is_parameter && index-- == 0) return clang_getCanonicalType(clang_getCursorType(child));
  }
  return {};
}

/// As debuggers do. Clang leaves an argument that has its default out of a type's spelling, but they do not.
std::string spell_value(CXCursor instance, unsigned index, std::int64_t signed_value) {
  const CXType parameter = parameter_type(instance, index);
  if (kind_of(parameter) == Kind::kBool) return signed_value != 0 ? "true" : "false";
  if (kind_of(parameter) != Kind::kInteger || is_signed(parameter)) return std::to_string(signed_value);
  return std::to_string(clang_Cursor_getTemplateArgumentUnsignedValue(instance, index));
}

std::string qualified(CXType type, const std::string& name) {
  std::string qualifiers = clang_isConstQualifiedType(type) != 0 ? "const " : "";
  if (clang_isVolatileQualifiedType(type) != 0) qualifiers += "volatile ";
  return type.kind == CXType_Pointer ? name + std::string(trim(qualifiers)) : qualifiers + name;
}

std::string pointer_name(const std::string& target, const std::string& sigil) {
  return target + (target.ends_with('*') ? "" : " ") + sigil;
}

/// Release 21 spells the class of a pointer to a member as it was written.
std::string with_class_in_full(std::string name, const Type& owner) {
  const std::size_t at = name.find(std::string(owner.identifier()) + "::*");
  if (at == std::string::npos || contains(name, owner.name + "::*")) return name;
  std::size_t start = at;
  while (start > 0 && (is_identifier_char(name[start - 1]) || name[start - 1] == ':')) --start;
  return name.replace(start, at + owner.identifier().size() - start, owner.name);
}

}  // namespace

const Type& TypeTable::import(CXType type) {
  type = clang_getUnqualifiedType(clang_getCanonicalType(type));
  auto& of_unit = imported_[unit_of(type)];
  if (const auto known = of_unit.find(type.data[0]); known != of_unit.end()) return *known->second;

  Type described = describe(type);
  auto [place, is_new] = types_.try_emplace(described.full_name);
  Type& stored = place->second;
  const bool is_better = is_new || (stored.size < 0 && described.size >= 0);
  if (is_better || (!handles_.contains(&stored) && (described.size >= 0 || stored.size < 0))) {
    handles_[&stored] = type;
    newly_handled_.push_back(&stored);
  }
  if (is_better) {
    if (!is_new) described.name = stored.name;
    stored = std::move(described);
  }
  return *(of_unit[type.data[0]] = &stored);
}

std::optional<CXType> TypeTable::handle(const Type& type) const {
  const auto found = handles_.find(&type);
  return found != handles_.end() ? std::optional(found->second) : std::nullopt;
}

void TypeTable::forget(const Unit& unit, const std::function<void(const Type&, CXType)>& keep) {
  while (!newly_handled_.empty()) {
    for (const Type* type : std::exchange(newly_handled_, {})) {
      if (const CXType held = handles_.at(type); unit_of(held) == unit.get()) keep(*type, held);
    }
  }
  std::erase_if(handles_, [&](const auto& each) { return unit_of(each.second) == unit.get(); });
  imported_.erase(unit.get());
}

const Type& TypeTable::pointer_to(const Type& target, int pointer_size) {
  const auto [place, is_new] = types_.try_emplace(pointer_name(target.full_name, "*"));
  Type& pointer = place->second;
  if (is_new) {
    pointer.kind = Kind::kPointer;
    pointer.name = pointer_name(target.name, "*");
    pointer.full_name = place->first;
    pointer.size = pointer_size;
    pointer.target = &target;
  }
  return pointer;
}

std::vector<NameSegment> TypeTable::path_of(CXCursor scope) {
  if (is_record(scope)) return import(clang_getCursorType(scope)).path;
  if (scope.kind != CXCursor_Namespace && scope.kind != CXCursor_LinkageSpec) return {};
  std::vector<NameSegment> path = path_of(clang_getCursorSemanticParent(scope));
  if (scope.kind == CXCursor_LinkageSpec) return path;
  const std::string name = spelling(scope);
  if (clang_Cursor_isInlineNamespace(scope) != 0) {
    inline_namespaces_.insert(name);
    if (!path.empty()) path.back().inline_namespaces += name + "::";
  } else {
    path.push_back({clang_Cursor_isAnonymous(scope) != 0 ? "(anonymous namespace)" : name, {}});
  }
  return path;
}

Type TypeTable::describe(CXType type) {
  Type described;
  described.digits = significand_digits(type, long_double_digits_);
  described.kind = described.digits > 0 ? Kind::kFloat : kind_of(type);
  described.is_signed = type.kind == CXType_WChar ? is_wchar_signed_ : is_signed(type);
  described.size = type.kind == CXType_Void ? -1 : clang_Type_getSizeOf(type);
  if (described.is(Kind::kRecord) || described.is(Kind::kEnum)) {
    describe_declared(type, described);
    return described;
  }
  described.full_name = described.name = without_folders(take(clang_getTypeSpelling(type)));
  if (type.kind == CXType_MemberPointer) {
    described.full_name = described.name = with_class_in_full(described.name, import(clang_Type_getClassType(type)));
  } else if (described.is(Kind::kArray)) {
    described.target = &import(clang_getArrayElementType(type));
    described.length = std::max<std::int64_t>(0, clang_getArraySize(type));
  } else if (described.is(Kind::kPointer) || described.is(Kind::kReference)) {
    const CXType pointee = clang_getPointeeType(type);
    described.target = &import(pointee);
    if (described.target->is(Kind::kOther) || described.target->is(Kind::kArray)) return described;
    const std::string sigil = described.name.substr(described.name.size() - (described.name.ends_with("&&") ? 2 : 1));
    described.name = pointer_name(qualified(pointee, described.target->name), sigil);
    described.full_name = pointer_name(qualified(pointee, described.target->full_name), sigil);
  }
  return described;
}

// Names are put together here, as libclang spells an explicit instantiation's arguments the way they were written,
// which may mean nothing outside that namespace.
void TypeTable::describe_declared(CXType type, Type& described) {
  const CXCursor declaration = declaration_of(type);
  const CXCursor scope = clang_getCursorSemanticParent(declaration);
  if (clang_isInvalidDeclaration(declaration) != 0) described.size = -1;
  described.path = path_of(scope);
  if (is_record(scope)) {
    described.enclosing = &import(clang_getCursorType(scope));
    described.name = described.enclosing->name + "::";
    described.full_name = described.enclosing->full_name + "::";
  } else {
    for (const NameSegment& segment : described.path) described.name += segment.identifier + "::";
    described.full_name = described.name;
  }
  std::string identifier = without_folders(spelling(declaration));
  if (const auto unnamed = identifier.rfind('('); unnamed != std::string::npos) {
    identifier.erase(0, unnamed);
    if (is_record(scope)) identifier.insert(identifier.size() - 1, namesake_suffix(declaration, scope));
  }
  described.path.push_back({identifier, template_arguments(type)});
  described.name += identifier;
  described.full_name += identifier;

  if (clang_Type_getNumTemplateArguments(type) >= 0) {
    std::vector<std::string> given;
    std::vector<std::string> all;
    for (unsigned i = 0; const TemplateArgument& argument : described.path.back().arguments) {
      const CXType as_type = clang_Type_getTemplateArgumentAsType(type, i++);
      all.push_back(argument.type != nullptr ? qualified(as_type, argument.type->full_name) : argument.spelling);
      if (!argument.defaulted) given.push_back(argument.spelling);
    }
    described.name += "<" + join(given, ", ") + ">";
    described.full_name += "<" + join(all, ", ") + ">";
  }
  if (!described.is(Kind::kEnum)) return;
  described.is_signed = is_signed(clang_getCanonicalType(clang_getEnumDeclIntegerType(declaration)));
  for (const CXCursor child : children(clang_getCursorDefinition(declaration))) {
    if (child.kind != CXCursor_EnumConstantDecl) continue;
    const auto value = described.is_signed ? clang_getEnumConstantDeclValue(child)
                                           : static_cast<std::int64_t>(clang_getEnumConstantDeclUnsignedValue(child));
    described.enumerators.push_back({spelling(child), value});
  }
}

// Before release 21, libclang spells the arguments of an explicit specialization as they were written.
void TypeTable::respell_constant(CXCursor instance, unsigned index, TemplateArgument& argument) {
  const CXType parameter = parameter_type(instance, index);
  const Kind kind = kind_of(parameter);
  const bool is_number = kind == Kind::kInteger && clang_Type_getSizeOf(parameter) <= 8;
  const std::int64_t value = argument.value.value_or(0);
  if (kind == Kind::kBool || (is_number && !argument.spelling.ends_with('\''))) {
    argument.spelling = spell_value(instance, index, value);
  } else if (kind == Kind::kEnum) {
    const Type& type = import(parameter);
    const auto found = std::ranges::find(type.enumerators, value, &Enumerator::value);
    const bool is_scoped = clang_EnumDecl_isScoped(declaration_of(parameter)) != 0;
    const std::string scope =
        is_scoped ? type.name + "::" : type.name.substr(0, type.name.size() - type.identifier().size());
    if (found != type.enumerators.end()) argument.spelling = scope + found->name;
  }
}

std::vector<TemplateArgument> TypeTable::template_arguments(CXType type) {
  std::vector<TemplateArgument> arguments(std::max(0, clang_Type_getNumTemplateArguments(type)));
  if (arguments.empty()) return arguments;
  const std::string whole = take(clang_getTypeSpelling(type));
  const bool spelling_has_arguments = whole.ends_with('>');
  const std::vector<std::string> spelt = spelt_arguments(whole);
  const CXCursor declaration = declaration_of(type);
  for (unsigned i = 0; i < arguments.size(); ++i) {
    TemplateArgument& argument = arguments[i];
    // libc++ has `basic_string<char>` spelt as `string`, with no arguments at all.
    argument.defaulted = i >= spelt.size() && (i > 0 || spelling_has_arguments);
    if (const CXType as_type = clang_Type_getTemplateArgumentAsType(type, i); as_type.kind != CXType_Invalid) {
      argument.type = &import(as_type);
      argument.spelling = qualified(as_type, argument.type->name);
      continue;
    }
    if (clang_Cursor_getTemplateArgumentKind(declaration, i) == CXTemplateArgumentKind_Integral) {
      argument.value = clang_Cursor_getTemplateArgumentValue(declaration, i);
    }
    argument.spelling = i >= spelt.size() ? spell_value(declaration, i, argument.value.value_or(0)) : spelt[i];
    if (argument.value && i < spelt.size()) respell_constant(declaration, i, argument);
  }
  return arguments;
}

}  // namespace dbgviz::frontend
