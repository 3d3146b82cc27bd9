"""Symbols and needed libraries of an ELF file. GDB offers neither a symbol's size nor a lookup within one file."""

from __future__ import annotations

import mmap
import struct
from typing import Iterator, NamedTuple

_SYMTAB, _DYNAMIC, _DYNSYM = 2, 6, 11
_NEEDED, _SONAME = 1, 14
_ALLOCATED = 2
_LONGEST_NAME = 4096


class ElfSection(NamedTuple):
    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int


class Symbol(NamedTuple):
    address: int
    size: int


class ElfFile:
    """Raises OSError, or one of MALFORMED."""

    MALFORMED = (ValueError, IndexError, struct.error)

    def __init__(self, path: str) -> None:
        self._path = path
        with self._mapped() as data:
            if data[:4] != b"\x7fELF":
                raise ValueError("not ELF")
            self._is_wide = data[4] == 2
            self.pointer_size = 8 if self._is_wide else 4
            self._order = "<" if data[5] == 1 else ">"
            start, entry_size, count, names = self._unpack(data, 0, "40xQ10xHHH", "32xI10xHHH")
            self._sections = [
                ElfSection(*self._unpack(data, start + index * entry_size, "IIQQQQI", "7I")) for index in range(count)
            ]
            self.sections = {self._string(data, names, section.name): section for section in self._sections}
            libraries = list(self._libraries(data))
        self.needed = [name for tag, name in libraries if tag == _NEEDED]
        self.soname = next((name for tag, name in libraries if tag == _SONAME), None)

    def covers(self, address: int) -> bool:
        return any(each.flags & _ALLOCATED and 0 <= address - each.address < each.size for each in self._sections)

    def contents(self, section: ElfSection) -> bytes:
        with self._mapped() as data:
            return data[section.offset : section.offset + section.size]

    def symbol(self, name: str) -> Symbol | None:
        """A defined symbol. Searching the bytes is far quicker than parsing a large table."""
        with self._mapped() as data:
            for table in self._sections:
                if table.type not in (_SYMTAB, _DYNSYM):
                    continue
                for spelt_at in _occurrences(data, self._sections[table.link], name.encode() + b"\0", 1):
                    key = struct.pack(self._order + "I", spelt_at)
                    for entry in _occurrences(data, table, key, 24 if self._is_wide else 16):
                        found = self._unpack(data, table.offset + entry, "6xHQQ", "4xII2xH")
                        section, address, size = found if self._is_wide else (found[2], *found[:2])
                        if section:
                            return Symbol(address, size)
        return None

    def _mapped(self) -> mmap.mmap:
        # Mapped for one question only: touching a mapping after a linker has truncated its file kills the debugger.
        with open(self._path, "rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def _unpack(self, data: mmap.mmap, offset: int, wide: str, narrow: str) -> tuple[int, ...]:
        return struct.unpack_from(self._order + (wide if self._is_wide else narrow), data, offset)

    def _string(self, data: mmap.mmap, table: int, offset: int) -> str:
        start = self._sections[table].offset + offset
        return data[start : start + _LONGEST_NAME].partition(b"\0")[0].decode("latin-1")

    def _libraries(self, data: mmap.mmap) -> Iterator[tuple[int, str]]:
        for section in self._sections:
            if section.type == _DYNAMIC:
                for offset in range(section.offset, section.offset + section.size, 16 if self._is_wide else 8):
                    tag, value = self._unpack(data, offset, "QQ", "II")
                    if tag in (_NEEDED, _SONAME):
                        yield tag, self._string(data, section.link, value)


def _occurrences(data: mmap.mmap, section: ElfSection, wanted: bytes, alignment: int) -> Iterator[int]:
    position = data.find(wanted, section.offset, section.offset + section.size)
    while position >= 0:
        if (position - section.offset) % alignment == 0:
            yield position - section.offset
        position = data.find(wanted, position + 1, section.offset + section.size)
