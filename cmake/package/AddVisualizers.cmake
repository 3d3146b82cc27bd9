# dbgviz_add_visualizers(<target> [VIEWS <file>...] [INPUTS <file>...] [OUTPUT_DIRECTORY <folder>] [NATVIS_STL <name>]
#                        [STRICT])
include_guard(GLOBAL)
cmake_policy(VERSION 3.20)
include("${CMAKE_CURRENT_LIST_DIR}/ExportedRules.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/FileApiRules.cmake")

function(dbgviz_add_visualizers target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STRICT" "OUTPUT_DIRECTORY;NATVIS_STL" "VIEWS;INPUTS")
  set(caller "dbgviz_add_visualizers(${target})")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${caller}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}. View files go after VIEWS.")
  elseif(NOT TARGET "${target}")
    message(FATAL_ERROR "${caller}: there is no such target. Call this after add_executable or add_library.")
  elseif(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles" AND CMAKE_VERSION VERSION_LESS 3.27)
    message(FATAL_ERROR "${caller}: the ${CMAKE_GENERATOR} generator needs CMake 3.27 or later. Upgrade, or use Ninja.")
  endif()
  get_target_property(home "${target}" SOURCE_DIR)
  get_target_property(type "${target}" TYPE)
  get_target_property(earlier_output "${target}" DBGVIZ_OUTPUT_DIRECTORY)
  if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR OR type MATCHES "INTERFACE_LIBRARY|UTILITY")
    message(FATAL_ERROR "${caller}: call this on a target that compiles C++, in the folder that creates it.")
  elseif(earlier_output)
    message(FATAL_ERROR "${caller}: call this once for each target, with all its views.")
  endif()

  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY "${target}-visualizers")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  set(arguments "")
  foreach(file IN LISTS arg_VIEWS)
    set(path "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
    # A bare word that is no file, such as `eigen`, names views that come with dbgviz.
    if(NOT file MATCHES "^(dlpack|eigen|opencv|torch)$" OR (EXISTS "${path}" AND NOT IS_DIRECTORY "${path}"))
      cmake_path(ABSOLUTE_PATH file NORMALIZE)
    endif()
    list(APPEND arguments --views "${file}")
  endforeach()
  foreach(file IN LISTS arg_INPUTS)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND arguments "${file}")
  endforeach()
  if(arg_NATVIS_STL)
    list(APPEND arguments --natvis-stl "${arg_NATVIS_STL}")
  endif()
  if(arg_STRICT)
    list(APPEND arguments --strict)
  endif()
  set_target_properties("${target}" PROPERTIES DBGVIZ_ARGUMENTS "${arguments}"
                                               DBGVIZ_OUTPUT_DIRECTORY "${arg_OUTPUT_DIRECTORY}")
  # Later lines may still add sources, as protobuf_generate does.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _dbgviz_add_rules [[${target}]])")
endfunction()

# Any of these may be generated, and must exist before the sources are scanned.
function(_dbgviz_compiled_files target result)
  get_property(files TARGET "${target}" PROPERTY SOURCES)
  # Objects play no part in a scan, and Xcode names their folder only as it compiles.
  list(FILTER files EXCLUDE REGEX "^[$]<TARGET_OBJECTS:[^<>]*>$")
  foreach(source IN LISTS files)
    get_property(headers SOURCE "${source}" PROPERTY OBJECT_DEPENDS)
    list(APPEND files ${headers})
  endforeach()
  get_property(header_sets TARGET "${target}" PROPERTY HEADER_SETS)
  foreach(header_set IN LISTS header_sets)
    get_property(headers TARGET "${target}" PROPERTY "HEADER_SET_${header_set}")
    list(APPEND files ${headers})
  endforeach()
  # Only this form has the interface sources of linked libraries. It also has ours, and CMake's own rule files.
  set(absolute "$<FILTER:$<TARGET_PROPERTY:${target},SOURCES>,INCLUDE,^(/|.:)>")
  set(ours "/printers.py|/dbgviz_embedded_printers.cc|/dbgviz.stamp")
  set(${result} ${files} "$<FILTER:${absolute},EXCLUDE,([.]rule|[.]o|[.]obj|${ours})$>" PARENT_SCOPE)
endfunction()

function(_dbgviz_add_rules target)
  get_target_property(arguments "${target}" DBGVIZ_ARGUMENTS)
  get_target_property(output "${target}" DBGVIZ_OUTPUT_DIRECTORY)
  _dbgviz_compiled_files("${target}" sources)
  set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dbgviz")
  get_property(has_many_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_many_configurations)
    string(APPEND output "/$<CONFIG>")
    string(APPEND work "/$<CONFIG>")
  endif()
  if(CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    _dbgviz_add_exported_rules("${target}" "${arguments}" "${sources}" "${output}" "${work}")
  else()
    _dbgviz_add_file_api_rules("${target}" "${arguments}" "${sources}" "${output}" "${work}")
  endif()

  if(MSVC OR CMAKE_CXX_SIMULATE_ID STREQUAL "MSVC")
    # Visual Studio's generator would turn /NATVIS, in capitals, into a setting that MSBuild never reads. Without SHELL,
    # a comma would split the path.
    _dbgviz_add_link_property("${target}" LINK_OPTIONS "LINKER:SHELL:\"/natvis:${output}/visualizers.natvis\"")
    _dbgviz_add_link_property("${target}" LINK_DEPENDS "${output}/printers.py")
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    _dbgviz_embed_printers("${target}" "${output}" "${work}")
  endif()
endfunction()

# To this target if it is linked, and otherwise to the targets that use it.
function(_dbgviz_add_link_property target property value)
  get_target_property(type "${target}" TYPE)
  if(type MATCHES "STATIC|OBJECT")
    string(PREPEND property INTERFACE_)
  endif()
  set_property(TARGET "${target}" APPEND PROPERTY ${property} "$<BUILD_INTERFACE:${value}>")
endfunction()

function(_dbgviz_embed_printers target output work)
  string(MAKE_C_IDENTIFIER "dbgviz_printers_of_${target}" symbol)
  set(source "${work}/dbgviz_embedded_printers.cc")
  add_custom_command(
    OUTPUT "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DPRINTERS=${output}/printers.py" "-DSYMBOL=${symbol}" "-DOUTPUT=${source}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteEmbedding.cmake"
    DEPENDS "${output}/printers.py"
    COMMENT "Embedding the GDB printers in ${target}"
    VERBATIM)
  target_sources("${target}" PRIVATE "${source}")
  # A source's properties cannot name it with a generator expression.
  foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "")
    string(REPLACE "$<CONFIG>" "${configuration}" path "${source}")
    set_source_files_properties("${path}" PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
  # Nothing calls into this object, so an archive or --gc-sections would drop it.
  _dbgviz_add_link_property("${target}" LINK_OPTIONS "LINKER:--undefined=${symbol}")
endfunction()
