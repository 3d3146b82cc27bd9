"""Any node as an indented tree."""

from __future__ import annotations

from contextlib import suppress
from typing import Iterator

from ..base import limits
from ..base.damage import CutShort, Damage
from ..base.nesting import Nested, flattened
from .nodes import Budget, Node, String


def outline(node: Node, string_bytes: int, most_children: int) -> Iterator[str]:
    remaining = limits.settings.objects

    def lines(node: Node, indent: str, label: str) -> Nested:
        nonlocal remaining
        summary, count = node.summary(Budget(string_bytes)), node.child_count()
        if not count:
            yield f"{indent}{label}{summary}{_limit_reached(node, string_bytes)}"
            return
        yield f"{indent}{label}{summary} = {{" if summary else f"{indent}{label}{{"
        for index in range(count):
            if remaining <= 0 or index == most_children:
                cut = (
                    f" {CutShort(f'more than {limits.settings.objects} objects', 'objects')}" if remaining <= 0 else ""
                )
                yield f"{indent}  ... {count - index} more{cut}"
                break
            remaining -= 1
            child = node.child(index)
            yield lines(child, indent + "  ", f"{child.name} = ")
        yield f"{indent}}}"

    return flattened(lines(node, "", ""))


def _limit_reached(node: Node, string_bytes: int) -> str:
    if isinstance(node, String) and string_bytes == limits.settings.string_bytes:
        with suppress(Damage):
            if (node.prefix(0)[1] or 0) > string_bytes:
                return f" {CutShort(f'more than {string_bytes} bytes', 'string-bytes')}"
    return ""
