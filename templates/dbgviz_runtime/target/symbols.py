"""The symbols and sections of an ELF module. GDB offers neither a symbol's size nor a lookup within one file."""

from __future__ import annotations

import mmap
import os
import struct
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Iterator, NamedTuple

from ..base.damage import Damage

if TYPE_CHECKING:
    from .modules import Module

_SYMTAB, _DYNSYM = 2, 11
_DYNAMIC_SYMBOLS = 6
_TABLE_TAGS = (4, 5, 7, 17, 23, 0x6FFFFEF5, 0x6FFFFFF0, 0x6FFFFFFC, 0x6FFFFFFE)  # Of what may follow those symbols.
_LONGEST_NAME = 4096
_UNUSABLE = (OSError, ValueError, IndexError, OverflowError, struct.error)


class Symbol(NamedTuple):
    address: int
    size: int


class _Table(NamedTuple):
    """Searching its bytes is far quicker than parsing a large table."""

    data: bytes | mmap.mmap
    entries: range
    names: range
    is_wide: bool
    order: str

    def defined(self, name: str) -> Symbol | None:
        for spelt_at in self._occurrences(self.names, name.encode() + b"\0", 1):
            key = struct.pack(self.order + "I", spelt_at)
            for entry in self._occurrences(self.entries, key, 24 if self.is_wide else 16):
                found = struct.unpack_from(
                    self.order + ("6xHQQ" if self.is_wide else "4xII2xH"), self.data, self.entries.start + entry
                )
                section, address, size = found if self.is_wide else (found[2], *found[:2])
                if section:
                    return Symbol(address, size)
        return None

    def _occurrences(self, part: range, wanted: bytes, alignment: int) -> Iterator[int]:
        position = self.data.find(wanted, part.start, part.stop)
        while position >= 0:
            if (position - part.start) % alignment == 0:
                yield position - part.start
            position = self.data.find(wanted, position + 1, part.stop)


class ElfFile:
    """A file on this machine. One that is missing, malformed or rewritten meanwhile has nothing in it."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._sections: list[tuple[int, range, int]] = []  # The type, place and linked section of each.
        self._named: dict[bytes, range] = {}
        self._stamp: tuple[int, int] | None = None
        with suppress(*_UNUSABLE), self._mapped() as data:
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

    def symbol(self, name: str) -> Symbol | None:
        with suppress(*_UNUSABLE), self._mapped() as data:
            for type_, entries, link in self._sections:
                if type_ in (_SYMTAB, _DYNSYM):
                    found = _Table(data, entries, self._sections[link][1], self._is_wide, self._order).defined(name)
                    if found is not None:
                        return found
        return None

    def section_has(self, section: str, wanted: bytes) -> bool:
        with suppress(KeyError, *_UNUSABLE), self._mapped() as data:
            place = self._named[section.encode()]
            return data.find(wanted, place.start, place.stop) >= 0
        return False

    def embeds(self, catalog_id: str) -> bool:
        """Whether the file carries the GDB printers of that catalog."""
        return self.section_has(".debug_gdb_scripts", f'"id":"{catalog_id}"'.encode())

    @contextmanager
    def _mapped(self) -> Iterator[mmap.mmap]:
        # Mapped for one question only: touching a mapping after a linker has truncated its file kills the debugger.
        with open(self._path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            status = os.fstat(file.fileno())
            self._stamp = self._stamp or (status.st_mtime_ns, status.st_size)
            if self._stamp != (status.st_mtime_ns, status.st_size):
                raise OSError("the file has changed")
            yield data


class Symbols:
    """All of a module's, if its file is at hand. Otherwise those that it exports, which are in memory."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self.files = [ElfFile(path) for path in module.paths] if module.is_same_as_file else []

    def find(self, name: str) -> Symbol | None:
        found = next(filter(None, (file.symbol(name) for file in self.files)), None)
        if not any(file.is_usable for file in self.files) and self._exported is not None:
            with suppress(struct.error):
                found = self._exported.defined(name)
        return None if found is None else Symbol(found.address + self._module.bias, found.size)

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
