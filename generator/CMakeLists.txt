find_package(LibClang REQUIRED)
find_package(Threads REQUIRED)
set(libraries CLI11 fmt nlohmann_json pugixml tomlplusplus)
set(debian_packages libcli11-dev libfmt-dev nlohmann-json3-dev libpugixml-dev libtomlplusplus-dev)
foreach(library package IN ZIP_LISTS libraries debian_packages)
  find_package(${library} QUIET)
  if(NOT ${library}_FOUND)
    message(FATAL_ERROR "dbgviz needs ${library}. Install it (Debian: ${package}), or set CMAKE_PREFIX_PATH.")
  endif()
endforeach()

set(templates "${PROJECT_SOURCE_DIR}/templates")
set(embedded_source "${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cc")
set(embedder "${PROJECT_SOURCE_DIR}/cmake/WriteEmbeddedFiles.cmake")
file(GLOB_RECURSE template_names CONFIGURE_DEPENDS RELATIVE "${templates}"
     "${templates}/*.py" "${templates}/*.toml" "${templates}/*.proto" "${templates}/*.base64")
list(FILTER template_names EXCLUDE REGEX "__pycache__")
list(TRANSFORM template_names PREPEND "${templates}/" OUTPUT_VARIABLE template_paths)
# The names would not fit on a command line of Windows.
set(template_list "${CMAKE_CURRENT_BINARY_DIR}/embedded_names.txt")
file(CONFIGURE OUTPUT "${template_list}" CONTENT "${template_names}")
add_custom_command(
  OUTPUT "${embedded_source}"
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${templates}" "-DLIST=${template_list}" "-DOUTPUT=${embedded_source}"
          -P "${embedder}"
  DEPENDS ${template_paths} "${template_list}" "${embedder}"
  COMMENT "Embedding templates/"
  VERBATIM)

# Only the front end sees libclang, so another release of it changes nothing else.
file(GLOB frontend_sources CONFIGURE_DEPENDS frontend/*.cc)
add_library(dbgviz_frontend OBJECT ${frontend_sources})
target_include_directories(dbgviz_frontend PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${LibClang_INCLUDE_DIR}")
target_link_libraries(dbgviz_frontend PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(dbgviz_frontend PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set(clang_resources "${LibClang_RESOURCE_DIR}")
if(DBGVIZ_PORTABLE)
  set(clang_resources clang)
endif()
target_compile_definitions(dbgviz_frontend PRIVATE DBGVIZ_CLANG_RESOURCES="${clang_resources}")

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cc)
list(FILTER core_sources EXCLUDE REGEX "^cli/")
if(WIN32)
  list(FILTER core_sources EXCLUDE REGEX "_posix[.]cc$")
else()
  list(FILTER core_sources EXCLUDE REGEX "_windows[.]cc$")
endif()
list(FILTER core_sources EXCLUDE REGEX "^frontend/")
add_library(dbgviz_core STATIC ${core_sources} "${embedded_source}" $<TARGET_OBJECTS:dbgviz_frontend>)
target_include_directories(dbgviz_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(dbgviz_core PUBLIC DBGVIZ_VERSION="${PROJECT_VERSION}")
target_link_libraries(
  dbgviz_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml
  PRIVATE Threads::Threads tomlplusplus::tomlplusplus "${LibClang_LIBRARY}")

# Each folder is compiled as one file, as the libraries' headers are most of the cost of building and of clang-tidy.
set_target_properties(dbgviz_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# The macros of <windows.h> are kept from the other sources.
list(FILTER core_sources EXCLUDE REGEX "_windows[.]cc$")
foreach(source IN LISTS core_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
endforeach()

add_library(dbgviz_cli STATIC cli/command_line.cc cli/completion.cc cli/misplaced_words.cc cli/out_of_memory.cc
                              cli/python_call.cc cli/terminal_listener.cc)
target_link_libraries(dbgviz_cli PUBLIC dbgviz_core PRIVATE CLI11::CLI11)
set_target_properties(dbgviz_cli PROPERTIES UNITY_BUILD ON)
if(NOT CMAKE_BUILD_TYPE AND NOT MSVC AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # CLI11 is slow to optimise, and runs once.
  target_compile_options(dbgviz_cli PRIVATE -O0)
endif()

add_executable(dbgviz cli/main.cc)
add_executable(dbgviz::dbgviz ALIAS dbgviz)
target_link_libraries(dbgviz PRIVATE dbgviz_cli)
# Windows gives each thread an eighth of Linux's stack.
set(stack_bytes 8388608)
if(MSVC)
  target_sources(dbgviz PRIVATE cli/dbgviz.manifest)
  target_link_options(dbgviz PRIVATE /STACK:${stack_bytes})
elseif(WIN32)
  enable_language(RC)
  target_sources(dbgviz PRIVATE cli/dbgviz.rc)
  set_source_files_properties(cli/dbgviz.rc PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/cli/dbgviz.manifest")
  target_link_options(dbgviz PRIVATE -Wl,--stack,${stack_bytes})
endif()
