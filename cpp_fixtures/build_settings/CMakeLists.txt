# A library that gets a macro of settings.h in each way that CMake has. The tests write settings.toml.
cmake_minimum_required(VERSION 3.27)
project(build_settings LANGUAGES CXX)
find_package(dbgviz REQUIRED)

string(APPEND CMAKE_CXX_FLAGS " -DGLOBAL_FLAGS=1")
string(APPEND CMAKE_CXX_FLAGS_DEBUG " -DCONFIGURATION_FLAGS=debug")
string(APPEND CMAKE_CXX_FLAGS_RELEASE " -DCONFIGURATION_FLAGS=release")
add_compile_definitions(OF_FOLDER)
add_definitions("-D OLD_STYLE=1") # No property holds this form.

add_library(far INTERFACE)
target_include_directories(far INTERFACE linked)
target_compile_definitions(far INTERFACE LINKED_DEFINITION=$<TARGET_PROPERTY:NAME>)
target_compile_options(far INTERFACE -DLINKED_OPTION=1)
target_compile_features(far INTERFACE $<$<CONFIG:Release>:cxx_std_20>)
add_library(near INTERFACE)
target_link_libraries(near INTERFACE far)

add_library(settings++ SHARED of_target.cc of_source.cc)
dbgviz_add_visualizers(settings++ VIEWS settings.toml)
target_link_libraries(settings++ PRIVATE near)
set_target_properties(settings++ PROPERTIES OUTPUT_NAME settings DEFINE_SYMBOL BUILDING_LIBRARY CXX_STANDARD 14
                                            CXX_EXTENSIONS OFF COMPILE_FLAGS "-DTARGET_FLAGS=1")
# A system folder is searched last, even after one that a later option names.
target_include_directories(settings++ SYSTEM PRIVATE system)
target_compile_options(settings++ PRIVATE "-I${PROJECT_SOURCE_DIR}/plain")
target_precompile_headers(settings++ PRIVATE forced.h)
target_compile_definitions(
  settings++ PRIVATE DEFINITION=7 PER_CONFIGURATION=$<CONFIG> PER_LANGUAGE=$<COMPILE_LANGUAGE> UNDEFINED_AGAIN
                     [[AWKWARD_DEFINITION="a \"b\" c:\\d\;é 5% $x"]])
target_compile_options(settings++ PRIVATE -DOPTION=$<IF:$<CONFIG:Debug>,1,2> "SHELL:-D SHELL_OPTION=1"
                                          [[-DAWKWARD_OPTION="a \"b\" c:\\d [é] 5% $x"]])
set_source_files_properties(
  of_source.cc
  PROPERTIES COMPILE_DEFINITIONS SOURCE_DEFINITION=$<CONFIG> COMPILE_OPTIONS "-DSOURCE_OPTION=1;-UUNDEFINED_AGAIN"
             COMPILE_FLAGS -DSOURCE_FLAGS=1 INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/of_source"
             SKIP_PRECOMPILE_HEADERS ON)
