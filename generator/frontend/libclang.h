#pragma once

#include <clang-c/Index.h>

#include <memory>
#include <string>
#include <vector>

#include "support/error.h"
#include "types/type.h"

namespace dbgviz::frontend {

using Index = std::unique_ptr<void, decltype(&clang_disposeIndex)>;
using Unit = std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)>;

struct CompileError {
  Location location;
  std::string message;
  std::vector<Location> notes;
};

/// Copies and releases a libclang string.
std::string take(CXString text);
inline std::string spelling(CXCursor cursor) { return take(clang_getCursorSpelling(cursor)); }

std::uint64_t libclang_release();
bool is_record(CXCursor cursor);
/// The definition, if there is one. From release 22, libclang itself gives the first declaration.
CXCursor declaration_of(CXType type);
std::vector<CXCursor> children(CXCursor parent);
std::vector<CXCursor> field_cursors(CXType record);
Location location_of(CXSourceLocation place);
SourceSpan source_span(CXCursor cursor);

Index new_index();
/// Call it when libclang has failed, before blaming anything else.
void require_memory_for_libclang();

/// Writes a precompiled header, and returns whether it could.
bool save_unit(const Unit& unit, const std::string& path);
Unit parse_unit(const Index& index, const std::string& file, const std::vector<std::string>& flags, unsigned options);
std::string triple_of(const Unit& unit);
std::vector<CXFile> included_files(const Unit& unit);
std::vector<CompileError> compile_errors(const Unit& unit);

}  // namespace dbgviz::frontend
