"""The modules of a Windows program. Nothing in one leads to the loader's list, so the debugger lists the DLLs."""

from __future__ import annotations

import os
import re
import struct
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Callable, Iterator, NamedTuple

from ..base import limits
from ..base.damage import Damage, Unavailable, or_damage
from .itanium import ItaniumAbi
from .local_file import UNUSABLE, LocalFile
from .microsoft import MicrosoftAbi
from .modules import Module, Modules, is_windows
from .pdb import Pdb
from .pe_symbols import PeSymbols

if TYPE_CHECKING:
    from .program import DebugType

_EXPORTS, _IMPORTS, _RESOURCES, _RELOCATIONS, _DEBUG, _DIRECTORIES = 0, 1, 2, 5, 6, 16
_FILE_HEADER = struct.Struct("<4s2xHI8xH2xH")
_OPTIONAL_HEADERS = {0x10B: struct.Struct("<28xI24xI32xI"), 0x20B: struct.Struct("<24xQ24xI48xI")}
_SECTION = struct.Struct("<8sII20xI")
_IMPORT = struct.Struct("<I8xI4x")
_DEBUG_ENTRY = struct.Struct("<4xI4xI4xI4x")
_MOST_SECTIONS = 96
_DISCARDABLE, _WRITABLE = 0x02000000, 0x80000000
_CODEVIEW = 2
_POINTER_RELOCATIONS = (3, 10)
_VERSION = re.compile("VS_VERSION_INFO\0".encode("utf-16-le") + rb"\0{0,2}\xbd\x04\xef\xfe.{4}(.{8})", re.DOTALL)


class _Header(NamedTuple):
    timestamp: int
    preferred_start: int
    size: int
    directories: list[tuple[int, int]]  # The place and the size of each.
    sections: list[tuple[bytes, int, int, int]]  # The name, size, place and flags of each.


def _read_header(read: Callable[[int, int], bytes]) -> _Header:
    """It is the same in memory and in the file."""
    magic, at = struct.unpack("<2s58xI", read(0, 64))
    signature, section_count, timestamp, length, kind = _FILE_HEADER.unpack(read(at, _FILE_HEADER.size))
    optional = _OPTIONAL_HEADERS.get(kind)
    if (magic, signature) != (b"MZ", b"PE\0\0") or optional is None or section_count > _MOST_SECTIONS:
        raise Unavailable("not a PE module")
    at += _FILE_HEADER.size - 2  # The kind is the optional header's first member.
    preferred_start, size, count = optional.unpack(read(at, optional.size))
    directories = struct.iter_unpack("<II", read(at + optional.size, 8 * min(count, _DIRECTORIES)))
    sections = _SECTION.iter_unpack(read(at + length, _SECTION.size * section_count))
    return _Header(timestamp, preferred_start, size, list(directories), list(sections))


