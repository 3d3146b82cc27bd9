"""A module's symbols, in any format. A table is searched as bytes, which is far quicker than parsing it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator, NamedTuple, Protocol

if TYPE_CHECKING:
    import mmap


class Symbol(NamedTuple):
    address: int
    size: int  # 0 where the format does not tell.


class Symbols(Protocol):
    """All of a module's, if the file that has them is at hand. Otherwise those that it exports, which are in memory."""

    def find(self, name: str, is_prefix: bool) -> Symbol | None: ...

    def has_text(self, text: bytes) -> bool:
        """Whether it is part of the name of a symbol in the file."""


def searched_text(name: str, is_prefix: bool) -> bytes:
    return name.encode() + (b"" if is_prefix else b"\0")


def occurrences(data: bytes | mmap.mmap, wanted: bytes, part: range | None = None, step: int = 1) -> Iterator[int]:
    """The offsets from the start of `part` that are multiples of `step`."""
    start, stop = (0, len(data)) if part is None else (part.start, part.stop)
    position = data.find(wanted, start, stop)
    while position >= 0:
        if (position - start) % step == 0:
            yield position - start
        position = data.find(wanted, position + 1, stop)
