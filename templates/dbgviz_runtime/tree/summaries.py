"""Nodes inside a summary, which is one line of bounded length."""

from __future__ import annotations

from ..base import limits
from ..base.formatting import clipped, escape_unprintable
from .nodes import Budget, Node, Notice


def brief(node: Node, budget: Budget) -> str:
    """A node inside another's summary: its own summary, or its children if it has none."""
    return node.summary(budget) or _children(node, budget)


def in_full(node: Node, budget: Budget) -> str:
    """As `brief`, but a message shows its fields in place of its name."""
    return _children(node, budget) if node.message is not None and not node.is_summarised() else brief(node, budget)


def _children(node: Node, budget: Budget) -> str:
    is_list, room = node.is_list(), limits.LINE_CHARACTERS
    shown = []
    for index in range(node.child_count()):
        if room <= 0 or (is_list and index == limits.LIST_ELEMENTS) or not budget.spend():
            shown.append("...")
            break
        child = node.child(index)
        text = clipped(child.summary(budget))
        if child.child_count() and not (text and child.is_summarised()):
            text = f"{text} = {{...}}" if text else "{...}"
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
