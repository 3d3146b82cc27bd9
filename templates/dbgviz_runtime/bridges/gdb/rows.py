"""Keeps each row of a variable object under its own name.

GDB/MI's `-var-update` gives a printer's children to the existing rows by position, and never renames a row. Left alone,
a field that appears or goes would put its neighbours' values under the wrong names. So rows keep their places: a new
one goes last, and one that has gone says so until nothing follows it.

GDB does not say which variable object a printer is for. But on an update it makes the new printer and at once drops the
old one, and that is when the rows are handed on.
"""

from __future__ import annotations

from collections import Counter
from typing import ClassVar, Iterable, Iterator

from ...base.damage import Damage
from ...tree.nodes import Node, Notice
from .children import is_number


class Rows:
    # Holds the newest printer's rows, for the printer that it replaces to fill. Reading any printer empties it.
    _unread: ClassVar[list[dict[str, bool]]] = []

    def __init__(self) -> None:
        self._holds_number: dict[str, bool] = {}
        self._unread[:] = [self._holds_number]

    def __del__(self) -> None:
        if self._unread:
            self._unread.pop().update(self._holds_number)

    def __bool__(self) -> bool:
        return bool(self._holds_number)

    def settle(self) -> None:
        """A printer that is dropped after this was not replaced."""
        self._unread.clear()

    def arrange(self, children: Iterable[Node]) -> Iterator[tuple[Node, str, bool]]:
        """Each row, its name, and whether it may be a number: GDB stops updating a proxy that turns into one."""
        self.settle()
        for name, node in self._in_place(_named(children)):
            holds_number = self._holds_number.get(name, True) and is_number(node)
            yield node, name, holds_number
            # GDB reads one child ahead, so a child has a row only once the next is asked for.
            self._holds_number[name] = holds_number

    def _in_place(self, children: Iterator[tuple[str, Node]]) -> Iterator[tuple[str, Node]]:
        waiting: dict[str, Node] = {}
        for name in list(self._holds_number):
            if name not in waiting:
                for found, node in children:
                    waiting[found] = node
                    if found == name:
                        break
            if waiting:
                yield name, waiting.pop(name, Notice(Damage("<not set>")))
            else:
                del self._holds_number[name]
        yield from waiting.items()
        yield from children


def _named(children: Iterable[Node]) -> Iterator[tuple[str, Node]]:
    """MI refuses to list children if two have one name, as in a multimap."""
    seen: Counter[str] = Counter()
    for node in children:
        seen[node.name] += 1
        yield node.name if seen[node.name] == 1 else f"{node.name} #{seen[node.name]}", node
