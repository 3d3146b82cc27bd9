# In a wheel the program lies inside the Python package, and pip writes a `dbgviz` command that starts it. Either way the
# command is in bin/ and the CMake package in share/, where find_package looks for every bin/ on PATH. A portable folder
# has the command at its top.
include(CMakePackageConfigHelpers)

set(program_folder bin)
set(package_folder share/cmake/dbgviz)
if(SKBUILD)
  set(program_folder dbgviz/native)
  set(package_folder "${SKBUILD_DATA_DIR}/${package_folder}")
elseif(DBGVIZ_PORTABLE)
  set(program_folder .)
endif()
install(TARGETS dbgviz DESTINATION "${program_folder}")

if(DBGVIZ_PORTABLE)
  install(DIRECTORY "${LibClang_RESOURCE_DIR}/include" DESTINATION "${program_folder}/clang")
  if(WIN32)
    # The library is the DLL itself, or its import library in LLVM's lib/.
    cmake_path(GET LibClang_LIBRARY PARENT_PATH library_folder)
    find_file(LibClang_DLL libclang.dll PATHS "${library_folder}" "${library_folder}/../bin" REQUIRED NO_DEFAULT_PATH
                                        NO_CMAKE_FIND_ROOT_PATH)
    install(FILES "${LibClang_DLL}" DESTINATION "${program_folder}")
  else()
    install(DIRECTORY "${DBGVIZ_CARRIED_FILES}/" DESTINATION "${program_folder}")
    # Unlike a RUNPATH, an RPATH holds for what libclang loads too, and comes before LD_LIBRARY_PATH.
    set_target_properties(dbgviz PROPERTIES INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH OFF)
    target_link_options(dbgviz PRIVATE -Wl,--disable-new-dtags)
  endif()
endif()

write_basic_package_version_file(dbgvizConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY cmake/package/ DESTINATION "${package_folder}")
install(FILES "${PROJECT_BINARY_DIR}/dbgvizConfigVersion.cmake" DESTINATION "${package_folder}")
