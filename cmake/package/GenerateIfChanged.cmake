# Brings a target's visualizers up to date, for the generators that export no compile commands. This is one step, since
# MSBuild runs whatever follows a step that it runs, even if that step leaves its output alone.
# Usage: cmake -DSETTINGS=<settings.cmake> -DCONFIGURATION=<name> -DDBGVIZ=<program> -DARGUMENTS=<dbgviz's>
#              -DWORK=<folder> -DVISUALIZERS=<folder> -P GenerateIfChanged.cmake
cmake_policy(VERSION 3.20)

set(DATABASE "${WORK}/compile_commands.json")
set(depfile "${WORK}/printers.d")
set(outputs "${VISUALIZERS}/printers.py" "${VISUALIZERS}/formatters.py" "${VISUALIZERS}/visualizers.natvis")

function(write_outline)
  set(OUTPUT "${WORK}/outline.txt")
  set(OBJECTS "")
  # MSBuild names the folders of Microsoft's headers in this variable, and dbgviz reads it too.
  list(APPEND ARGUMENTS "$ENV{INCLUDE}")
  include("${CMAKE_CURRENT_LIST_DIR}/WriteOutline.cmake")
endfunction()

function(check_outputs is_current)
  set(${is_current} FALSE PARENT_SCOPE)
  foreach(file IN LISTS outputs depfile)
    if(NOT EXISTS "${file}")
      return()
    endif()
  endforeach()
  # Each dependency has an empty rule of its own.
  file(STRINGS "${depfile}" rules REGEX ":$" ENCODING UTF-8)
  foreach(rule IN LISTS rules ITEMS "${WORK}/outline.txt:" "${DBGVIZ}:")
    string(REGEX REPLACE ":$" "" file "${rule}")
    string(REGEX REPLACE "\\\\([ #])" "\\1" file "${file}")
    string(REPLACE "$$" "$" file "${file}")
    if("${file}" IS_NEWER_THAN "${VISUALIZERS}/printers.py")
      return()
    endif()
  endforeach()
  set(${is_current} TRUE PARENT_SCOPE)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/WriteDatabase.cmake")
write_outline()
check_outputs(is_current)
if(NOT is_current)
  message(STATUS "Generating visualizers for ${TARGET_NAME}")
  execute_process(COMMAND "${DBGVIZ}" generate -p "${DATABASE}" --all ${ARGUMENTS} -o "${VISUALIZERS}"
                          --depfile "${depfile}" RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "dbgviz failed for ${TARGET_NAME}: ${status}")
  endif()
endif()
# A build tool runs a step again for as long as an output is older than an input.
file(TOUCH_NOCREATE ${outputs})
