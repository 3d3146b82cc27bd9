# Writes the source file that defines support/embedded.h.
# Usage: cmake -DROOT=<folder> -DLIST=<file that names files under it> -DOUTPUT=<file> -P WriteEmbeddedFiles.cmake

file(READ "${LIST}" names)
string(STRIP "${names}" names)
string(REPEAT "[^,]+," 32 one_line)
set(arrays "")
set(entries "")
foreach(name IN LISTS names)
  # Numbers are safe from the compiler's character set and line ending conversions, and from MSVC's limit on a literal.
  file(READ "${ROOT}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(REGEX REPLACE "(${one_line})" "\\1\n" bytes "${bytes}")
  string(MAKE_C_IDENTIFIER "file_${name}" array)
  string(APPEND arrays "const unsigned char ${array}[] = {\n${bytes}0};\n")
  string(APPEND entries "      {\"${name}\", {reinterpret_cast<const char*>(${array}), sizeof ${array} - 1}},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Written by cmake/WriteEmbeddedFiles.cmake.
#include \"support/embedded.h\"

${arrays}
const std::map<std::string, std::string_view>& dbgviz::embedded_files() {
  static const std::map<std::string, std::string_view> files{
${entries}  };
  return files;
}
")
