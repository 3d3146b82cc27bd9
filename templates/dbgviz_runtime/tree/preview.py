"""Chooses what the debugger prints of a value. It has one budget for the whole, and spends it breadth first."""

from __future__ import annotations

import math
from collections import deque
from typing import Callable, NamedTuple

from ..base import limits
from ..base.damage import Damage
from ..catalog.messages import ANY
from .nodes import Budget, Gap, Node, Notice, String
from .paging import shown_child
from .records import Record

_ROW_BYTES = 6  # For the punctuation around a name and a value.
_DEEPEST_INDENT = 20


class Allowance(NamedTuple):
    room: float  # In bytes.
    elements: float  # Of one list.
    string_bytes: int
    has_long_strings: bool = False  # The user asked for those, so they are not cut further to fit the room.


def room_for(raised_limit: float) -> float:
    """`raised_limit` is the number of elements or levels that the user has asked for, or 0 if those are as usual."""
    return max(limits.settings.print_bytes, raised_limit * limits.BYTES_PER_ELEMENT)


def one_line(node: Node, string_bytes: int) -> str:
    """What follows a pointer's address."""
    text = node.summary(Budget(min(string_bytes, limits.DEFAULT_STRING_BYTES)))
    return text if len(text) <= limits.POINTER_CHARACTERS else text[: limits.POINTER_CHARACTERS] + "..."


class Row(Node):
    """A node with the children that were chosen for it. It reads no more memory."""

    def __init__(self, node: Node, text: str, parent: Row | None) -> None:
        self.name, self.key, self.text = node.name, node.key, text
        self.node = self.source = node  # The children come from `source`.
        self.above = parent
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.rows: list[Row] = []
        self.left = node.child_count()  # The children that have no row.
        self.is_brief = False  # Its text stands for its children.
        self.is_current = False  # In a saved copy, it rests on memory that was not saved.
        self.has_positions = node.is_list()
        self.heading = "" if node.is_summary_implied(text) else text

    def summary(self, budget: Budget) -> str:
        return f"{self.text} {{...}}".lstrip() if self.left and not self.rows else self.text

    def child_count(self) -> int:
        return len(self.rows) + bool(self.rows and self.left)

    def child(self, index: int) -> Node:
        return Gap(self.left) if index == len(self.rows) and self.left else self.rows[index]

    def child_index(self, name: str) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row.node.name == name), None)

    def is_list(self) -> bool:
        return self.has_positions

    def abbreviate(self, text: str) -> None:
        self.text = self.heading = text
        self.left, self.is_brief = 0, True

    def has_own_children(self) -> bool:
        """Whether its rows are just its node's children, all of them."""
        is_abridged = any(isinstance(row.node, Gap) for row in self.rows)
        return self.source is self.node and not (self.left or is_abridged or self.is_brief)

    def is_whole(self) -> bool:
        pending = [self]
        while pending:
            row = pending.pop()
            if not row.has_own_children():
                return False
            pending += row.rows
        return True


