#include "frontend/libclang.h"

#include <cerrno>
#include <span>
#include <system_error>

#include "support/memory.h"
#include "support/text.h"

namespace dbgviz::frontend {

Location location_of(CXSourceLocation place) {
  CXFile file = nullptr;
  unsigned line = 0;
  unsigned column = 0;
  clang_getExpansionLocation(place, &file, &line, &column, nullptr);
  return {take(clang_getFileName(file)), static_cast<int>(line), static_cast<int>(column)};
}

std::string take(CXString text) {
  const char* characters = clang_getCString(text);
  std::string copy = characters != nullptr ? characters : "";
  clang_disposeString(text);
  return copy;
}

std::uint64_t libclang_release() {
  return leading_number(after(take(clang_getClangVersion()), "version ")).value_or(0);
}

bool is_record(CXCursor cursor) {
  return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl || cursor.kind == CXCursor_UnionDecl;
}

CXCursor declaration_of(CXType type) {
  const CXCursor declaration = clang_getTypeDeclaration(type);
  const CXCursor definition = clang_getCursorDefinition(declaration);
  return clang_Cursor_isNull(definition) != 0 ? declaration : definition;
}

std::vector<CXCursor> children(CXCursor parent) {
  std::vector<CXCursor> found;
  const auto collect = [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(child);
    return CXChildVisit_Continue;
  };
  clang_visitChildren(parent, collect, &found);
  return found;
}

std::vector<CXCursor> field_cursors(CXType record) {
  std::vector<CXCursor> found;
  const auto collect = [](CXCursor field, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(field);
    return CXVisit_Continue;
  };
  clang_Type_visitFields(record, collect, &found);
  return found;
}

SourceSpan source_span(CXCursor cursor) {
  const CXSourceRange extent = clang_getCursorExtent(cursor);
  CXFile file = nullptr;
  unsigned line = 0;
  unsigned begin = 0;
  unsigned end = 0;
  clang_getExpansionLocation(clang_getRangeStart(extent), &file, &line, nullptr, &begin);
  clang_getExpansionLocation(clang_getRangeEnd(extent), nullptr, nullptr, nullptr, &end);
  if (file == nullptr) return {};
  std::size_t size = 0;
  const char* contents = clang_getFileContents(clang_Cursor_getTranslationUnit(cursor), file, &size);
  const std::string_view text(contents, size);
  return {take(clang_getFileName(file)), static_cast<int>(line), text, text.substr(begin, end - begin)};
}

Index new_index() {
  return {clang_createIndex(/*excludeDeclarationsFromPCH=*/1, /*displayDiagnostics=*/0), clang_disposeIndex};
}

void require_memory_for_libclang() {
  constexpr std::size_t kMegabytesForAParse = 256;
  require_spare_memory(kMegabytesForAParse);
}

bool save_unit(const Unit& unit, const std::string& path) {
  // libclang aborts if memory runs out here. It builds the file in memory, in less than twice what the unit takes.
  const CXTUResourceUsage usage = clang_getCXTUResourceUsage(unit.get());
  std::size_t bytes = 0;
  for (const CXTUResourceUsageEntry& entry : std::span(usage.entries, usage.numEntries)) bytes += entry.amount;
  clang_disposeCXTUResourceUsage(usage);
  require_spare_memory((2 * bytes) >> 20U);
  return clang_saveTranslationUnit(unit.get(), path.c_str(), 0) == CXSaveError_None;
}

Unit parse_unit(const Index& index, const std::string& file, const std::vector<std::string>& flags, unsigned options) {
  std::vector<const char*> arguments;
  arguments.reserve(flags.size());
  for (const std::string& flag : flags) arguments.push_back(flag.c_str());
  require_spare_memory(kMegabytesForAThread);
  CXTranslationUnit unit = nullptr;
  const CXErrorCode status = clang_parseTranslationUnit2(
      index.get(), file.c_str(), arguments.data(), static_cast<int>(arguments.size()), nullptr, 0, options, &unit);
  if (status != CXError_Success) require_memory_for_libclang();
  if (status == CXError_Crashed) {
    throw InputError({}, "libclang crashed while it read the headers",
                     "see whether clang compiles them, and whether the machine has memory left; cover fewer at once");
  }
  if (status != CXError_Success) {
    throw InputError({}, "libclang could not start on these flags: " + join(flags, " "),
                     "check the flags after '--': they are a compiler's, without any source file");
  }
  return {unit, clang_disposeTranslationUnit};
}

std::string triple_of(const Unit& unit) {
  CXTargetInfo info = clang_getTranslationUnitTargetInfo(unit.get());
  std::string triple = take(clang_TargetInfo_getTriple(info));
  clang_TargetInfo_dispose(info);
  // conda-forge's builds name themselves as the vendor, which changes no layout and must not change the output.
  return replace_all(triple, "-conda-", triple.starts_with("x86_64") ? "-pc-" : "-unknown-");
}

std::vector<CXFile> included_files(const Unit& unit) {
  std::vector<CXFile> found;
  const auto collect = [](CXFile file, CXSourceLocation* /*stack*/, unsigned depth, CXClientData list) {
    if (depth > 0) static_cast<std::vector<CXFile>*>(list)->push_back(file);
  };
  clang_getInclusions(unit.get(), collect, &found);
  return found;
}

std::vector<CompileError> compile_errors(const Unit& unit) {
  std::vector<CompileError> errors;
  // Counting diagnostics makes libclang check its whole list, so it is done once.
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit.get());
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); ++i) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error) continue;
    CompileError error{
        location_of(clang_getDiagnosticLocation(diagnostic)), take(clang_getDiagnosticSpelling(diagnostic)), {}};
    if (contains(error.message, std::generic_category().message(ENOMEM))) require_memory_for_libclang();
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned note = 0; note < clang_getNumDiagnosticsInSet(notes); ++note) {
      error.notes.push_back(location_of(clang_getDiagnosticLocation(clang_getDiagnosticInSet(notes, note))));
    }
    errors.push_back(std::move(error));
  }
  return errors;
}

}  // namespace dbgviz::frontend
