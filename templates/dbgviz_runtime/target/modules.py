"""The program's executable and shared libraries, in any object file format. `selection.py` picks the format.

They are read from the program's memory, which needs no symbol and no local file.
"""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Callable, Iterator

from ..base import limits
from ..base.damage import Damage, or_damage

if TYPE_CHECKING:
    from .abi import Abi
    from .memory import Memory
    from .program import DebugType, Program
    from .symbols import Symbol, Symbols


def is_windows(triple: str) -> bool:
    """Clang's own spelling of a triple has `windows` for mingw and Cygwin too."""
    return "-windows-" in triple


class Module:
    extent: range
    constants: list[range]  # Its code is among them.
    relocated: range  # The constants that hold pointers.
    handle: int  # How the debugger knows it.
    is_at_fixed_address = False  # Then any of its constants may hold pointers.

    def __init__(self, modules: Modules) -> None:
        self.memory, self.program, self.abi = modules.memory, modules.program, modules.abi

    @property
    def variables(self) -> list[range]:
        """The data that has an initial value and may be written to."""
        raise NotImplementedError

    @cached_property
    def name(self) -> str:
        """That under which others link to it. An executable has none."""
        raise NotImplementedError

    @cached_property
    def needed(self) -> list[str]:
        """The names of the libraries that it links to."""
        raise NotImplementedError

    @property
    def version(self) -> tuple[int, ...]:
        """What it says itself, where the format has a place for that besides the name."""
        return ()

    @cached_property
    def exported_names(self) -> bytes:
        """Text that has, among other things, the symbols that it exports."""
        raise NotImplementedError

    @cached_property
    def is_same_as_file(self) -> bool | None:
        """False for a file that was rebuilt after the program started, and None if the file is not at hand."""
        raise NotImplementedError

    @cached_property
    def symbols(self) -> Symbols:
        raise NotImplementedError

    @cached_property
    def paths(self) -> list[str]:
        return self.program.files_of(self.handle)

    def has_constants(self) -> bool:
        """A core leaves them out, so the debugger has them only if it has found the module's file."""
        return all(self.memory.can_read(each.stop - 1) for each in self.constants)

    def may_have_foreign_constants(self) -> bool:
        """Whether the debugger may have taken them from the file of another build, to fill in a core."""
        return self.is_same_as_file is False and self.program.core_file() is not None

    @property
    def file_name(self) -> str:
        path = next(iter(self.paths), None) or self.program.mapped_path(self.extent.start)
        return os.path.basename(path) if path else self.name or "a library"

    def find_variable(self, *names: str) -> Symbol | None:
        return self.symbols.find(self.abi.variable_symbol(*names), self.abi.has_open_ended_symbols)

    def find_vtable(self, class_name: str) -> int | None:
        """What the objects of a class hold to point at it."""
        symbol = self.symbols.find(self.abi.vtable_symbol(class_name), self.abi.has_open_ended_symbols)
        return None if symbol is None else symbol.address + self.abi.vtable_header_words * self.memory.pointer_size

    def find_functions(self, name: str) -> dict[int, str]:
        """The symbol of each overload by its address. The name is qualified but has no parameters, or is a symbol."""
        return {}

    def code_mark(self) -> int | None:
        """It differs between two builds, but stripping does not change it. Raises Damage."""
        return None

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
    """The executable is read at once, and the libraries when they are needed.

    This class itself serves a format that is not read, such as Mach-O. It has no modules, and only asks the debugger.
    """

    format_name = ""

    def __init__(self, memory: Memory, program: Program, start: int | None, abi: Abi) -> None:
        self.memory, self.program, self.abi = memory, program, abi
        self._opened: dict[tuple[int, int], Module | None] = {}
        self._libraries: list[tuple[int, int]] | None = None
        self.executable = None if start is None else self._open(start, 0)

    def forget_memory(self) -> None:
        """A debugger that lacks a library's file does not tell when it is loaded."""
        self.memory.forget()
        self._libraries = None

    def __iter__(self) -> Iterator[Module]:
        if self.executable is not None:
            yield self.executable
            yield from filter(None, (self._open(*library) for library in self._loaded()))

    def without_files(self) -> list[Module]:
        """Those that cannot be searched, since the debugger lacks their files or has those of another build."""
        return [module for module in self if not module.has_constants() or module.may_have_foreign_constants()]

    def starting_with(self, first: Module | None) -> Iterator[Module]:
        return chain([first] if first else [], (each for each in self if each is not first))

    def named(self, name: str, user: Module | None = None) -> Module | None:
        """The library that a module links to. Each of the loader's namespaces may have its own."""
        found = (module for module in self if module.name == name)
        return next(
            (each for each in found if user is None or self._namespace_of(each) == self._namespace_of(user)), None
        )

    def _namespace_of(self, module: Module) -> int:
        return 0

    def at(self, address: int) -> Module | None:
        if self.executable is None or address in self.executable.extent:
            return self.executable
        nearest = max((library for library in self._loaded() if library[0] <= address), default=None)
        module = None if nearest is None else self._open(*nearest)
        return module if module is not None and address in module.extent else None

    def could_be_for(self, triple: str) -> bool:
        return True

    def origins_of_vtable(self, owner: Module, vptr: int, holds_only_bases: Callable[[Module], bool]) -> list[Module]:
        """The modules that define the class, if its vtable in `owner` is a mere copy."""
        return []

    def other_abi_of(self, vptr: int) -> str | None:
        """The title of the ABI that a vtable follows, if that is known not to be the expected one."""
        return None

    def unlisted_symbols_at(self, address: int) -> list[str]:
        """The symbols that start there, in a format of which debuggers do not list them all."""
        return []

    def debug_type(self, name: str, module: Module | None) -> DebugType | None:
        """A class or enum, from the debug info of one module or else of any."""
        return self.program.debug_type(name, None if module is None else module.handle)

    def debug_constant(self, name: str, module: Module | None) -> int | None:
        return self.program.debug_constant(name, None if module is None else module.handle)

    def _read_module(self, start: int, handle: int) -> Module:
        raise NotImplementedError

    def _list_libraries(self) -> list[tuple[int, int]]:
        """The address and the handle of each."""
        raise NotImplementedError

    def _open(self, start: int, handle: int) -> Module | None:
        if (start, handle) not in self._opened:
            module = or_damage(self._read_module, start, handle)
            self._opened[start, handle] = None if isinstance(module, Damage) else module
        return self._opened[start, handle]

    def _loaded(self) -> list[tuple[int, int]]:
        if self._libraries is None:
            self._libraries = self._list_libraries()
        return self._libraries
