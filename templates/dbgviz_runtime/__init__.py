"""Shows C++ objects in a debugger by reading raw memory as a generated catalog describes it.

docs/internals/runtime.md is the map. Loading a file runs only what registers with the debugger. The rest is imported
when a value needs it.
"""


def install_in_gdb(index: str = "", types: str = "", stored: "str | None" = None, libraries: str = "") -> None:
    """With `stored`, the text of the stored catalogs, messages that no file has are read from the program's tables."""
    from .bridges.gdb.install import install

    install(index, types, stored, libraries)


def install_in_lldb(
    debugger: object, index: str = "", types: str = "", stored: "str | None" = None, libraries: str = ""
) -> None:
    from .bridges.lldb.install import install

    install(debugger, index, types, stored, libraries)


def report_core_in_gdb(stored: str, request: str) -> None:
    from json import loads

    from .bridges.gdb.core_run import run

    install_in_gdb(stored=stored)
    run(loads(request))


def report_core_in_lldb(debugger: object, stored: str, request: str) -> None:
    from json import loads

    from .bridges.lldb.core_run import run

    install_in_lldb(debugger, stored=stored)
    run(debugger, loads(request))
