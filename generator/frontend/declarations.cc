#include "frontend/declarations.h"

#include <algorithm>

#include "support/text.h"

namespace dbgviz::frontend {
namespace {

/// Eigen names some 160 matrices and arrays, and instantiating them all takes thirty times as long as a compile.
constexpr std::size_t kMostUnusedAliases = 32;

CXFile file_of(CXCursor cursor) {
  CXFile file = nullptr;
  clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, nullptr, nullptr, nullptr);
  return file;
}

bool is_in_generated_header(CXCursor cursor) { return take(clang_getFileName(file_of(cursor))).ends_with(".pb.h"); }

/// A schema's package may have such a name too.
bool is_standard_library(CXCursor scope) {
  const std::string name = spelling(scope);
  return (name == "std" || name.starts_with("__")) && !is_in_generated_header(scope);
}

/// Whether the template instances that a declaration mentions can be ones that its author will look at.
bool is_users_own(CXCursor cursor) {
  return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) == 0 && !is_in_generated_header(cursor);
}

}  // namespace

Declarations::Declarations(const Unit& unit, const std::vector<std::filesystem::path>& inputs, TypeTable& types)
    : types_(types) {
  for (const auto& input : inputs) {
    inputs_.push_back(clang_getFile(unit.get(), std::filesystem::absolute(input).string().c_str()));
  }
  visit_scope(clang_getTranslationUnitCursor(unit.get()));
  for (const auto& [name, aliased] : only_aliased_) {
    if (aliased.size() > kMostUnusedAliases) continue;
    for (const Type* type : aliased) note_use(*type);
  }
}

void Declarations::visit_scope(CXCursor scope) {
  for (const CXCursor child : children(scope)) {
    if (child.kind == CXCursor_Namespace || child.kind == CXCursor_LinkageSpec) {
      if (!is_standard_library(child)) visit_scope(child);
      continue;
    }
    if (child.kind == CXCursor_VarDecl) variables.push_back(child);
    if (child.kind == CXCursor_EnumDecl && !is_record(scope) && clang_isCursorDefinition(child) != 0)
      enums.push_back(&types_.import(clang_getCursorType(child)));
    if (is_record(child) && clang_isCursorDefinition(child) != 0) {
      const CXType type = clang_getCursorType(child);
      if (clang_Type_getNumTemplateArguments(type) < 0) {
        records.push_back(&types_.import(type));
        visit_scope(child);
      }
    }
    if (!is_record(scope) && is_users_own(child)) visit_uses(child);
  }
}

void Declarations::visit_uses(CXCursor declaration) {
  switch (declaration.kind) {
    case CXCursor_ClassTemplate:
    case CXCursor_ClassTemplatePartialSpecialization:
    case CXCursor_FunctionTemplate:
    case CXCursor_TypeAliasTemplateDecl:
      return;
    case CXCursor_ClassDecl:
    case CXCursor_StructDecl:
    case CXCursor_CXXBaseSpecifier:
    case CXCursor_FieldDecl:
    case CXCursor_ParmDecl:
    case CXCursor_VarDecl:
      note_use(types_.import(clang_getCursorType(declaration)));
      break;
    case CXCursor_TypeAliasDecl:
    case CXCursor_TypedefDecl:
      note_alias(declaration);
      break;
    case CXCursor_CXXMethod:
    case CXCursor_FunctionDecl:
      note_use(types_.import(clang_getCursorResultType(declaration)));
      break;
    default:
      break;
  }
  for (const CXCursor child : children(declaration)) visit_uses(child);
}

void Declarations::note_alias(CXCursor alias) {
  const Type& type = types_.import(clang_getCursorType(alias));
  const auto declares_it = [&](CXFile input) { return clang_File_isEqual(input, file_of(alias)) != 0; };
  if (type.size >= 0 || type.path.empty() || std::ranges::any_of(inputs_, declares_it)) {
    note_use(type);
  } else {
    only_aliased_[std::string(before(type.name, "<"))].push_back(&type);
  }
}

void Declarations::note_use(const Type& type) {
  if (!used_.insert(&type).second) return;
  if (type.target != nullptr) note_use(*type.target);
  bool is_instance = false;
  for (const NameSegment& segment : type.path) {
    for (const TemplateArgument& argument : segment.arguments) {
      is_instance = true;
      if (argument.type != nullptr) note_use(*argument.type);
    }
  }
  if (is_instance && type.is(Type::Kind::kRecord)) instances.push_back(&type);
}

}  // namespace dbgviz::frontend
