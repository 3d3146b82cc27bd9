"""Frees the children that were given to LLDB.

LLDB never drops its reference to the Python object that a provider returns, so each would stay for good. It also caches
a bare pointer to the child, which must therefore live until the provider is updated or destroyed.
"""

from __future__ import annotations

import lldb

from .children import Shown

_outdated: list[lldb.SBValue] = []
_expanded: list[tuple[Shown, list[lldb.SBValue]]] = []  # The variables of one stop, with their children.


class GivenValues:
    """They are outdated once this object is dropped."""

    def __init__(self) -> None:
        self.values: list[lldb.SBValue] = []
        self._shown: list[Shown] = []  # A proxy's handle alone does not keep its node.

    def add(self, value: lldb.SBValue, shown: Shown) -> None:
        self.values.append(value)
        self._shown.append(shown)
        while _outdated:  # Freeing one outdates its own children, so this loop takes the place of a deep recursion.
            _outdated.pop().Clear()

    def __del__(self, outdated: list[lldb.SBValue] = _outdated) -> None:  # At exit, the global may be gone first.
        outdated += self.values


dereferenced = GivenValues()  # LLDB keeps a pointer to each of these even after an update.


def note_expanded(variable: Shown, given: GivenValues) -> None:
    """Has LLDB update the variables of the previous stop and their children, which outdates all below them.

    A variable's provider must refer to it, so it is never destroyed, though LLDB makes a new one at most stops.
    """
    while _expanded and _expanded[-1][0].stop != variable.stop:
        earlier, children = _expanded.pop()
        if earlier.variable is not None and earlier.stop[0] == variable.stop[0]:  # It is of the same process.
            for value in (earlier.variable, *children):
                value.GetSyntheticValue().GetError()
    _expanded.append((variable, given.values))
