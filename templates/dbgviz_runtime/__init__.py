"""Shows C++ objects in a debugger by reading raw memory as a generated catalog describes it (docs/internals/catalog.md).

Loading a file runs this module, `library` and one bridge's `__init__`. The rest is imported when a value needs it.
"""


def install_in_gdb(index: str, types: str) -> None:
    from .gdb_bridge import install

    install(index, types)


def install_in_lldb(debugger: object, index: str, types: str) -> None:
    from .lldb_bridge import install

    install(debugger, index, types)
