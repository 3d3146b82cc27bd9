# Finds libclang's C API and its builtin headers: LibClang_LIBRARY, LibClang_INCLUDE_DIR, and LibClang_RESOURCE_DIR,
# which holds include/stddef.h. LibClang_ROOT names an LLVM installation to use.

# An active conda environment comes first, and then the system's releases from the newest down.
set(_libclang_prefixes $ENV{CONDA_PREFIX})
foreach(_start /usr/lib/llvm- /usr/lib64/llvm /usr/lib/llvm /usr/lib/llvm/ /usr/local/llvm /opt/homebrew/opt/llvm@
               /usr/local/opt/llvm@)
  file(GLOB _libclang_found "${_start}[0-9][0-9]")
  list(SORT _libclang_found ORDER DESCENDING)
  list(FILTER _libclang_found EXCLUDE REGEX "1[0-7]$")
  list(APPEND _libclang_prefixes ${_libclang_found})
endforeach()
list(APPEND _libclang_prefixes /opt/homebrew/opt/llvm /usr/local/opt/llvm)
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

string(JOIN "\n" _libclang_remedy
  "dbgviz needs libclang 18 or newer, with its headers. Install it:"
  "  Debian, Ubuntu  apt-get install libclang-19-dev"
  "  Fedora          dnf install clang-devel"
  "  conda-forge     conda install clangdev"
  "  Homebrew        brew install llvm"
  "If it is installed elsewhere, pass -DLibClang_ROOT=FOLDER to cmake, or -C cmake.define.LibClang_ROOT=FOLDER to pip."
  "The manylinux wheel of dbgviz needs none, because it carries its own.")
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(
  LibClang
  REQUIRED_VARS LibClang_LIBRARY LibClang_INCLUDE_DIR LibClang_RESOURCE_DIR LibClang_IS_RECENT
  REASON_FAILURE_MESSAGE "${_libclang_remedy}")
