"""The watchpoints of `viz watch`."""

from __future__ import annotations

import lldb

from ...commands.field_watch import FieldWatch, Word
from ...commands.shell.session import CommandError
from .callbacks import adding_callbacks
from .state import focus

_owners: dict[tuple[int, int], Watchpoints] = {}  # By the process and the watchpoint's number.


def on_hit(frame: lldb.SBFrame, point: lldb.SBWatchpoint, session: dict[str, object]) -> bool:
    """LLDB finds this by its dotted name, and stops if it returns True."""
    owner = _owners.get((frame.GetThread().GetProcess().GetUniqueID(), point.GetID()))
    with adding_callbacks(session):
        return owner is not None and owner.should_stop()


class Watchpoints:
    """Once the user has deleted one, the others stop nothing."""

    def __init__(self, target: lldb.SBTarget, watch: FieldWatch) -> None:
        self._target = target
        self._watch = watch
        self._numbers: dict[Word, int] = {}
        problem = self._arm()
        if problem:
            for number in self.numbers:
                target.DeleteWatchpoint(number)
            raise CommandError(problem)

    @property
    def numbers(self) -> list[int]:
        return list(self._numbers.values())

    def should_stop(self) -> bool:
        if not all(self._target.FindWatchpointByID(number).IsValid() for number in self.numbers):
            return False
        focus(self._target)
        news = self._watch.news()
        if news is not None:
            output = self._target.GetDebugger().GetOutputFile()
            output.Write(f"\n{news}{self._arm()}".encode())
            output.Flush()
        return news is not None

    def _arm(self) -> str:
        """Returns the problem, if there is one."""
        for word in [word for word in self._numbers if word not in self._watch.words]:
            self._target.DeleteWatchpoint(self._numbers.pop(word))
        for word in (word for word in self._watch.words if word not in self._numbers):
            error = lldb.SBError()
            point = self._target.WatchAddress(word.address, word.size, word.on_access, True, error)
            if not point.IsValid():
                return f"LLDB cannot set the watchpoint: {error.GetCString()}"
            self._numbers[word] = point.GetID()
            _owners[self._target.GetProcess().GetUniqueID(), point.GetID()] = self
            self._target.GetDebugger().HandleCommand(f"watchpoint command add -F {__name__}.on_hit {point.GetID()}")
        return ""
