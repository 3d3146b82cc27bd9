# Cross-compiles for 64-bit Windows, with the clang, mingw-w64 and libc++ that Zig bundles. ZIG names that program.
# GCC's mingw will not do: its std::filesystem garbles paths that are not ASCII, and those on a network share.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG)

# Zig compiles its libraries anew for each level of optimisation, which takes minutes, so even CMake's trials have one.
set(CMAKE_CXX_COMPILER "${ZIG}" c++ -target x86_64-windows-gnu -O1)
# Zig has a cache of its own.
set(CMAKE_CXX_COMPILER_LAUNCHER "")
# It would add debug info to everything, and a sanitizer to what is not optimised.
add_compile_options(-g0 -fno-sanitize=undefined)

set(CMAKE_AR "${ZIG}" CACHE FILEPATH "")
set(CMAKE_RC_COMPILER "${ZIG}")
set(CMAKE_USER_MAKE_RULES_OVERRIDE "${CMAKE_CURRENT_LIST_DIR}/ZigRules.cmake")

# What is installed on this machine is for Linux.
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
