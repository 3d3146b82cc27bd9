"""The `viz` command. It is a container of subcommands, since LLDB completes nothing else."""

from __future__ import annotations

import lldb

from ...commands import SUBCOMMANDS
from .. import handshake
from .category import add_formatters
from .state import CATEGORY, registry


def register(debugger: lldb.SBDebugger) -> None:
    lines = ["command container add --overwrite --help 'Print, search and save what dbgviz shows.' viz"]
    for name in SUBCOMMANDS:
        # LLDB finds a class by its dotted name, and does not tell it which command it serves.
        globals()[f"Viz_{name}"] = type(name, (Subcommand,), {"name": name})
        lines.append(f"command script add --overwrite --class {__name__}.Viz_{name} viz {name}")
    for line in lines:
        debugger.HandleCommand(line)


class Subcommand:
    name = ""

    def __init__(self, debugger: lldb.SBDebugger, _session: object) -> None:
        pass

    def get_short_help(self) -> str:
        arguments, purpose = SUBCOMMANDS[self.name]
        return f"{arguments}: {purpose}" if arguments else purpose

    def __call__(
        self,
        debugger: lldb.SBDebugger,
        arguments: str,
        context: lldb.SBExecutionContext,
        result: lldb.SBCommandReturnObject,
    ) -> None:
        error = handshake.execute(f"{self.name} {arguments}", handshake.LLDB, debugger, context, result)
        if error is not None:
            result.SetError(error)


class LldbConsole:
    def __init__(
        self, debugger: lldb.SBDebugger, context: lldb.SBExecutionContext, result: lldb.SBCommandReturnObject
    ) -> None:
        from . import locating

        locating.focus(context.GetTarget())
        self.registry = registry
        self._evaluate = locating.evaluate
        self._interpreter = debugger.GetCommandInterpreter()
        self._context = context
        self._result = result

    def evaluate(self, expression: str) -> tuple[str, int]:
        return self._evaluate(expression, self._context.GetTarget(), self._context.GetFrame())

    def write(self, text: str) -> None:
        self._result.write(text)

    def can_encode(self, text: str) -> bool:
        return True  # LLDB writes UTF-8 in every locale.

    def check_interrupt(self) -> None:
        if self._interpreter.WasInterrupted():
            raise KeyboardInterrupt

    def forget_children(self) -> None:
        add_formatters(self._interpreter.GetDebugger().GetCategory(CATEGORY))
