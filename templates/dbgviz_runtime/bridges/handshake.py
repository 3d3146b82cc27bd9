"""How the runtimes of different releases find each other in one debugger. Released files rely on every name here.

Each generated file brings its own runtime, a package named `dbgviz_runtime_DIGEST`, and the last one loaded owns `viz`.
It passes a line that it cannot answer to the others, which it finds in `sys.modules` under these names:

    PACKAGE.BRIDGE              BRIDGE is `gdb_bridge` or `lldb_bridge`. In LLDB, a runtime counts these to choose a
                                category and a proxy type that no other has.
    PACKAGE.BRIDGE.command      `Console(*handles)` makes a console. GDB gives no handles, and LLDB gives its debugger,
                                execution context and result.
    PACKAGE.commands.dispatch   `attempt(line, console)` runs a line on the same runtime's console. It returns the error
                                or None, and whether the next runtime should be asked too.

Those were real modules in release 0.1.0. Here they are made only to be found, so the real ones are free to move.
"""

from __future__ import annotations

import sys
from importlib import import_module

from ..commands import SUBCOMMANDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

    from ..commands.shell.session import Console

# The commands of release 0.1.0, which does not announce them.
_FIRST = ("text", "json", "save", "find", "tensor", "stats", "graph", "memory", "as", "limit", "status", "help")

GDB, LLDB = "gdb_bridge", "lldb_bridge"
RUNTIME = __name__.partition(".")[0]


def announce(bridge: str, console: Callable[..., Console], is_last_resort: bool) -> None:
    """A runtime that has only the universal file is asked after the others, whose files know more of their types."""
    module = type(sys)(RUNTIME)
    vars(module).update(Console=console, attempt=_attempt, is_last_resort=is_last_resort, commands=SUBCOMMANDS)
    sys.modules.update({f"{RUNTIME}.{name}": module for name in (bridge, f"{bridge}.command", "commands.dispatch")})


def other_runtimes(bridge: str) -> list[str]:
    """The newest is first."""
    names = (module.partition(".") for module in reversed(list(sys.modules)))
    return [top for top, _, inner in names if inner == bridge and top.startswith("dbgviz_runtime") and top != RUNTIME]


def execute(line: str, bridge: str, *handles: object) -> str | None:
    """Runs a `viz` line in this runtime, and in the others if it asks for that. Returns the error, if any."""
    first_error = None
    name = "".join(line.split()[:1])
    others = [(each, getattr(sys.modules[f"{each}.{bridge}"], "commands", _FIRST)) for each in other_runtimes(bridge)]
    runtimes = [RUNTIME, *(each for each, commands in others if name in commands)]
    for runtime in sorted(runtimes, key=lambda each: getattr(sys.modules[f"{each}.{bridge}"], "is_last_resort", False)):
        try:
            console = import_module(f"{runtime}.{bridge}.command").Console(*handles)
            error, ask_next = import_module(f"{runtime}.commands.dispatch").attempt(line, console)
        except KeyboardInterrupt:
            return "viz: interrupted"
        if not ask_next:
            return error  # type: ignore[no-any-return]
        first_error = first_error or error
    return first_error


def _attempt(line: str, console: Console) -> tuple[str | None, bool]:
    from ..commands.shell.dispatch import attempt

    return attempt(line, console)