class PeModule(Module):
    def __init__(self, modules: Modules, start: int, is_executable: bool) -> None:
        """Raises Damage unless a PE header lies at `start`."""
        super().__init__(modules)
        self._header = header = _read_header(lambda at, size: self.memory.read(start + at, size))
        self.extent = range(start, start + header.size)
        self.sections = [range(start + at, start + at + size) for _, size, at, _ in header.sections]
        edges = [start, *(edge for each in self.sections for edge in (each.start, each.stop)), self.extent.stop]
        if edges != sorted(edges):
            raise Unavailable("not a loaded module")
        kept = [
            (name, place, flags & _WRITABLE)
            for (name, _, _, flags), place in zip(header.sections, self.sections)
            if place and not flags & _DISCARDABLE
        ]
        self.constants = [place for _, place, is_writable in kept if not is_writable]
        self._writable = [place for _, place, is_writable in kept if is_writable]
        self.relocated = next((place for name, place, _ in kept if name == b".rdata\0\0"), range(0))
        self.exports = self._directory(_EXPORTS)
        self.handle = 0 if is_executable else start

    def _directory(self, index: int) -> range:
        at, size = self._header.directories[index] if index < len(self._header.directories) else (0, 0)
        start = self.extent.start + at
        return range(start, start + size) if at and start + size <= self.extent.stop else range(0)

    def _read(self, place: range, most: int) -> bytes:
        data = or_damage(self.memory.read, place.start, min(len(place), most))
        return b"" if isinstance(data, Damage) else data

    def _entries(self, index: int, entry: struct.Struct) -> Iterator[tuple[int, ...]]:
        data = self._read(self._directory(index), limits.CACHED_READ_BYTES)
        return entry.iter_unpack(data[: len(data) - len(data) % entry.size])

    def _text_at(self, offset: int) -> str:
        text = or_damage(self.memory.c_string, self.extent.start + offset, limits.KEY_BYTES)
        return "" if isinstance(text, Damage) else text.decode("utf-8", "replace")

    @property
    def variables(self) -> list[range]:
        return list(self._writable)

    @cached_property
    def name(self) -> str:
        """In lower case, since Windows ignores case."""
        start = self._read(self.exports, 16) if self.handle else b""
        return self._text_at(int.from_bytes(start[12:], "little")).lower() if len(start) == 16 else ""

    @cached_property
    def _imports(self) -> dict[str, int]:
        """Where the list of the symbols from each DLL is."""
        return {self._text_at(name).lower(): symbols for symbols, name in self._entries(_IMPORTS, _IMPORT) if name}

    @cached_property
    def needed(self) -> list[str]:
        return list(self._imports)

    @cached_property
    def imported_symbols(self) -> list[tuple[str, str]]:
        """Each with the name of its DLL. One that is imported by its number is left out."""
        found, word = [], self.memory.pointer_size
        steps = iter(range(limits.IMPORTED_SYMBOLS))
        for library, table in self._imports.items():
            with suppress(Damage):
                for at, _ in zip(range(self.extent.start + table, self.extent.stop, word) if table else (), steps):
                    entry = self.memory.pointer(at)
                    if not entry:
                        break
                    if entry < len(self.extent):
                        found.append((self._text_at(entry + 2), library))  # A hint at its number comes first.
        return found

    @property
    def version(self) -> tuple[int, ...]:
        found = _VERSION.search(self._read(self._directory(_RESOURCES), limits.SCAN_PIECE_BYTES))
        if found is None:
            return ()
        second, first, fourth, third = struct.unpack("<4H", found[1])
        return first, second, third, fourth

    @cached_property
    def exported_names(self) -> bytes:
        return self._read(self.exports, limits.EXPORT_BYTES)

    @cached_property
    def is_same_as_file(self) -> bool | None:
        """The timestamp and the size are what Windows' own tools go by."""
        with suppress(Damage, *UNUSABLE), LocalFile(self.paths[0]).mapped() as data:
            header = _read_header(lambda at, size: data[at : at + size])
            return (header.timestamp, header.size) == (self._header.timestamp, self._header.size)
        return None

    @cached_property
    def symbols(self) -> PeSymbols:
        return PeSymbols(self)

    @cached_property
    def pdb(self) -> Pdb | None:
        """The one that was linked with it: the debugger's, one beside its file, or the one where the linker put it."""
        for _, kind, at in self._entries(_DEBUG, _DEBUG_ENTRY):
            record = self._read(range(self.extent.start + at, self.extent.stop), 24)
            if kind == _CODEVIEW and record.startswith(b"RSDS"):
                linked = self._text_at(at + len(record))
                name = re.split(r"[\\/]", linked)[-1]
                beside = [os.path.join(os.path.dirname(path), name) for path in self.paths[:1]]
                files = (Pdb(path) for path in (*self.paths[1:], *beside, linked) if os.path.isfile(path))
                return next((file for file in files if file.identity == record[len(b"RSDS") :]), None)
        return None

    @cached_property
    def _is_unrelocated(self) -> bool:
        """A small dump leaves the module out. The debugger then reads its file, whose pointers are for elsewhere."""
        preferred = range(self._header.preferred_start, self._header.preferred_start + len(self.extent))
        block = b"" if preferred == self.extent else self._read(self._directory(_RELOCATIONS), 64)
        with suppress(Damage, struct.error):
            page, size = struct.unpack_from("<II", block)
            for (entry,) in struct.iter_unpack("<H", block[8:size]):
                if entry >> 12 in _POINTER_RELOCATIONS:
                    pointer = self.memory.pointer(self.extent.start + page + (entry & 0xFFF))
                    if pointer in preferred and pointer not in self.extent:
                        return True
        return False

    def has_constants(self) -> bool:
        return super().has_constants() and not self._is_unrelocated

    def may_have_foreign_constants(self) -> bool:
        """A full dump has its own. They repeat the header's timestamp."""
        timestamps = (timestamp for timestamp, _, _ in self._entries(_DEBUG, _DEBUG_ENTRY))
        return super().may_have_foreign_constants() and self._header.timestamp not in timestamps

    def pieces(self, regions: list[range], overlap: int) -> Iterator[tuple[int, bytes | None]]:
        return iter([(self.extent.start, None)]) if self._is_unrelocated else super().pieces(regions, overlap)


class PeModules(Modules):
    """LLDB finds no type of a namespace in a PDB, and lists none of its symbols. So a PDB is read here."""

    format_name = "PE"

    def could_be_for(self, triple: str) -> bool:
        return is_windows(triple)

    def origins_of_vtable(self, owner: Module, vptr: int, holds_only_bases: Callable[[Module], bool]) -> list[Module]:
        """`new` gives an object of a DLL's class a vtable of the caller's own, so that the caller's heap frees it."""
        assert isinstance(owner, PeModule)
        name = or_damage(self.abi.class_of_vtable, vptr)
        if not isinstance(name, str):
            return []
        prefix = self.abi.constructor_prefix(name)
        libraries = dict.fromkeys(library for symbol, library in owner.imported_symbols if symbol.startswith(prefix))
        return list(filter(None, map(self.named, libraries)))

    def other_abi_of(self, vptr: int) -> str | None:
        other = (ItaniumAbi if isinstance(self.abi, MicrosoftAbi) else MicrosoftAbi)(self.memory, lambda: self)
        own, others = (or_damage(abi.class_of_vtable, vptr) for abi in (self.abi, other))
        return other.title if isinstance(others, str) and not isinstance(own, str) else None

    def unlisted_symbols_at(self, address: int) -> list[str]:
        module = self.at(address)
        return module.symbols.names_at(address) if isinstance(module, PeModule) else []

    def debug_type(self, name: str, module: Module | None) -> DebugType | None:
        """A module of mingw's may have DWARF instead, which the debugger reads."""
        pdbs = self._pdbs(module)
        found = next(filter(None, (pdb.find_type(name) for pdb in pdbs)), None)
        return found if found or (module and pdbs) else super().debug_type(name, module)

    def debug_constant(self, name: str, module: Module | None) -> int | None:
        numbers = (pdb.find_constant(name) for pdb in self._pdbs(module))
        number = next((each for each in numbers if each is not None), None)
        return super().debug_constant(name, module) if number is None else number

    def _pdbs(self, module: Module | None) -> list[Pdb]:
        return [each.pdb for each in ([module] if module else self) if isinstance(each, PeModule) and each.pdb]

    def _read_module(self, start: int, handle: int) -> Module:
        return PeModule(self, start, not handle)

    def _list_libraries(self) -> list[tuple[int, int]]:
        return [(start, start) for start in self.program.library_starts()]
