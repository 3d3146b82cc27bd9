# Writes what of a target decides which headers it uses and how: its compile commands, and its sources' preprocessor
# lines. The file is touched only when that changes.
# Usage: cmake -DDATABASE=<compile_commands.json> -DOBJECTS=<part of a path> -DARGUMENTS=<dbgviz's> -DOUTPUT=<file> -P ...
cmake_policy(VERSION 3.20)

# string(JSON) would parse the whole file again for each entry. CMake writes one key to a line.
file(READ "${DATABASE}" database)
# These would upset a list.
string(ASCII 1 opening)
string(ASCII 2 closing)
string(ASCII 3 semicolon)
string(REPLACE "[" "${opening}" database "${database}")
string(REPLACE "]" "${closing}" database "${database}")
string(REPLACE ";" "${semicolon}" database "${database}")
string(REPLACE "\\\\" "/" database "${database}")
string(REGEX MATCHALL "\"(command|arguments)\": [^\n]*\n *\"file\": [^\n]*\"" entries "${database}")

set(outline "${ARGUMENTS}\n")
foreach(entry IN LISTS entries)
  string(FIND "${entry}" "${OBJECTS}" position)
  if(position EQUAL -1 OR entry MATCHES "dbgviz_embedded_printers")
    continue()
  endif()
  string(REGEX MATCH "\"file\": \"(.*)\"$" _ "${entry}")
  string(REPLACE "${opening}" "[" source "${CMAKE_MATCH_1}")
  string(REPLACE "${closing}" "]" source "${source}")
  set(directives "")
  if(EXISTS "${source}")
    file(STRINGS "${source}" directives REGEX "^[ \t]*#" ENCODING UTF-8)
  endif()
  string(APPEND outline "${entry}\n${directives}\n")
endforeach()

string(SHA256 digest "${outline}")
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "${digest}\n")
