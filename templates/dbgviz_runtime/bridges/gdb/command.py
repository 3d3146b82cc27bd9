"""The `viz` command. GDB lets a later file's command replace an earlier one."""

from __future__ import annotations

import gdb

from ...commands import SUBCOMMANDS, description
from .. import handshake
from .state import registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...commands.field_watch import FieldWatch
    from ...commands.shell.foreign_types import DebuggerValue
    from ...commands.tracer import Breakpoints, Tracer


def register() -> None:
    Viz("")
    for name in SUBCOMMANDS:
        type(name, (Viz,), {"__doc__": description(name)})(name)


class Viz(gdb.Command):
    """Print, search and save what dbgviz shows. `viz help` lists the commands."""

    def __init__(self, subcommand: str) -> None:
        super().__init__(f"viz {subcommand}".rstrip(), gdb.COMMAND_DATA, prefix=not subcommand)
        self._subcommand = subcommand

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        error = handshake.execute(f"{self._subcommand} {argument}", handshake.GDB)
        if error is not None:
            raise gdb.GdbError(error)

    def complete(self, text: str, word: str | None) -> list[str] | int:
        if not self._subcommand:
            return [name for name in SUBCOMMANDS if name.startswith(text)]
        from ...commands.shell.completion import complete

        found = complete(GdbConsole(), self._subcommand, text)
        if found is None:
            return gdb.COMPLETE_EXPRESSION
        typed, words = found
        return [each[len(typed) - len(word or "") :] for each in words]  # GDB's word starts after any `-` or `/`.


class GdbConsole:
    def __init__(self) -> None:
        self.registry = registry

    def evaluate(self, expression: str) -> tuple[str, int]:
        from .locating import evaluate

        return evaluate(expression)

    def value_of(self, expression: str) -> DebuggerValue:
        from .foreign_values import ForeignValue
        from .locating import parse

        return ForeignValue(parse(expression))

    def core_file(self) -> str | None:
        from .program import core_file

        return core_file()

    def watch(self, watch: FieldWatch) -> list[int]:
        from .watchpoints import Watchpoints

        return Watchpoints(watch).numbers

    def is_running(self) -> bool:
        return bool(gdb.selected_inferior().pid)

    def trace(self, tracer: Tracer) -> Breakpoints:
        from .trace_points import TracePoints

        return TracePoints(tracer)

    def write(self, text: str) -> None:
        gdb.write(text)

    def can_encode(self, text: str) -> bool:
        try:
            text.encode(gdb.host_charset() if hasattr(gdb, "host_charset") else "ascii")
        except (UnicodeError, LookupError):
            return False
        return True

    def check_interrupt(self) -> None:
        """GDB raises KeyboardInterrupt by itself."""

    def forget_children(self) -> None:
        """GDB keeps none from one `print` to the next."""
