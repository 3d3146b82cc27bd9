"""Shows an object from bytes that the debugger saved: an entry of its history, a watched value, or a returned one.

The bytes hold the object's numbers and has-bits, but only pointers to its strings, lists and sub-messages. Those are
read from memory as it is now, and are marked as current.
"""

from __future__ import annotations

from ..catalog.interception import intercepted
from ..catalog.types import Type
from ..target.memory import Target
from .node_factory import open_object
from .preview import Allowance, Preview, Row

_NOWHERE = 0x1000  # Where a copy without an address is taken to lie. No program has memory so low.


def show_copy(type_: Type, address: int | None, saved: bytes, allowance: Allowance, is_live: bool) -> Row:
    """The whole preview is made at once, since the bytes stand in for memory only meanwhile."""
    copy = _Copy(address or _NOWHERE, saved)
    with intercepted(type_.catalog.registry, copy.read):
        node = open_object(type_, copy.start)
        copy.has_strayed()  # Checking the object's class reads its vtable.
        root = Preview(node, allowance, copy.has_strayed).finish()
    if is_live:
        _mark(root)
    return root


def _mark(root: Row) -> None:
    current = [row for row in root.rows if row.is_current]
    is_unnamed = root.is_list() if current else root.is_current
    root.text = root.heading = f"{root.text} ({'saved, but partly current' if is_unnamed else 'saved'})".lstrip()
    for row in () if root.is_list() else current:
        row.name += " (current)"


class _Copy:
    def __init__(self, start: int, saved: bytes) -> None:
        self.start = start
        self._saved = saved
        self._has_strayed = False

    def read(self, target: Target, address: int, size: int) -> bytes | None:
        offset = address - self.start
        if 0 <= offset <= len(self._saved) - size:
            return self._saved[offset : offset + size]
        self._has_strayed = True
        return target.read(address, size)

    def has_strayed(self) -> bool:
        """Whether anything outside the copy has been read since the last call."""
        answer, self._has_strayed = self._has_strayed, False
        return answer
