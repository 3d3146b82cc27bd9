"""The bytes of a string, read through its view. Damage is raised."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from ..base import limits
from ..base.damage import Corrupt, CutShort, Unavailable, Unreadable
from .views import Case, choose
from .wrappers import innermost

if TYPE_CHECKING:
    from ..target.memory import Stretch
    from .types import Type


def text_of_case(type_: Type, case: Case, this: int, limit: int) -> tuple[bytes, int]:
    """The first `limit` bytes of a `text` case, and the size of the whole."""
    if case.walk is not None:
        return _walked_text(case, this, limit)
    assert case.data is not None
    assert case.size is not None
    size = case.size(this)
    if size == 0:
        return b"", 0
    data = case.data(this)
    if size > limit:
        type_.memory.read(data, 1)
        try:
            type_.memory.require(data, size)
        except Unreadable:
            raise Corrupt(f"{size} bytes, not all readable") from None
    return type_.memory.read(data, min(size, limit)), size


def _walked_text(case: Case, this: int, limit: int) -> tuple[bytes, int]:
    assert case.walk is not None
    stated = None if case.size is None else case.size(this)
    pieces = case.walk.run(this)
    kept: list[bytes] = []
    size = 0
    for piece in islice(pieces, limits.settings.steps):
        if size < limit:
            kept.append(piece[: limit - size])
        size += len(piece)
        if stated is not None and limit <= size < stated:
            return b"".join(kept), stated
    if next(pieces, None) is not None:
        raise CutShort(f"more than {limits.settings.steps} pieces", "steps")
    if stated not in (None, size):
        raise Corrupt(f"{size} bytes but a size of {stated}")
    return b"".join(kept), size


def _text_case(type_: Type, address: int) -> tuple[Type, Case, int]:
    type_, address = innermost(type_, address)
    case = choose(type_.view.text, address) if type_.view is not None else None
    if case is None:
        raise Unavailable(f"{type_.name} has no view as a string")
    return type_, case, address


def text_prefix(type_: Type, address: int, limit: int) -> tuple[bytes, int]:
    """The first `limit` bytes of a string, and the size of the whole."""
    return text_of_case(*_text_case(type_, address), limit)


def whole_text(type_: Type, address: int, leaves_long: bool = False) -> bytes | Stretch:
    type_, case, this = _text_case(type_, address)
    if leaves_long and case.data is not None and case.size is not None and 0 < case.size(this) <= limits.READ_BYTES:
        return type_.memory.read_if_small(case.data(this), case.size(this))
    data, size = text_of_case(type_, case, this, limits.READ_BYTES)
    if size != len(data):
        raise CutShort(f"a string of {size} bytes")
    return data
