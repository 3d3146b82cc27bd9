"""Walks that may go deeper than Python's calls can."""

from __future__ import annotations

from types import GeneratorType
from typing import Any, Iterator, List

Nested = Iterator[Any]  # Yields results, and a generator like itself wherever that one's results belong.


def flattened(walk: Nested) -> Iterator[Any]:
    stack = [walk]
    while stack:
        for item in stack[-1]:
            if isinstance(item, GeneratorType):
                stack.append(item)
                break
            yield item
        else:
            stack.pop()


def run_nested(walk: Nested) -> None:
    """Runs a walk that yields only other walks."""
    for _ in flattened(walk):
        pass


class PendingText(List[str]):
    """What a walk has written but not yet yielded. Yielding each small part by itself would be slow."""

    def taken(self) -> str:
        text = "".join(self)
        self.clear()
        return text

    def pieces(self, walk: Nested) -> Iterator[str]:
        yield from flattened(walk)
        yield self.taken()
