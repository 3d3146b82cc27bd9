cmake_minimum_required(VERSION 3.20)
project(dbgviz VERSION 0.2.0 DESCRIPTION "Generates debugger visualizers from C++ headers" LANGUAGES CXX)

option(BUILD_TESTING "Build the generator's unit tests" ON)
option(DBGVIZ_PORTABLE "Install one folder that holds the program, libclang and its headers" OFF)
option(DBGVIZ_SANITIZE "Build with ASan and UBSan, and build the fuzzers; needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")

if(DBGVIZ_PORTABLE AND NOT WIN32 AND NOT DBGVIZ_CARRIED_FILES)
  message(FATAL_ERROR "DBGVIZ_PORTABLE is for Windows. On Linux, ./dev wheel makes a self-contained package.")
endif()

if(MSVC)
  # A folder's sources, compiled as one, have more sections than an object file holds by default.
  add_compile_options(/utf-8 /bigobj /permissive- /Zc:__cplusplus)
  add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Aggregates here give their members defaults so that an initializer may stop early.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
  # Most of a run is spent in libclang, so more optimisation would only slow the build.
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    add_compile_options(-O1)
  endif()
endif()

if(DBGVIZ_SANITIZE)
  add_compile_options(-O0 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

add_subdirectory(generator)
include(cmake/Install.cmake)
include(cmake/package/AddVisualizers.cmake)

if(BUILD_TESTING AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  enable_testing()
  add_subdirectory(tests/generator)
  add_subdirectory(tests/fuzz)
endif()
