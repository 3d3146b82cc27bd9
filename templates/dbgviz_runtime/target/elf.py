"""The modules of an ELF program. The loader's own list leads to the libraries."""

from __future__ import annotations

import struct
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Callable, NamedTuple
from zlib import crc32

from ..base import limits
from ..base.damage import Damage, Unavailable, or_damage
from .modules import Module, Modules, is_windows

if TYPE_CHECKING:
    from .elf_symbols import ElfSymbols

LOAD, _DYNAMIC, NOTE, _RELRO = 1, 2, 4, 0x6474E552
_READ = (LOAD, _DYNAMIC, NOTE, _RELRO)
_ADDRESSES, _SIZES = 2**64, 2**48
_TAIL_BYTES = 64
_MANY_SEGMENTS = 0xFFFF  # Their number is then in the first section's header.
_EXECUTABLE, WRITABLE = 1, 2
_SAMPLES, _SAMPLE_BYTES = 32, 4096
_NEEDED, _STRINGS, _STRINGS_SIZE, _SONAME, _DEBUG = 1, 5, 10, 14, 21
_OWN_SLOTS = 6  # A message's vtable has at least this many, and some of them lead to its own code.


class Segment(NamedTuple):
    kind: int
    flags: int
    offset: int  # In the file.
    address: int
    stored: int  # Its size in the file.
    size: int


def segments_of(read: Callable[[int, int], bytes], pointer_size: int, order: str) -> list[Segment]:
    """`read` takes an offset from the header and a size. Raises Damage unless that is an ELF header."""
    is_wide = pointer_size == 8
    magic, table, sections, size, count = struct.unpack_from(
        order + ("4s28xQQ6xHH" if is_wide else "4s24xII6xHH"), read(0, 64)
    )
    entry = struct.Struct(order + ("IIQQ8xQQ8x" if is_wide else "III4xIII4x"))
    if magic != b"\x7fELF" or size != entry.size:
        raise Unavailable("not an ELF module")
    if count == _MANY_SEGMENTS:
        [count] = struct.unpack(order + "I", read(sections + (44 if is_wide else 28), 4))
    rows = entry.iter_unpack(read(table, size * count))
    return [Segment(*each) if is_wide else Segment(each[0], each[5], *each[1:5]) for each in rows]


