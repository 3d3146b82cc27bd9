# Zig's tools are its subcommands. CMake reads this after its own rules for mingw.
# An archive that is only updated keeps the objects of sources that have gone, and the linker may prefer those.
set(CMAKE_CXX_CREATE_STATIC_LIBRARY "<CMAKE_COMMAND> -E rm -f <TARGET>" "<CMAKE_AR> ar rcs <TARGET> <OBJECTS>")
set(CMAKE_CXX_LINK_EXECUTABLE "<CMAKE_CXX_COMPILER> <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_RC_COMPILE_OBJECT "<CMAKE_RC_COMPILER> rc /:auto-includes none /fo <OBJECT> -- <SOURCE>")
set(CMAKE_RC_OUTPUT_EXTENSION .res)
