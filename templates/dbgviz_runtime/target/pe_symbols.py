"""The symbols of a PE module: those that it exports, and the public ones of its PDB. Neither has a size."""

from __future__ import annotations

import struct
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Iterator

from ..base import limits
from .symbols import Symbol, occurrences, searched_text

if TYPE_CHECKING:
    from .pe import PeModule

_EXPORT_HEADER = struct.Struct("<20x5I")


class _Exports:
    """Three arrays: addresses, names, and for each name the index of its address. Places count from the module's start.

    Linkers put the arrays and the names inside the directory, whose bytes `data` has from the place `start` on.
    """

    def __init__(self, data: bytes, start: int) -> None:
        self._data, self._start = data, start
        self._addresses = self._names = self._indices = range(0)
        with suppress(struct.error):
            address_count, name_count, *places = _EXPORT_HEADER.unpack_from(data)
            sizes = 4 * address_count, 4 * name_count, 2 * name_count
            arrays = [range(at - start, at - start + size) for at, size in zip(places, sizes)]
            if all(each.start >= 0 and each.stop <= len(data) for each in arrays):
                self._addresses, self._names, self._indices = arrays

    def _number(self, array: range, index: int, size: int) -> int:
        at = array.start + size * index
        return int.from_bytes(self._data[at : at + size], "little") if at < array.stop else 0

    def _indices_of(self, array: range, number: int, size: int) -> Iterator[int]:
        wanted = number.to_bytes(size, "little") if 0 <= number < 1 << 8 * size else None
        return (at // size for at in (occurrences(self._data, wanted, array, size) if wanted else ()))

    def place_of(self, text: bytes) -> int | None:
        for at in occurrences(self._data, text):
            for index in self._indices_of(self._names, self._start + at, 4):
                place = self._number(self._addresses, self._number(self._indices, index, 2), 4)
                if place and not 0 <= place - self._start < len(self._data):  # That would be another DLL's name for it.
                    return place
        return None

    def names_at(self, place: int) -> Iterator[bytes]:
        for address_index in self._indices_of(self._addresses, place, 4):
            for index in self._indices_of(self._indices, address_index, 2):
                at = max(self._number(self._names, index, 4) - self._start, 0)
                yield self._data[at : self._data.find(b"\0", at)]


class PeSymbols:
    def __init__(self, module: PeModule) -> None:
        self._module, self._start = module, module.extent.start
        # Outside the exports, 32-bit x86 puts this before every name but a decorated one.
        self._prefixes = (b"", b"_") if module.memory.pointer_size == 4 else (b"",)

    @cached_property
    def _exports(self) -> _Exports:
        return _Exports(self._module.exported_names, self._module.exports.start - self._start)

    def find(self, name: str, is_prefix: bool) -> Symbol | None:
        text, pdb, sections = searched_text(name, is_prefix), self._module.pdb, self._module.sections
        place = self._exports.place_of(text)
        if place is not None:
            return Symbol(self._start + place, 0)
        for prefix in self._prefixes if pdb else ():
            section, offset = (pdb and pdb.find_public(prefix + text)) or (0, 0)
            if 0 < section <= len(sections):
                return Symbol(sections[section - 1].start + offset, 0)
        return None

    def has_text(self, text: bytes) -> bool:
        return self._module.pdb is not None and self._module.pdb.has_symbol_text(text)

    def names_at(self, address: int) -> list[str]:
        names, pdb = list(islice(self._exports.names_at(address - self._start), limits.ALIASES)), self._module.pdb
        for number, section in enumerate(self._module.sections, 1):
            if pdb is not None and address in section:
                for name in islice(pdb.publics_at(number, address - section.start), limits.ALIASES):
                    names += [name[len(prefix) :] for prefix in self._prefixes if name.startswith(prefix)]
        return [name.decode("utf-8", "replace") for name in names]
