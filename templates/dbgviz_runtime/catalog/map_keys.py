"""The elements of a map by their keys. A key is a number or a string's bytes. Damage is raised."""

from __future__ import annotations

import struct
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Callable, Iterator

from ..base import limits
from ..base.damage import Unavailable
from .child_groups import Chain, Cursor, Elements
from .elements import element_groups

if TYPE_CHECKING:
    from .types import Type

_HINT = struct.Struct("2q")  # The hash of a key, and its bucket.


def keyed_elements(type_: Type, address: int) -> Iterator[tuple[Any, Type, int]]:
    """The key, type and address of each element. Those of one key are in storage order."""
    for group, this in _keyed_groups(type_, address):
        key_at, element = _key_reader(group), group.element
        for cursor in group.cursors_in_any_order(this):
            yield key_at(*cursor), element.type, element.code(*cursor)


def element_with_key(type_: Type, address: int, key: int | bytes) -> tuple[Type, int] | None:
    """Its type and address. Reflection may leave a key twice, and then the last one counts."""
    for group, this in reversed(_keyed_groups(type_, address)):
        found = cursors_with_key(group, this, key)
        if found:
            return group.element.type, group.element.code(*found[-1])
    return None


def cursors_with_key(group: Elements, this: int, key: int | bytes) -> list[Cursor]:
    key_at = _key_reader(group)
    if not (isinstance(group, Chain) and group.is_large(this)):
        return [cursor for cursor in group.cursors(this) if key_at(*cursor) == key]

    def hinted() -> list[Cursor]:
        cursors = (each for i in _hinted_buckets(hints, key) for each in group.cursors_of_bucket(this, i))
        return [cursor for cursor in cursors if key_at(*cursor) == key]

    # Hints only say where to look, so stale ones cost time and never give a wrong answer.
    hints = _hints_of(group, this)
    found = hinted()
    if found:
        return found
    hints.clear()
    for cursor in group.cursors_in_any_order(this):
        hints += _HINT.pack(hash(key_at(*cursor)), cursor[1])
    return hinted()


@lru_cache(maxsize=limits.INDEXED_MAPS)
def _hints_of(_group: Chain, _this: int) -> bytearray:
    return bytearray()


def _hinted_buckets(hints: bytearray, key: int | bytes) -> Iterator[int]:
    wanted, at = struct.pack("q", hash(key)), -1
    while (at := hints.find(wanted, at + 1)) >= 0:
        if at % _HINT.size == 0:
            yield _HINT.unpack_from(hints, at)[1]


def _keyed_groups(type_: Type, address: int) -> list[tuple[Elements, int]]:
    groups = element_groups(type_, address)
    if any(group.key is None or not group.element.in_memory for group, _ in groups):
        raise Unavailable(f"{type_.name} has no view as a map")
    return groups


def _key_reader(group: Elements) -> Callable[..., Any]:
    key = group.key
    assert key is not None
    if not key.in_memory:
        return key.code
    read, locate = key.type.read if key.type.is_scalar else key.type.read_text, key.code
    return lambda this, i, node: read(locate(this, i, node))
