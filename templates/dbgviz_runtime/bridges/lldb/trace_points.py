"""The breakpoints of `viz trace`. LLDB has no hidden ones, and does not tell a script that the program has ended."""

from __future__ import annotations

from typing import Callable

import lldb

from ...commands.tracer import Tracer
from .callbacks import adding_callbacks
from .state import focus

_NAME = "viz_trace"
# By the debugger and the breakpoint's number.
_actions: dict[tuple[int, int], Callable[[lldb.SBFrame], bool]] = {}


def on_hit(frame: lldb.SBFrame, location: lldb.SBBreakpointLocation, session: dict[str, object]) -> bool:
    """LLDB finds this by its dotted name, and stops if it returns True."""
    target = frame.GetThread().GetProcess().GetTarget()
    action = _actions.get((target.GetDebugger().GetID(), location.GetBreakpoint().GetID()))
    focus(target)
    with adding_callbacks(session):
        return action is not None and action(frame)


class TracePoints:
    def __init__(self, target: lldb.SBTarget, tracer: Tracer) -> None:
        self._target, self._tracer = target, tracer
        self._added: list[int] = []
        self._process = 0
        main = target.BreakpointCreateByName("main", lldb.eFunctionNameTypeFull, *_only_executable(target))
        self._at_main = [self._adopted(main, lambda _: tracer.at_main())]
        self.can_wait = bool(main.GetNumLocations())

    def add(self, address: int) -> None:
        self._process = self._target.GetProcess().GetUniqueID()

        def hit(frame: lldb.SBFrame) -> bool:
            is_current = self._process == self._target.GetProcess().GetUniqueID()
            return is_current and self._tracer.hit(address, lambda name: frame.FindRegister(name).GetValueAsUnsigned())

        self._added.append(self._adopted(self._target.BreakpointCreateByAddress(address), hit))

    def clear(self) -> None:
        self._delete(self._added)

    def close(self) -> None:
        self._delete(self._added)
        self._delete(self._at_main)

    def moment(self) -> object:
        process = self._target.GetProcess()
        return process.GetUniqueID(), process.GetStopID(), process.is_alive

    def write(self, text: str) -> None:
        output = self._target.GetDebugger().GetOutputFile()
        output.Write(text.encode())
        output.Flush()

    def _adopted(self, point: lldb.SBBreakpoint, action: Callable[[lldb.SBFrame], bool]) -> int:
        point.AddName(_NAME)
        point.SetScriptCallbackFunction(f"{__name__}.on_hit")
        _actions[self._target.GetDebugger().GetID(), point.GetID()] = action
        return int(point.GetID())

    def _delete(self, numbers: list[int]) -> None:
        while numbers:
            del _actions[self._target.GetDebugger().GetID(), numbers[-1]]
            self._target.BreakpointDelete(numbers.pop())


def _only_executable(target: lldb.SBTarget) -> tuple[lldb.SBFileSpecList, lldb.SBFileSpecList]:
    modules = lldb.SBFileSpecList()
    modules.Append(target.GetExecutable())
    return modules, lldb.SBFileSpecList()
