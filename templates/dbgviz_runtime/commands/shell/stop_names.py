"""The names that a trace gives an operation and its tensors when it stops, such as `$out0`."""

from __future__ import annotations

import re
from typing import Callable

from .session import CommandError

_NAME = re.compile(r"\$(?:node|in\d+|out\d+)\b")


class StopNames:
    def __init__(self) -> None:
        self._expressions: dict[str, str] = {}
        self.in_graph: dict[str, str] = {}  # These stay true when the program goes on.
        self._is_current: Callable[[], bool] = lambda: False

    def give(self, expressions: dict[str, str], is_current: Callable[[], bool]) -> None:
        self._expressions, self._is_current = expressions, is_current

    def spelt_out(self, expression: str) -> str:
        """Until a trace has stopped, such a name may be a variable of the debugger's."""
        name = _NAME.match(expression) if self._expressions else None
        if name is None:
            return expression
        if not self._is_current():
            raise CommandError(f"{name[0]} held only until the program went on")
        if name[0] not in self._expressions:
            raise CommandError(f"this stop has no {name[0]} that can be read, but only {', '.join(self._expressions)}")
        return self._expressions[name[0]] + expression[name.end() :]


stop_names = StopNames()
