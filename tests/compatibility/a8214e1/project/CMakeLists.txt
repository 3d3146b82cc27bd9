cmake_minimum_required(VERSION 3.20)
project(outside LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(dbgviz 0.1 REQUIRED)

add_executable(plain main.cc)
dbgviz_add_visualizers(plain VIEWS stack.toml)

add_executable(full main.cc)
target_compile_definitions(full PRIVATE STACK_DEPTH=5)
dbgviz_add_visualizers(full VIEWS stack.toml gauge.toml INPUTS gauge.h main.cc OUTPUT_DIRECTORY viz NATVIS_STL libc++)

add_custom_target(by_hand ALL COMMAND dbgviz::dbgviz generate gauge.h --views gauge.toml -o "${CMAKE_BINARY_DIR}/by-hand"
                  WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}")
