"""The program's executable and shared libraries, read from its memory. That needs no symbol and no local file."""

from __future__ import annotations

import struct
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Iterator

from ..base import limits
from ..base.damage import Damage, Unavailable
from .memory import Memory

if TYPE_CHECKING:
    from .program import Program
    from .symbols import Symbols

_LOAD, _DYNAMIC, _NOTE, _RELRO = 1, 2, 4, 0x6474E552
_WRITABLE = 2
_NEEDED, _STRINGS, _STRINGS_SIZE, _SONAME, _DEBUG = 1, 5, 10, 14, 21


class Module:
    """Raises Damage unless an ELF header lies at `start`."""

    def __init__(self, memory: Memory, program: Program, start: int, is_executable: bool) -> None:
        self.memory, self.program = memory, program
        is_wide, order = memory.pointer_size == 8, memory.struct_prefix
        magic, table, size, count = struct.unpack_from(
            order + ("4s28xQ14xHH" if is_wide else "4s24xI10xHH"), memory.read(start, 64)
        )
        entry = struct.Struct(order + ("IIQQ8xQQ8x" if is_wide else "III4xIII4x"))
        if magic != b"\x7fELF" or size != entry.size:
            raise Unavailable("not an ELF module")
        # Each is a segment's kind, flags, place in the file, address, and size in the file and in memory.
        headers = [
            each if is_wide else (each[0], each[5], *each[1:5])
            for each in entry.iter_unpack(memory.read(start + table, size * count))
        ]
        loads = [each for each in headers if each[0] == _LOAD]
        if not loads:
            raise Unavailable("not a loaded module")
        self.bias = bias = start - (loads[0][3] - loads[0][2])
        self.extent = range(start, bias + loads[-1][3] + loads[-1][5])
        self.constants = [range(bias + at, bias + at + n) for _, flags, _, at, n, _ in loads if not flags & _WRITABLE]
        self._writable = [range(bias + at, bias + at + n) for _, flags, _, at, n, _ in loads if flags & _WRITABLE]
        special = {kind: range(bias + at, bias + at + n) for kind, _, _, at, _, n in headers}
        self.relocated = special.get(_RELRO, range(0))  # Constants that hold pointers.
        self._dynamic = special.get(_DYNAMIC, range(0))
        self._notes = [(offset, bias + at, n) for kind, _, offset, at, n, _ in headers if kind == _NOTE]
        self.handle = 0 if is_executable else self._dynamic.start  # How the debugger knows it.

    @property
    def variables(self) -> list[range]:
        """The data that has an initial value and may be written to."""
        fixed = self.relocated
        return [range(fixed.stop, each.stop) if each.start in fixed else each for each in self._writable]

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
    def soname(self) -> str:
        return "".join(self._names(_SONAME))

    @cached_property
    def needed(self) -> list[str]:
        return self._names(_NEEDED)

    @cached_property
    def paths(self) -> list[str]:
        return self.program.files_of(self.handle)

    @cached_property
    def is_same_as_file(self) -> bool | None:
        """False for a file that was rebuilt after the program started, and None if the file is not at hand."""
        with suppress(OSError, IndexError, Damage), open(self.paths[0], "rb") as file:
            for offset, address, size in self._notes:  # One of them is the build's identifier.
                file.seek(offset)
                if self.memory.read(address, min(size, limits.KEY_BYTES)) != file.read(min(size, limits.KEY_BYTES)):
                    return False
            return True
        return None

    def has_constants(self) -> bool:
        """A core leaves them out, so the debugger has them only if it has found the module's file."""
        return all(self.memory.can_read(each.stop - 1) for each in self.constants)

    @cached_property
    def symbols(self) -> Symbols:
        from .symbols import Symbols

        return Symbols(self)

    def pieces(self, regions: list[range], overlap: int) -> Iterator[tuple[int, bytes | None]]:
        """The start and bytes of each part of the regions, with None for what cannot be read."""
        step = limits.SCAN_PIECE_BYTES
        for region in regions:
            starts = range(region.start - region.start % 8, min(region.stop, region.start + limits.READ_BYTES), step)
            for start in dict.fromkeys(starts[n] for n in self._likeliest(starts) if 0 <= n < len(starts)):
                yield start, self.program.read(start, min(step + overlap, region.stop - start))

    def _likeliest(self, starts: range) -> Iterator[int]:
        """A large region is mostly a few arrays, such as a model's weights. Its other variables lie at its ends, or
        near where the module's constants point.
        """
        yield from (0, len(starts) - 1)
        if len(starts) * starts.step > limits.SCAN_BYTES > len(self.relocated):
            with suppress(Damage):
                words = self.memory.words(self.relocated.start, len(self.relocated))
                hints = {(word - starts.start) // starts.step for word in words if starts.start <= word < starts.stop}
                yield from (n + shift for shift in (0, 1, -1) for n in sorted(hints))
        yield from (len(starts) - 1 - n // 2 if n % 2 else n // 2 for n in range(len(starts)))


class Modules:
    """The executable is read at once. The libraries come from the loader's list, and are read when they are needed."""

    def __init__(self, memory: Memory, program: Program) -> None:
        self.memory, self.program = memory, program
        self._opened: dict[tuple[int, int], Module | None] = {}
        self._libraries: list[tuple[int, int]] | None = None
        start = program.executable_start()
        self.executable = None if start is None else self._open(start, 0)

    def forget_memory(self) -> None:
        """A debugger that lacks a library's file does not tell when it is loaded."""
        self.memory.forget()
        self._libraries = None

    def __iter__(self) -> Iterator[Module]:
        if self.executable is not None:
            yield self.executable
            yield from filter(None, (self._open(*library) for library in self._loaded()))

    def starting_with(self, first: Module | None) -> Iterator[Module]:
        return chain([first] if first else [], (each for each in self if each is not first))

    def named(self, soname: str) -> Module | None:
        return next((module for module in self if module.soname == soname), None)

    def at(self, address: int) -> Module | None:
        if self.executable is None or address in self.executable.extent:
            return self.executable
        nearest = max((library for library in self._loaded() if library[0] <= address), default=None)
        module = None if nearest is None else self._open(*nearest)
        return module if module is not None and address in module.extent else None

    def _open(self, start: int, dynamic: int) -> Module | None:
        if (start, dynamic) not in self._opened:
            self._opened[start, dynamic] = None
            with suppress(Damage):
                self._opened[start, dynamic] = Module(self.memory, self.program, start, not dynamic)
        return self._opened[start, dynamic]

    def _loaded(self) -> list[tuple[int, int]]:
        """The address of each library and of its dynamic section, from the `link_map` of each `r_debug`."""
        if self._libraries is None:
            assert self.executable is not None
            self._libraries, word = [], self.memory.pointer_size
            namespace, entry = dict(self.executable.dynamic_entries).get(_DEBUG, 0), 0
            with suppress(Damage):
                for _ in range(limits.MODULES):
                    if entry:
                        start, _name, dynamic, entry = self.memory.words(entry, 4 * word)
                        if dynamic not in self.executable.extent:
                            self._libraries.append((start, dynamic))
                    elif namespace:
                        entry, has_next = (
                            self.memory.pointer(namespace + word),
                            self.memory.readers["i32"](namespace) > 1,
                        )
                        namespace = self.memory.pointer(namespace + 5 * word) if has_next else 0
                    else:
                        break
        return self._libraries
