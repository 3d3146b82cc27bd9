"""The symbols and sections of an ELF module. GDB offers neither a symbol's size nor a lookup within one file."""

from __future__ import annotations

import mmap
import struct
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Iterator, NamedTuple

from ..base.damage import Damage
from .local_file import UNUSABLE, LocalFile
from .symbols import Symbol, occurrences, searched_text

if TYPE_CHECKING:
    from .elf import ElfModule

_SYMTAB, _DYNSYM = 2, 11
_DYNAMIC_SYMBOLS = 6
_TABLE_TAGS = (4, 5, 7, 17, 23, 0x6FFFFEF5, 0x6FFFFFF0, 0x6FFFFFFC, 0x6FFFFFFE)  # Of what may follow those symbols.
_LONGEST_NAME = 4096


class _Table(NamedTuple):
    """Searching its bytes is far quicker than parsing a large table."""

    data: bytes | mmap.mmap
    entries: range
    names: range
    is_wide: bool
    order: str

    def defined(self, text: bytes) -> Symbol | None:
        for spelt_at in occurrences(self.data, text, self.names):
            key = struct.pack(self.order + "I", spelt_at)
            for entry in occurrences(self.data, key, self.entries, 24 if self.is_wide else 16):
                found = struct.unpack_from(
                    self.order + ("6xHQQ" if self.is_wide else "4xII2xH"), self.data, self.entries.start + entry
                )
                section, address, size = found if self.is_wide else (found[2], *found[:2])
                if section:
                    return Symbol(address, size)
        return None


def _names_starting(data: bytes | mmap.mmap, names: range, start: bytes) -> Iterator[bytes]:
    for offset in occurrences(data, start, names):
        yield data[names.start + offset : names.start + offset + _LONGEST_NAME].partition(b"\0")[0]


class ElfFile:
    """A file on this machine. One that is missing, malformed or rewritten meanwhile has nothing in it."""

    def __init__(self, path: str) -> None:
        self._file = LocalFile(path)
        self._sections: list[tuple[int, range, int]] = []  # The type, place and linked section of each.
        self._named: dict[bytes, range] = {}
        with suppress(*UNUSABLE), self._file.mapped() as data:
            if data[:4] != b"\x7fELF":
                return
            self._is_wide, self._order = data[4] == 2, "<" if data[5] == 1 else ">"
            header, section = ("40xQ10xHHH", "II16xQQI") if self._is_wide else ("32xI10xHHH", "II8xIII")
            start, step, count, names = struct.unpack_from(self._order + header, data)
            found = [struct.unpack_from(self._order + section, data, start + n * step) for n in range(count)]
            self._sections = [(type_, range(at, at + size), link) for _, type_, at, size, link in found]
            for (name, *_), (_, place, _) in zip(found, self._sections):
                at = self._sections[names][1].start + name
                self._named[data[at : at + _LONGEST_NAME].partition(b"\0")[0]] = place

    @property
    def is_usable(self) -> bool:
        return bool(self._named)

    def symbol(self, text: bytes) -> Symbol | None:
        with suppress(*UNUSABLE), self._file.mapped() as data:
            for type_, entries, link in self._sections:
                if type_ in (_SYMTAB, _DYNSYM):
                    found = _Table(data, entries, self._sections[link][1], self._is_wide, self._order).defined(text)
                    if found is not None:
                        return found
        return None

    def names_starting(self, start: bytes) -> set[bytes]:
        """Each may be only the end of a symbol's name."""
        with suppress(*UNUSABLE), self._file.mapped() as data:
            tables = [self._sections[link][1] for type_, _, link in self._sections if type_ in (_SYMTAB, _DYNSYM)]
            return {name for names in tables for name in _names_starting(data, names, start)}
        return set()

    def section_has(self, section: str, wanted: bytes) -> bool:
        with suppress(KeyError, *UNUSABLE), self._file.mapped() as data:
            place = self._named[section.encode()]
            return data.find(wanted, place.start, place.stop) >= 0
        return False


class ElfSymbols:
    def __init__(self, module: ElfModule) -> None:
        self._module = module
        self._files = [ElfFile(path) for path in module.paths] if module.is_same_as_file else []

    def find(self, name: str, is_prefix: bool) -> Symbol | None:
        text = searched_text(name, is_prefix)
        found = next(filter(None, (file.symbol(text) for file in self._files)), None)
        if not any(file.is_usable for file in self._files) and self._exported is not None:
            with suppress(struct.error):
                found = self._exported.defined(text)
        return None if found is None else Symbol(found.address + self._module.bias, found.size)

    def names_starting(self, start: str) -> set[str]:
        found = {name for file in self._files for name in file.names_starting(start.encode())}
        if not any(file.is_usable for file in self._files) and self._exported is not None:
            found = {*_names_starting(self._exported.data, self._exported.names, start.encode())}
        return {name.decode("latin-1") for name in found}

    def has_text(self, text: bytes) -> bool:
        return any(file.section_has(".strtab", text) for file in self._files)

    @cached_property
    def _exported(self) -> _Table | None:
        module, memory = self._module, self._module.memory
        start, names = module.dynamic_address(_DYNAMIC_SYMBOLS), module.dynamic_names
        end = min((at for at in map(module.dynamic_address, _TABLE_TAGS) if at > start), default=start)
        with suppress(Damage):
            data = memory.read(start, end - start) + memory.read(names.start, len(names))
            is_wide = memory.pointer_size == 8
            return _Table(data, range(end - start), range(end - start, len(data)), is_wide, memory.struct_prefix)
        return None
