"""The `viz` command. GDB lets a later file's command replace an earlier one."""

from __future__ import annotations

import gdb

from .. import handshake
from .state import registry


class Viz(gdb.Command):
    """Print, search and save what dbgviz shows. `viz help` lists the commands."""

    def __init__(self) -> None:
        super().__init__("viz", gdb.COMMAND_DATA)

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        error = handshake.execute(argument, handshake.GDB)
        if error is not None:
            raise gdb.GdbError(error)

    def complete(self, text: str, word: str | None) -> list[str] | int:
        from ...commands import SUBCOMMANDS

        name, space, rest = text.lstrip().partition(" ")
        if space and name != "help":
            return gdb.COMPLETE_EXPRESSION
        return [known for known in SUBCOMMANDS if known.startswith(rest if space else name)]


class GdbConsole:
    def __init__(self) -> None:
        self.registry = registry

    def evaluate(self, expression: str) -> tuple[str, int]:
        from .locating import evaluate

        return evaluate(expression)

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
