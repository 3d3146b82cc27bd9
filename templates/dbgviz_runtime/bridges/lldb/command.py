"""The `viz` command. It is a container of subcommands, since LLDB completes nothing else."""

from __future__ import annotations

import lldb

from ...commands import SUBCOMMANDS, description
from .. import handshake
from .category import add_formatters
from .state import CATEGORY, focus, registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...commands.field_watch import FieldWatch
    from ...commands.shell.foreign_types import DebuggerValue
    from ...commands.tracer import Breakpoints, Tracer


def register(debugger: lldb.SBDebugger) -> None:
    lines = ["command container add --overwrite --help 'Print, search and save what dbgviz shows.' viz"]
    for name in SUBCOMMANDS:
        # LLDB finds a class by its dotted name, and does not tell it which command it serves.
        globals()[f"Viz_{name}"] = type(name, (Subcommand,), {"name": name})
        # A command that takes its line as it was typed can only choose among LLDB's own completers.
        kind = "disk-file" if name == "save" else "variable-path" if "EXPR" in SUBCOMMANDS[name][0] else "none"
        lines.append(f"command script add --overwrite -C {kind} --class {__name__}.Viz_{name} viz {name}")
    for line in lines:
        debugger.HandleCommand(line)


class Subcommand:
    name = ""

    def __init__(self, debugger: lldb.SBDebugger, _session: object) -> None:
        pass

    def get_short_help(self) -> str:
        return description(self.name).partition("\n")[0]

    def get_long_help(self) -> str:
        return description(self.name).partition("\n")[2]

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

        focus(context.GetTarget())
        self.registry = registry
        self._locating = locating
        self._target = context.GetTarget()
        self._frame = context.GetFrame() or self._target.GetProcess().GetSelectedThread().GetSelectedFrame()
        self._interpreter = debugger.GetCommandInterpreter()
        self._result = result

    def evaluate(self, expression: str) -> tuple[str, int]:
        return self._locating.evaluate(expression, self._target, self._frame)

    def value_of(self, expression: str) -> DebuggerValue:
        from .foreign_values import ForeignValue

        return ForeignValue(self._locating.variable(expression, self._target, self._frame))

    def core_file(self) -> str | None:
        from .program import focused

        return focused.core_file()

    def watch(self, watch: FieldWatch) -> list[int]:
        from .watchpoints import Watchpoints

        return Watchpoints(self._target, watch).numbers

    def is_running(self) -> bool:
        return bool(self._target.GetProcess().IsValid() and self._target.GetProcess().is_alive)

    def trace(self, tracer: Tracer) -> Breakpoints:
        from .trace_points import TracePoints

        return TracePoints(self._target, tracer)

    def write(self, text: str) -> None:
        self._result.write(text)

    def can_encode(self, text: str) -> bool:
        return True  # LLDB writes UTF-8 in every locale.

    def check_interrupt(self) -> None:
        if self._interpreter.WasInterrupted():
            raise KeyboardInterrupt

    def forget_children(self) -> None:
        add_formatters(self._interpreter.GetDebugger().GetCategory(CATEGORY))
