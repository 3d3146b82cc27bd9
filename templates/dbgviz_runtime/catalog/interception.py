"""Sees, or answers, each read of the program's memory."""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING, Callable, Iterator

from ..target.memory import Memory, Target

if TYPE_CHECKING:
    from .registry import Registry


@contextmanager
def intercepted(registry: Registry, go_between: Callable[[Target, int, int], bytes | None]) -> Iterator[None]:
    registry.forget_memory()
    Memory.go_between = go_between
    try:
        yield
    finally:
        Memory.go_between = None


@contextmanager
def not_intercepted(memory: Memory) -> Iterator[None]:
    """For reads that are about a type, and so no part of the object at hand."""
    go_between, Memory.go_between = Memory.go_between, None
    try:
        yield
    finally:
        Memory.go_between = go_between
        if go_between is not None:
            memory.forget()


def places_read(registry: Registry, read: Callable[[], object]) -> list[tuple[int, int]]:
    """The address and size of all that a function reads."""
    places = []

    def note(target: Target, address: int, size: int) -> bytes | None:
        places.append((address, size))
        return target.read(address, size)

    with intercepted(registry, note):
        read()
    return places
