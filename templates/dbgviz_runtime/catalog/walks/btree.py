"""The elements of a B-tree, in order."""

from __future__ import annotations

from typing import Any, Callable, Iterator

from ...base import limits
from ...base.damage import Corrupt
from ...target.memory import Memory
from . import checked_count, visit


def walk(memory: Memory, root: int, arguments: dict[str, Callable[..., Any]]) -> Iterator[tuple[int, int]]:
    seen: set[int] = set()

    def descend(node: int, depth: int) -> Iterator[tuple[int, int]]:
        visit(node, seen)
        if depth > limits.TREE_DEPTH:
            raise Corrupt(f"a tree more than {limits.TREE_DEPTH} deep")
        count = checked_count(arguments["count"](node), limits.NODE_WIDTH, "elements in a node")
        is_leaf = arguments["leaf"](node)
        for i in range(count + 1):
            if not is_leaf:
                yield from descend(arguments["child"](node, i), depth + 1)
            if i < count:
                yield node, i

    return descend(root, 0) if root else iter(())
