set(fuzzers declaration descriptor expression view_file)

if(NOT DBGVIZ_SANITIZE)
  # Never built: it gives clang-tidy their compile commands.
  list(TRANSFORM fuzzers APPEND _fuzzer.cc)
  add_library(fuzzer_sources OBJECT EXCLUDE_FROM_ALL entry.cc ${fuzzers})
  target_link_libraries(fuzzer_sources PRIVATE dbgviz_core)
  return()
endif()

# Only what is fuzzed is worth optimising and tracing.
set(generator "${PROJECT_SOURCE_DIR}/generator")
file(GLOB parsers CONFIGURE_DEPENDS "${generator}/views/*.cc")
set_source_files_properties(
  ${parsers} "${generator}/schema/declaration.cc" "${generator}/schema/descriptor.cc"
  "${generator}/schema/wire_message.cc" "${generator}/support/text.cc"
  TARGET_DIRECTORY dbgviz_core
  PROPERTIES COMPILE_OPTIONS "-O1;-fsanitize=fuzzer-no-link" SKIP_PRECOMPILE_HEADERS ON)

add_library(fuzzer_entry OBJECT entry.cc)
target_link_libraries(fuzzer_entry PUBLIC dbgviz_core)
target_link_options(fuzzer_entry INTERFACE -fsanitize=fuzzer)
foreach(name IN LISTS fuzzers)
  add_executable(${name}_fuzzer ${name}_fuzzer.cc)
  target_link_libraries(${name}_fuzzer PRIVATE fuzzer_entry)
endforeach()