class Preview:
    """`root` has its top rows at once, unless there is no room at all. `finish` adds the rest."""

    def __init__(self, node: Node, allowance: Allowance, has_strayed: Callable[[], bool] = bool) -> None:
        self.spent = 0
        self._allowance = allowance
        self._has_strayed = has_strayed
        self._waiting: deque[Row] = deque()
        self.root = self._row(node, None)
        if self._waiting and allowance.room > 0:
            self._take_turn(self._waiting.popleft())

    def finish(self) -> Row:
        while self._waiting and self.spent < self._allowance.room:
            self._take_turn(self._waiting.popleft())
        self._waiting.clear()
        return self.root

    def _take_turn(self, row: Row) -> None:
        abridged = row.source.abridged(max(self._allowance.elements, limits.PRINTED_ELEMENTS))
        if abridged is not None:
            row.rows, row.left = [self._row(child, row) for child in abridged], 0
            return
        elements, taken = row.source.elements(), 0.0
        while row.left and len(row.rows) < self._allowance.elements:
            is_element = len(row.rows) in elements
            is_owed = row.above is None and not is_element
            if not is_owed and (self.spent >= self._allowance.room or (is_element and taken >= 1)):
                self._waiting.append(row)
                return
            child = self._row(shown_child(row.source, len(row.rows)), row, is_element)
            row.rows.append(child)
            row.left -= 1
            is_long = child.left or len(child.text) > limits.SHORT_TEXT
            taken += is_element / (limits.LIST_TURN if is_long else limits.NUMBERS_TURN)

    def _row(self, node: Node, parent: Row | None, is_element: bool = False) -> Row:
        owner = None if parent is None else parent.source.pointee()
        if isinstance(owner, Record) and owner.is_storage(node):
            row = Row(node, "", parent)
            row.abbreviate(_size_of(node))
        else:
            row = Row(node, self._text(node, parent), parent)
            if row.left and _is_told_by_summary(row, is_element):
                row.abbreviate(row.text)
            elif row.left:
                _open_any(row)
                self._waiting.append(row)
        if self._has_strayed():
            top = row
            while top.depth > 1 and top.above is not None:
                top = top.above
            top.is_current = True
        size = len((row.name + row.text).encode("utf-8", "replace"))
        if self._allowance.has_long_strings:
            size = min(size, limits.DEFAULT_STRING_BYTES)
        self.spent += size + _ROW_BYTES + 2 * min(row.depth, _DEEPEST_INDENT)
        return row

    def _text(self, node: Node, parent: Row | None) -> str:
        room, _, string_bytes, has_long_strings = self._allowance
        if has_long_strings or math.isinf(room):
            return node.summary(Budget(string_bytes))
        if parent is not None:
            string_bytes = min(string_bytes, max(int(room - self.spent) // 4, limits.SHORTEST_STRING))
        text = node.summary(Budget(string_bytes))
        longest = max(int(room - self.spent) // 2, limits.DEFAULT_STRING_BYTES)
        return text if len(text) <= longest or isinstance(node, (String, Notice)) else text[:longest] + "..."


def _size_of(storage: Node) -> str:
    """A tensor's raw data, which its `values` show better."""
    return f"<{_bytes_in(storage)} bytes>" if isinstance(storage, String) else f"<{storage.child_count()} entries>"


def _bytes_in(node: Node | None) -> int:
    try:
        return (node.prefix(0)[1] or 0) if isinstance(node, String) else 0
    except Damage:
        return 0


def _is_told_by_summary(row: Row, is_element: bool) -> bool:
    node = row.node.pointee()
    if not row.heading or not node.is_summarised():
        return False
    if node.message is not None and node.message.name.startswith("google.protobuf."):
        # A Struct's summary lists only its first entries, so one that is asked for by itself shows them all.
        is_scalar = all(field.label == "single" and not field.is_single_message for field in node.message.fields)
        return (is_scalar or row.above is not None) and node.child_index("[unknown]") is None
    return is_element


def _open_any(row: Row) -> None:
    """An Any's summary names its payload, so the payload's fields can follow at once."""
    node = row.node.pointee()
    if node.message is None or node.message.name != ANY or node.child_index("[unknown]") is not None:
        return
    from .parsed_nodes import PAYLOAD

    size = _bytes_in(node.child_named("value"))
    if size > limits.PAYLOAD_BYTES:
        row.abbreviate(f"{row.text} <{size} bytes>")
        return
    payload = node.child_named(PAYLOAD)
    if payload is not None and not isinstance(payload, Notice):
        row.source, row.left = payload, payload.child_count()


class SharedRoom:
    """The debugger asks about each of our values in a container or a frame alone. They still share one budget."""

    def __init__(self) -> None:
        self._spent = 0

    def refill(self) -> None:
        self._spent = 0

    def share(self, room: float, least: int) -> float:
        return max(min(room, (limits.SHARED_ROOMS * room - self._spent) / 2), min(least, room))

    def spend(self, preview: Preview) -> None:
        self._spent += preview.spent