def code_mark(segments: list[Segment], read: Callable[[Segment, int, int], bytes]) -> int:
    """Samples are enough, as calls are relative, and so a change anywhere shows nearly everywhere."""
    code = [each for each in segments if each.kind == LOAD and each.flags & _EXECUTABLE]
    mark = crc32(repr([each.size for each in code]).encode())
    for segment in code:
        for start in range(0, segment.stored, segment.stored // _SAMPLES + 1):
            mark = crc32(read(segment, start, min(_SAMPLE_BYTES, segment.stored - start)), mark)
    return mark


class ElfModule(Module):
    def __init__(self, modules: Modules, start: int, is_executable: bool) -> None:
        """Raises Damage unless an ELF header lies at `start`."""
        super().__init__(modules)
        memory = self.memory
        headers = segments_of(lambda at, size: memory.read(start + at, size), memory.pointer_size, memory.struct_prefix)
        loads = [each for each in headers if each[0] == LOAD]
        if not loads:
            raise Unavailable("not a loaded module")
        self.bias = bias = start - (loads[0][3] - loads[0][2])
        for kind, _, _, at, stored, whole in headers:
            if kind in _READ and not (
                0 <= bias + at <= _ADDRESSES - max(stored, whole) and max(stored, whole) < _SIZES
            ):
                raise Unavailable("a segment lies outside the address space")
        self.is_at_fixed_address, self._loads = not bias, loads
        self.extent = range(start, bias + loads[-1][3] + loads[-1][5])
        self.constants = [range(bias + at, bias + at + n) for _, flags, _, at, n, _ in loads if not flags & WRITABLE]
        self._writable = [range(bias + at, bias + at + n) for _, flags, _, at, n, _ in loads if flags & WRITABLE]
        special = {kind: range(bias + at, bias + at + n) for kind, _, _, at, _, n in headers}
        self.relocated = special.get(_RELRO, range(0))
        self._dynamic = special.get(_DYNAMIC, range(0))
        self._notes = [(offset, bias + at, n) for kind, _, offset, at, n, _ in headers if kind == NOTE]
        self.handle = 0 if is_executable else self._dynamic.start

    @property
    def variables(self) -> list[range]:
        fixed = self.relocated
        return [range(fixed.stop, each.stop) if each.start in fixed else each for each in self._writable]

    def has_constants(self) -> bool:
        """Where a kernel's core has left them out, GDB gives zeros. A real module ends them with unwinding tables."""
        last = self.constants[-1][-_TAIL_BYTES:] if self.constants else range(0)
        tail = or_damage(self.memory.read, last.start, len(last))
        return super().has_constants() and not (isinstance(tail, bytes) and tail and not any(tail))

    @cached_property
    def dynamic_entries(self) -> list[tuple[int, int]]:
        with suppress(Damage):
            words = self.memory.words(self._dynamic.start, min(len(self._dynamic), limits.CACHED_READ_BYTES))
            return list(zip(words[::2], words[1::2]))
        return []

    def dynamic_address(self, tag: int) -> int:
        """Some loaders relocate these entries, and others do not."""
        value = dict(self.dynamic_entries).get(tag, 0)
        return value if value in self.extent or not value else value + self.bias

    @cached_property
    def dynamic_names(self) -> range:
        start = self.dynamic_address(_STRINGS)
        return range(start, start + dict(self.dynamic_entries).get(_STRINGS_SIZE, 0))

    def _names(self, wanted: int) -> list[str]:
        with suppress(Damage):
            places = [self.dynamic_names.start + at for tag, at in self.dynamic_entries if tag == wanted]
            return [self.memory.c_string(at, limits.KEY_BYTES).decode("latin-1") for at in places]
        return []

    @cached_property
    def name(self) -> str:
        return "".join(self._names(_SONAME))

    @cached_property
    def needed(self) -> list[str]:
        return self._names(_NEEDED)

    @cached_property
    def exported_names(self) -> bytes:
        return self.memory.read(self.dynamic_names.start, len(self.dynamic_names))

    @cached_property
    def is_same_as_file(self) -> bool | None:
        with suppress(OSError, IndexError, Damage), open(self.paths[0], "rb") as file:
            for offset, address, size in self._notes:  # One of them is the build's identifier.
                file.seek(offset)
                if self.memory.read(address, min(size, limits.KEY_BYTES)) != file.read(min(size, limits.KEY_BYTES)):
                    return False
            return True
        return None

    @cached_property
    def symbols(self) -> ElfSymbols:
        from .elf_symbols import ElfSymbols

        return ElfSymbols(self)

    def find_functions(self, name: str) -> dict[int, str]:
        """A name with a dot is that of a part or a clone of the function, which takes other arguments."""
        names = {
            name,
            *(each for start in self.abi.function_prefixes(name) for each in self.symbols.names_starting(start)),
        }
        found = {each: self.symbols.find(each, False) for each in names if "." not in each or each == name}
        return {symbol.address: each for each, symbol in found.items() if symbol is not None}

    def code_mark(self) -> int:
        return code_mark(
            self._loads, lambda segment, at, size: self.memory.read(self.bias + segment.address + at, size)
        )


class ElfModules(Modules):
    format_name = "ELF"

    @cached_property
    def _namespaces(self) -> dict[int, int]:
        """By a library's handle. The executable's is 0."""
        return {}

    def could_be_for(self, triple: str) -> bool:
        return not is_windows(triple)

    def origins_of_vtable(self, owner: Module, vptr: int, holds_only_bases: Callable[[Module], bool]) -> list[Module]:
        """The loader copies a library's vtable into an executable that refers to it."""
        if owner is self.executable:
            with suppress(Damage):
                code = self.memory.words(vptr, _OWN_SLOTS * self.memory.pointer_size)
                found = dict.fromkeys(filter(None, map(self.at, code)))
                return [each for each in found if each is not owner and not holds_only_bases(each)]
        return []

    def _namespace_of(self, module: Module) -> int:
        return self._namespaces.get(module.handle, 0)

    def _read_module(self, start: int, handle: int) -> Module:
        return ElfModule(self, start, not handle)

    def _list_libraries(self) -> list[tuple[int, int]]:
        """From the `link_map` of each `r_debug`. A library's handle is its dynamic section."""
        assert isinstance(self.executable, ElfModule)
        libraries, word, ordinal = [], self.memory.pointer_size, -1
        namespace, entry = dict(self.executable.dynamic_entries).get(_DEBUG, 0), 0
        with suppress(Damage):
            for _ in range(limits.MODULES):
                if entry:
                    start, _name, dynamic, entry = self.memory.words(entry, 4 * word)
                    if dynamic not in self.executable.extent:
                        libraries.append((start, dynamic))
                        self._namespaces[dynamic] = ordinal
                elif namespace:
                    ordinal += 1
                    entry, has_next = self.memory.pointer(namespace + word), self.memory.readers["i32"](namespace) > 1
                    namespace = self.memory.pointer(namespace + 5 * word) if has_next else 0
                else:
                    break
        return libraries
