"""A node with its children on one line of bounded length, for summaries and for what a debugger will not expand."""

from __future__ import annotations

from ..base import limits
from ..base.formatting import clipped, escape_unprintable
from .nodes import Budget, Node, Notice


def one_line(node: Node, string_bytes: int = limits.LINE_STRING_BYTES) -> str:
    budget = Budget(min(string_bytes, limits.LINE_STRING_BYTES))
    return _render(node, budget, limits.LINE_DEPTH, limits.LINE_CHARACTERS)


def brief(node: Node, budget: Budget) -> str:
    """A node inside another's summary: its own summary, or its children if it has none."""
    return node.summary(budget) or _children(node, budget, 1, limits.LINE_CHARACTERS)


def _render(node: Node, budget: Budget, depth: int, room: int) -> str:
    summary = clipped(node.summary(budget))
    if not node.child_count() or (depth < limits.LINE_DEPTH and summary and node.is_summarised()):
        return summary
    children = _children(node, budget, depth, room - len(summary))
    return f"{summary} = {children}" if summary else children


def _children(node: Node, budget: Budget, depth: int, room: int) -> str:
    is_list = node.is_list()
    shown = []
    for index in range(node.child_count()):
        if depth == 0 or room <= 0 or (is_list and index == limits.LIST_ELEMENTS) or not budget.spend():
            shown.append("...")
            break
        child = node.child(index)
        # Half the room at most, so that one large child does not crowd out the rest.
        text = _render(child, budget, depth - 1, room // 2)
        shown.append(text if is_list else f"{child.name} = {text}")
        room -= len(shown[-1]) + len(", ")
    return "{" + ", ".join(shown) + "}"


def listed(container: Node, budget: Budget, separator: str, count: int | None = None) -> str:
    """The `list` format. Keyed elements are shown as `key: value`."""
    if isinstance(container, Notice):
        return container.text
    count = container.child_count() if count is None else count
    shown: list[str] = []
    while len(shown) < min(count, limits.LIST_ELEMENTS) and budget.spend():
        child = container.child(len(shown))
        shown.append((f"{brief(child.key, Budget(limits.KEY_BYTES))}: " if child.key else "") + brief(child, budget))
    if len(shown) < count:
        shown.append(f"... {count - len(shown)} more")
    return escape_unprintable(separator).join(shown)
