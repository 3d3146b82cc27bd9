#include "frontend/remedies.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "support/files.h"
#include "support/text.h"

namespace dbgviz::frontend {
namespace {

bool looks_like_macro(std::string_view word) {
  const auto lower = [](char character) { return std::islower(static_cast<unsigned char>(character)) != 0; };
  return word.size() > 2 && std::none_of(word.begin(), word.end(), lower);
}

bool comes_with_gcc(std::string_view header) {
  static const std::set<std::string_view> kHeaders{"acc_prof.h", "cross-stdarg.h", "gcov.h",          "omp.h",
                                                   "openacc.h",  "quadmath.h",     "quadmath_weak.h", "stdint-gcc.h"};
  return kHeaders.contains(header) || header.starts_with("sanitizer/");
}

/// By its looks. Those of C++ have neither a folder nor an extension.
bool is_standard_header(std::string_view header) {
  static const std::set<std::string_view> kHeaders{"assert.h", "corecrt.h", "math.h",      "stdio.h",
                                                   "stdlib.h", "string.h",  "vcruntime.h", "windows.h"};
  return header.find_first_of("./\\") == std::string_view::npos || kHeaders.contains(lower_case(header));
}

std::string how_to_find_system_headers(const std::string& triple) {
  if (contains(triple, "-windows-msvc"))
    return "run dbgviz in a Developer Command Prompt, or list the folders of Microsoft's headers in INCLUDE";
  if (contains(triple, "-apple-"))
    return "install Xcode's command line tools, or name the SDK: '-- -isysroot <folder>'";
  return "install g++; for another machine, name its compiler, as in '-- aarch64-linux-gnu-g++', or a folder with its "
         "headers: '-- --sysroot=<folder>'; if the header is your own, add '-- -I<folder>'";
}

std::string how_to_get_builtin_headers() {
  if (std::filesystem::path(DBGVIZ_CLANG_RESOURCES).is_relative()) return "keep the folder 'clang' beside the program";
  return "install them (Debian: libclang-common-" + std::to_string(libclang_release()) + "-dev)";
}

/// The macro in `class EXPORT Name` or `EXPORT extern ...`, when the compiler took it for a type.
std::string undefined_export_macro(const CompileError& error) {
  if (!std::filesystem::is_regular_file(error.location.file)) return "";
  const std::string text = read_file(error.location.file);
  const auto lines = split(text, '\n');
  if (error.location.line < 1 || static_cast<std::size_t>(error.location.line) > lines.size()) return "";
  std::string_view line = trim(lines[error.location.line - 1]);
  for (const std::string_view keyword : {"class ", "struct ", "extern "}) {
    if (line.starts_with(keyword)) line = trim(line.substr(keyword.size()));
  }
  const std::string word(leading_identifier(line));
  return looks_like_macro(word) && contains(error.message, word + "'") ? word : "";
}

}  // namespace

InputError explain(const std::vector<CompileError>& errors, const std::string& triple) {
  const CompileError& error = errors.front();
  const std::string& message = error.message;
  const bool missing_file = contains(message, "file not found");
  const bool from_other_protoc = contains(message, "version of protoc") || contains(message, "gencode is built with");
  if (from_other_protoc || (missing_file && contains(message, "google/protobuf/"))) {
    return {error.location,
            "this header needs the protobuf headers of the protoc that generated it, and those are not the ones on "
            "the include path" +
                (missing_file ? " (" + message + ")" : ""),
            "add '-- -I<folder>' for the protobuf that your program links, and use that release's protoc; for a "
            ".proto, name it with --protoc"};
  }
  if (missing_file && (contains(message, "'stddef.h'") || contains(message, "'stdarg.h'"))) {
    return {error.location, "clang's builtin headers are missing (" + message + ")",
            how_to_get_builtin_headers() + ", or add '-- -resource-dir <folder>'"};
  }
  const std::string_view header = before(after(message, "'"), "'");
  if (missing_file && is_standard_header(header))
    return {error.location, message + "; this header comes with the system", how_to_find_system_headers(triple)};
  if (missing_file && comes_with_gcc(header)) {
    return {
        error.location, message + "; this header comes with a compiler",
        "name the build with -p, or its compiler before the flags: '-- g++ ...'; if you did, that compiler lacks it"};
  }
  if (missing_file) return {error.location, message, "add the folder that holds it: '-- -I<folder>'"};
  if (contains(message, "C++1") && contains(message, "support")) {
    return {error.location, message,
            "give your build's standard after '--', such as -std=c++17, or /std:c++17 after 'cl'"};
  }
  // The body of `class EXPORT Name {` is read as an initializer, so its errors come before the one about the macro.
  for (const CompileError& other : errors) {
    if (other.location.file != error.location.file || other.location.line > error.location.line) continue;
    const std::string macro = undefined_export_macro(other);
    if (macro.empty()) continue;
    return {other.location, "the macro " + macro + " is not defined (" + other.message + ")",
            "define it as your build does; for an export macro, add '-- -D" + macro + "='"};
  }
  if (error.location.file.empty()) return {{}, message, "check the compiler flags after '--'"};
  return {error.location, message,
          "layouts would be wrong, so fix the error, or give the flags that your build uses after '--'"};
}

}  // namespace dbgviz::frontend
