"""Groups the far elements of a long list into ranges, for front ends that fetch every child of what they expand."""

from __future__ import annotations

from ..base import limits
from ..base.damage import CutShort
from .nodes import Budget, Node, Notice


class Paged:
    """A node's children as rows: the first `flat` elements, then ranges that keep their names as the list grows."""

    def __init__(self, node: Node, flat: int = limits.PAGE_ROWS) -> None:
        self._node = node
        self.count = node.child_count()
        self._elements = node.pointee().elements() if self.count > flat else range(0)
        self._spans: list[range] = []
        start = -(-flat // limits.PAGE_ROWS) * limits.PAGE_ROWS
        self._first_range = self._elements.start + start
        while start < len(self._elements):
            size = limits.PAGE_ROWS
            while start % (size * limits.PAGE_ROWS) == 0:
                size *= limits.PAGE_ROWS
            self._spans.append(range(start, start + size))
            start += size
        self._hidden = self._elements.stop - self._first_range - len(self._spans) if self._spans else 0
        self.count -= self._hidden

    def row(self, index: int) -> Node:
        if isinstance(self._node, Range):
            return self._node.child(index)
        position = index - self._first_range
        if 0 <= position < len(self._spans):
            return Range(self._node, self._elements, self._spans[position])
        return shown_child(self._node, index if position < 0 else index + self._hidden)

    def row_of(self, child: int) -> int | None:
        """None for a child that is inside a range."""
        if not self._spans or child < self._first_range:
            return child
        return None if child in self._elements else child - self._hidden


class Range(Node):
    """Its name is all the positions that it could hold, and its summary those that it does."""

    def __init__(self, owner: Node, elements: range, span: range) -> None:
        self.name = _label(span)
        self._owner = owner
        self._elements = elements
        self._held = range(span.start, min(span.stop, len(elements)))
        self._step = len(span) // limits.PAGE_ROWS

    def summary(self, budget: Budget) -> str:
        return _label(self._held)

    def child_count(self) -> int:
        return len(self._held[:: self._step])

    def child(self, index: int) -> Node:
        start = self._held[index * self._step]
        if self._step == 1:
            return shown_child(self._owner, self._elements[start])
        return Range(self._owner, self._elements, range(start, start + self._step))

    def is_list(self) -> bool:
        return self._owner.is_list()


def _label(span: range) -> str:
    return f"[{span[0]}..{span[-1]}]"


def shown_child(node: Node, index: int) -> Node:
    """A child for a debugger that expands all it is given, which must come to an end whatever the memory holds."""
    child = node.child(index)
    ancestors = child.pointee().ancestors()
    if not ancestors:
        return child
    root = ancestors[-1]
    root.expansions += 1
    if root.expansions <= limits.settings.objects:
        return child
    notice = Notice(CutShort(f"more than {limits.settings.objects} objects in one value", "objects"))
    notice.name = child.name
    return notice
