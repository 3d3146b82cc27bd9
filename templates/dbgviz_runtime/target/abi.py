"""What a C++ ABI decides: mangled names, vtables and run-time type information (RTTI). `selection.py` picks one.

Stripped libraries keep RTTI, and it is the only place that says where a virtual base is.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable, Iterable, NamedTuple

from ..base.damage import Damage, Unavailable, or_damage

if TYPE_CHECKING:
    from .memory import Memory
    from .modules import Modules

# The standard libraries, which each lay out a string in their own way.
LIBSTDCXX, OLD_LIBSTDCXX, LIBCXX = "libstdc++", "libstdc++ with _GLIBCXX_USE_CXX11_ABI=0", "libc++"
MSVC_STL, CHECKED_MSVC_STL = "Microsoft's library", "Microsoft's library with debug iterators"
DEBUG_MODE = " in debug mode"


class ClassName:
    """A class, as RTTI names it."""

    def __init__(self, mangled: str, full: str | None, parts: list[str]) -> None:
        self.mangled = mangled
        self.full = full  # None where it cannot be spelt, which is never so for a generated message.
        self.parts = parts  # As many of its identifiers as can be read, without template arguments.

    def __str__(self) -> str:
        return "::".join(self.parts) or self.mangled


class Subobject(NamedTuple):
    name: ClassName
    address: int
    is_virtual: bool
    within: tuple[Subobject, ...]  # The classes that lead to it, from the whole object.


class Abi:
    """Whatever reads RTTI raises Unavailable for a program built without it, and other Damage for garbage.

    A `vptr` is what an object holds to point at its vtable.
    """

    title = ""
    vtable_header_words = 0  # Between a vtable's symbol and the vptr.
    has_open_ended_symbols = False  # The symbols given here lack an ending, such as the variable's type.

    def __init__(self, memory: Memory, get_modules: Callable[[], Modules | None]) -> None:
        self.memory, self._get_modules = memory, get_modules

    def vtable_symbol(self, class_name: str) -> str:
        raise NotImplementedError

    def variable_symbol(self, *names: str) -> str:
        raise NotImplementedError

    def constructor_prefix(self, class_name: str) -> str:
        raise NotImplementedError

    def function_prefixes(self, name: str) -> list[str]:
        """How the symbols of a function's overloads may start."""
        return []

    def class_of_vtable_symbol(self, symbol: str) -> str | None:
        """A debugger may give the symbol mangled or not."""
        raise NotImplementedError

    def mentions(self, name: ClassName, identifier: str) -> bool:
        raise NotImplementedError

    def class_in_rtti(self, vptr: int) -> ClassName:
        raise NotImplementedError

    def subobjects(self, address: int, vptr: int | None = None, size: int = 0) -> list[Subobject]:
        """The whole object first. Given the `vptr` of a class without virtual bases, it needs no object.

        `size` is that of the part at `address`, if it is known.
        """
        raise NotImplementedError

    def class_of_object(self, address: int) -> ClassName:
        """That of the whole object."""
        raise NotImplementedError

    def library_in_symbols(self, method: str, has_text: Callable[[bytes], bool], tells_mode: bool) -> str | None:
        """The standard library, by the symbol of a const method that takes a `std::string*` and gives a bool."""
        raise NotImplementedError

    def library_of_empty_string(self, address: int) -> str | None:
        """One that has not been constructed yet passes for libc++'s."""
        raise NotImplementedError

    def has_usual_libcxx(self, constants: Iterable[bytes]) -> bool | None:
        """Whether libc++ has its stable ABI, by the names among a module's constants. None if they name no libc++."""
        return None

    def debug_mode_symbol(self, element: str) -> bytes:
        """Part of a symbol that only a checked vector of a class has, where a standard library has such a mode."""
        return b""

    def class_of_vtable(self, vptr: int) -> str | None:
        """The full name of a class, from RTTI or else the vtable's symbol. It is None for garbage.

        Raises Unavailable for a vtable that has neither.
        """
        described = or_damage(self.class_in_rtti, vptr)
        if not isinstance(described, Damage):
            return described.full
        # A linker may give one vtable to several classes.
        names = set(filter(None, map(self.class_of_vtable_symbol, self._symbols_of_vtable(vptr))))
        if len(names) != 1 and isinstance(described, Unavailable):
            raise described
        return names.pop() if len(names) == 1 else None

    def virtual_base(self, address: int, identifier: str) -> int:
        parts = self.subobjects(address)
        places = {part.address for part in parts if part.is_virtual and part.name.parts[-1:] == [identifier]}
        if len(places) != 1:
            raise Unavailable(f"RTTI shows {len(places)} virtual bases named {identifier}")
        return places.pop()

    def _symbols_of_vtable(self, vptr: int) -> list[str]:
        header, modules = self.vtable_header_words * self.memory.pointer_size, self._get_modules()
        known = [] if modules is None else modules.unlisted_symbols_at(vptr - header)
        symbol = None if known else self.memory.target.symbol_at(vptr)
        # Any other offset is into a neighbour's symbol.
        return [symbol[0]] if symbol and symbol[1] == header else known
