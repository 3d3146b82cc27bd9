"""The bytes of a string that is a tree of pieces, where a node may show only part of its children."""

from __future__ import annotations

from typing import Any, Callable, Iterator

from ...base import limits
from ...base.damage import Corrupt
from ...target.memory import Memory
from . import checked_count


def walk(memory: Memory, root: int, arguments: dict[str, Callable[..., Any]]) -> Iterator[bytes]:
    def part(node: int, skip: int, wanted: int, depth: int) -> Iterator[bytes]:
        if depth > limits.TREE_DEPTH:
            raise Corrupt(f"pieces nested more than {limits.TREE_DEPTH} deep")
        widest = limits.NODE_WIDTH if depth else limits.ROPE_WIDTH
        count = checked_count(arguments["count"](node), widest, "pieces in a node")
        if not count:
            yield from memory.pieces(arguments["bytes"](node) + skip, wanted)
            return
        skip += arguments["skip"](node)
        for i in range(count):
            child = arguments["child"](node, i)
            length = arguments["length"](child)
            taken = min(wanted, length - skip)
            if taken > 0:
                yield from part(child, skip, taken, depth + 1)
                wanted -= taken
            skip = max(0, skip - length)
        if wanted:
            raise Corrupt(f"the pieces are {wanted} bytes short")

    return part(root, 0, arguments["length"](root), 0)
