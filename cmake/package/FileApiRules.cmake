# The build rules for generators that write no compile_commands.json: Visual Studio's and Xcode's.
include_guard(GLOBAL)
cmake_policy(VERSION 3.20)

# What CMake, or the IDE, gives the compiler beyond the flags that the file API lists.
function(_dbgviz_platform_flags result)
  set(flags "")
  if(CMAKE_CXX_COMPILER_TARGET AND CMAKE_CXX_COMPILE_OPTIONS_TARGET)
    list(APPEND flags "--target=${CMAKE_CXX_COMPILER_TARGET}")
  elseif(MSVC AND CMAKE_CXX_COMPILER_ARCHITECTURE_ID)
    string(TOLOWER "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}" architecture)
    string(REGEX REPLACE "^x86$" i686 architecture "${architecture}")
    string(REGEX REPLACE "^x64$" x86_64 architecture "${architecture}")
    list(APPEND flags "--target=${architecture}-pc-windows-msvc")
  endif()
  if(CMAKE_CXX_COMPILER_EXTERNAL_TOOLCHAIN AND CMAKE_CXX_COMPILE_OPTIONS_EXTERNAL_TOOLCHAIN)
    list(APPEND flags "${CMAKE_CXX_COMPILE_OPTIONS_EXTERNAL_TOOLCHAIN}${CMAKE_CXX_COMPILER_EXTERNAL_TOOLCHAIN}")
  endif()
  foreach(root IN ITEMS "${CMAKE_SYSROOT_COMPILE}" "${CMAKE_SYSROOT}")
    if(root AND CMAKE_CXX_COMPILE_OPTIONS_SYSROOT)
      list(APPEND flags "${CMAKE_CXX_COMPILE_OPTIONS_SYSROOT}${root}")
      break()
    endif()
  endforeach()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# CMake hands these to the IDE unread, so the file API knows nothing of the flags that they add.
function(_dbgviz_warn_of_ide_settings target)
  if(CMAKE_GENERATOR STREQUAL "Xcode")
    set(settings CLANG_CXX_LANGUAGE_STANDARD CLANG_CXX_LIBRARY GCC_PREFIX_HEADER GCC_PREPROCESSOR_DEFINITIONS
                 HEADER_SEARCH_PATHS OTHER_CFLAGS OTHER_CPLUSPLUSFLAGS)
    list(TRANSFORM settings PREPEND XCODE_ATTRIBUTE_)
  else()
    set(settings VS_PROJECT_IMPORT VS_USER_PROPS)
  endif()
  foreach(setting IN LISTS settings)
    get_target_property(value "${target}" ${setting})
    if(value OR CMAKE_${setting})
      message(WARNING "dbgviz_add_visualizers(${target}): dbgviz does not see the flags that ${setting} adds, so a "
                      "layout may be wrong. Give them with CMake's own commands, such as target_compile_definitions.")
    endif()
  endforeach()
endfunction()

function(_dbgviz_write_settings target file)
  get_target_property(type "${target}" TYPE)
  get_property(has_many_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  _dbgviz_platform_flags(platform_flags)
  string(STRIP "${CMAKE_INCLUDE_SYSTEM_FLAG_CXX}" system_include_flag)
  set(compiler_directory "${CMAKE_CURRENT_BINARY_DIR}")
  if(CMAKE_GENERATOR STREQUAL "Xcode")
    set(compiler_directory "${CMAKE_SOURCE_DIR}")
  endif()
  file(WRITE "${file}"
       "set(TARGET_NAME [==[${target}]==])\n"
       "set(TARGET_TYPE ${type})\n"
       "set(GENERATOR [==[${CMAKE_GENERATOR}]==])\n"
       "set(HAS_MANY_CONFIGURATIONS ${has_many_configurations})\n"
       "set(SOURCE_ROOT [==[${CMAKE_SOURCE_DIR}]==])\n"
       "set(BUILD_ROOT [==[${CMAKE_BINARY_DIR}]==])\n"
       "set(COMPILER [==[${CMAKE_CXX_COMPILER}]==])\n"
       "set(COMPILER_ARGUMENTS [==[${CMAKE_CXX_COMPILER_ARG1}]==])\n"
       "set(COMPILER_DIRECTORY [==[${compiler_directory}]==])\n"
       "set(PLATFORM_FLAGS [==[${platform_flags}]==])\n"
       "set(SYSTEM_INCLUDE_FLAG [==[${system_include_flag}]==])\n")
endfunction()

function(_dbgviz_add_file_api_rules target arguments sources output work)
  cmake_file_api(QUERY API_VERSION 1 CODEMODEL 2)
  _dbgviz_warn_of_ide_settings("${target}")
  set(shared "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dbgviz")
  # The file API's answer has no fixed name to depend on. Each run of CMake writes this file anew, in its stead.
  _dbgviz_write_settings("${target}" "${shared}/settings.cmake")
  add_custom_command(
    OUTPUT "${output}/printers.py" "${output}/formatters.py" "${output}/visualizers.natvis"
    COMMAND "${CMAKE_COMMAND}" "-DSETTINGS=${shared}/settings.cmake" "-DCONFIGURATION=$<CONFIG>"
            "-DDBGVIZ=$<TARGET_FILE:dbgviz::dbgviz>" "-DARGUMENTS=${arguments}" "-DWORK=${work}"
            "-DVISUALIZERS=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GenerateIfChanged.cmake"
    DEPENDS ${sources} "${shared}/settings.cmake" dbgviz::dbgviz
    DEPFILE "${work}/printers.d"
    COMMENT "Checking the visualizers of ${target}"
    VERBATIM)
  # Xcode refuses a target whose sources differ between configurations, so one file stands for the outputs of all.
  add_custom_command(
    OUTPUT "${shared}/dbgviz.stamp"
    COMMAND "${CMAKE_COMMAND}" -E touch "${shared}/dbgviz.stamp"
    DEPENDS "${output}/printers.py"
    COMMENT ""
    VERBATIM)
  target_sources("${target}" PRIVATE "${shared}/dbgviz.stamp")
endfunction()
