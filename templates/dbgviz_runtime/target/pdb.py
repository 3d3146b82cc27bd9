"""A PDB file, which holds the symbols and the types of one Windows module."""

from __future__ import annotations

import struct
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Iterator

from ..base import limits
from .local_file import UNUSABLE
from .pdb_streams import NUMBER_SIZES, Streams, read_number

if TYPE_CHECKING:
    from .pdb_type_index import TypeIndex
    from .program import DebugType

_INFO, _MODULES = 1, 3
_PUBLIC, _CONSTANT = 0x110E, 0x1107
_PUBLIC_START = struct.Struct("<2xH4xIH")  # Its kind, offset and section. The name follows.
_PLACE = struct.Struct("<IH")
_CONSTANT_START = struct.Struct("<2xH4x")  # The number and the name follow.
_RECORD_ALIGNMENT = 4


class Pdb:
    def __init__(self, path: str) -> None:
        self._streams = Streams(path)
        header = self._streams.read(_MODULES, 0, 22)
        self.identity = self._streams.read(_INFO, 12, 16) + header[8:12]  # The GUID and the age, as a module has them.
        self._symbols = int.from_bytes(header[20:22], "little")

    def find_public(self, text: bytes) -> tuple[int, int] | None:
        """The section and the offset of a symbol that starts with this text."""
        for at in self._streams.search(self._symbols, text):
            place = self._public_at(at - _PUBLIC_START.size)
            if place is not None:
                return place
        return None

    def publics_at(self, section: int, offset: int) -> Iterator[bytes]:
        for at in self._streams.search(self._symbols, _PLACE.pack(offset, section)):
            if self._public_at(at + _PLACE.size - _PUBLIC_START.size) is not None:
                yield self._streams.read(self._symbols, at + _PLACE.size, limits.CLASS_NAME_BYTES).partition(b"\0")[0]

    def has_symbol_text(self, text: bytes) -> bool:
        return next(self._streams.search(self._symbols, text), None) is not None

    def find_constant(self, name: str) -> int | None:
        """None also if two source files each have their own, with different values."""
        numbers = set()
        for at in self._streams.search(self._symbols, name.encode() + b"\0"):
            for length in (_CONSTANT_START.size + size for size in NUMBER_SIZES):
                record = self._record_start(at - length, length)
                with suppress(*UNUSABLE):
                    number, end = read_number(record, _CONSTANT_START.size)
                    if _CONSTANT_START.unpack_from(record) == (_CONSTANT,) and end == length:
                        numbers.add(number)
        return numbers.pop() if len(numbers) == 1 else None

    def find_type(self, name: str) -> DebugType | None:
        from .pdb_types import find_type

        return find_type(self._types, name)

    @cached_property
    def _types(self) -> TypeIndex:
        from .pdb_type_index import TypeIndex

        return TypeIndex(self._streams)

    def _record_start(self, at: int, size: int) -> bytes:
        return b"" if at % _RECORD_ALIGNMENT else self._streams.read(self._symbols, at, size)

    def _public_at(self, at: int) -> tuple[int, int] | None:
        with suppress(struct.error):
            kind, offset, section = _PUBLIC_START.unpack(self._record_start(at, _PUBLIC_START.size))
            return (section, offset) if kind == _PUBLIC else None
        return None
