# The build rules for Ninja and Makefile generators, which write compile_commands.json.
include_guard(GLOBAL)
cmake_policy(VERSION 3.20)

# The part of a path that only this target's object files have, such as CMakeFiles/app.dir/.
function(_dbgviz_object_folder target result)
  get_property(has_many_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(CMAKE_VERSION VERSION_LESS 4.2)
    set(part "CMakeFiles/${target}.dir/")
  else()
    # The folder's name may be a hash. Generators differ in how much of the path before it their commands spell.
    set(folder "$<TARGET_INTERMEDIATE_DIR:${target}>")
    if(has_many_configurations)
      set(folder "$<PATH:GET_PARENT_PATH,${folder}>")
    endif()
    set(part "$<PATH:GET_FILENAME,$<PATH:GET_PARENT_PATH,${folder}>>/$<PATH:GET_FILENAME,${folder}>/")
  endif()
  if(has_many_configurations)
    string(APPEND part "$<CONFIG>/")
  endif()
  set(${result} "${part}" PARENT_SCOPE)
endfunction()

function(_dbgviz_add_exported_rules target arguments sources output work)
  set_target_properties("${target}" PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  _dbgviz_object_folder("${target}" objects)
  set(database "${CMAKE_BINARY_DIR}/compile_commands.json")

  # Most edits of a source, and most runs of CMake, leave this outline as it is, and so regenerate nothing.
  add_custom_command(
    OUTPUT "${work}/outline.txt"
    COMMAND "${CMAKE_COMMAND}" "-DDATABASE=${database}" "-DOBJECTS=${objects}" "-DARGUMENTS=${arguments}"
            "-DOUTPUT=${work}/outline.txt" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteOutline.cmake"
    DEPENDS ${sources} "${database}"
    COMMENT "Checking the includes and flags of ${target}"
    VERBATIM)
  add_custom_command(
    OUTPUT "${output}/printers.py" "${output}/formatters.py" "${output}/visualizers.natvis"
    COMMAND dbgviz::dbgviz generate -p "${database}" --all --objects "${objects}" ${arguments} -o "${output}"
            --depfile "${work}/printers.d"
    DEPENDS "${work}/outline.txt" dbgviz::dbgviz
    DEPFILE "${work}/printers.d"
    COMMENT "Generating visualizers for ${target}"
    VERBATIM)
  target_sources("${target}" PRIVATE "${output}/printers.py")
endfunction()
