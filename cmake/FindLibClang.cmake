# Finds libclang's C API and its builtin headers: LibClang_LIBRARY, LibClang_INCLUDE_DIR, and LibClang_RESOURCE_DIR,
# which holds include/stddef.h. LibClang_ROOT names an LLVM installation to use.

set(_libclang_prefixes "")
foreach(_major 19 18)
  list(APPEND _libclang_prefixes /usr/lib/llvm-${_major} /usr/lib64/llvm${_major} /usr/lib/llvm${_major}
       /usr/lib/llvm/${_major} /usr/local/llvm${_major} /opt/homebrew/opt/llvm@${_major} /usr/local/opt/llvm@${_major})
endforeach()
find_path(LibClang_INCLUDE_DIR clang-c/Index.h HINTS ${_libclang_prefixes} PATH_SUFFIXES include)

if(LibClang_INCLUDE_DIR)
  # The library and the builtin headers must be those of the release that these headers describe.
  cmake_path(GET LibClang_INCLUDE_DIR PARENT_PATH _libclang_prefix)
  find_library(LibClang_LIBRARY NAMES clang libclang HINTS "${_libclang_prefix}" PATH_SUFFIXES lib lib64)

  # The C API's own version is the same in LLVM 17 to 19. Without the C++ headers, only a folder's name tells.
  set(_libclang_version_file "${LibClang_INCLUDE_DIR}/clang/Basic/Version.inc")
  if(EXISTS "${_libclang_version_file}")
    file(STRINGS "${_libclang_version_file}" _libclang_release REGEX "^#define CLANG_VERSION_MAJOR ")
  else()
    file(GLOB _libclang_release RELATIVE "${_libclang_prefix}/lib/clang" "${_libclang_prefix}/lib/clang/*")
  endif()
  string(REGEX MATCH "[0-9]+" LibClang_VERSION "${_libclang_release}")
  find_path(LibClang_RESOURCE_DIR include/__stddef_max_align_t.h
            PATHS "${_libclang_prefix}" "${_libclang_prefix}/tools/llvm" /usr
            PATH_SUFFIXES lib/clang/${LibClang_VERSION} lib64/clang/${LibClang_VERSION}
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

  if(LibClang_VERSION GREATER_EQUAL 18)
    set(LibClang_IS_RECENT TRUE)
  else()
    # Search again next time, as a newer release may have been installed.
    unset(LibClang_INCLUDE_DIR CACHE)
    unset(LibClang_LIBRARY CACHE)
    unset(LibClang_RESOURCE_DIR CACHE)
  endif()
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(
  LibClang
  REQUIRED_VARS LibClang_LIBRARY LibClang_INCLUDE_DIR LibClang_RESOURCE_DIR LibClang_IS_RECENT
  REASON_FAILURE_MESSAGE
    "dbgviz needs libclang 18 or 19. Install it (Debian: libclang-19-dev), or pass -DLibClang_ROOT=<LLVM's folder>.")
