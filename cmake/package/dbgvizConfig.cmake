# find_package(dbgviz) gives the target dbgviz::dbgviz and the function dbgviz_add_visualizers.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(dbgviz_FOUND FALSE)
  set(dbgviz_NOT_FOUND_MESSAGE "dbgviz needs CMake 3.20 or later.")
  return()
endif()

if(NOT TARGET dbgviz::dbgviz)
  find_program(dbgviz_EXECUTABLE dbgviz PATHS "${CMAKE_CURRENT_LIST_DIR}/../../.." PATH_SUFFIXES bin REQUIRED
                                        NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  add_executable(dbgviz::dbgviz IMPORTED GLOBAL)
  set_target_properties(dbgviz::dbgviz PROPERTIES IMPORTED_LOCATION "${dbgviz_EXECUTABLE}")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/AddVisualizers.cmake")
