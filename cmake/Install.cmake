# A wheel holds the Python module, and pip writes its `dbgviz` command. Either way the command is in bin/ and the CMake
# package in share/, where find_package looks for every bin/ on PATH. A portable folder has the command at its top.
include(CMakePackageConfigHelpers)

if(SKBUILD)
  install(TARGETS dbgviz_python DESTINATION dbgviz)
  set(package_folder "${SKBUILD_DATA_DIR}/share/cmake/dbgviz")
elseif(DBGVIZ_PORTABLE)
  # The library is the DLL itself, or its import library in LLVM's lib/.
  cmake_path(GET LibClang_LIBRARY PARENT_PATH library_folder)
  find_file(LibClang_DLL libclang.dll PATHS "${library_folder}" "${library_folder}/../bin" REQUIRED NO_DEFAULT_PATH
                                      NO_CMAKE_FIND_ROOT_PATH)
  install(TARGETS dbgviz DESTINATION .)
  install(FILES "${LibClang_DLL}" DESTINATION .)
  install(DIRECTORY "${LibClang_RESOURCE_DIR}/include" DESTINATION clang)
  set(package_folder share/cmake/dbgviz)
else()
  install(TARGETS dbgviz DESTINATION bin)
  set(package_folder share/cmake/dbgviz)
endif()

write_basic_package_version_file(dbgvizConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY cmake/package/ DESTINATION "${package_folder}")
install(FILES "${PROJECT_BINARY_DIR}/dbgvizConfigVersion.cmake" DESTINATION "${package_folder}")
