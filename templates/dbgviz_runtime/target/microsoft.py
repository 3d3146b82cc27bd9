"""Microsoft's C++ ABI, which MSVC and clang-cl use.

A vtable is preceded by the address of a *locator*, which says where in the whole object its vptr lies, and leads to a
flat list of that object's bases. Virtual bases are found through a second kind of table, behind a *vbptr*.
"""

from __future__ import annotations

import re
import struct
from contextlib import suppress
from typing import Callable, Iterator, NamedTuple

from ..base import limits
from ..base.damage import Corrupt, Damage, Unavailable, or_damage
from .abi import CHECKED_MSVC_STL, LIBCXX, MSVC_STL, Abi, ClassName, Subobject
from .decorated_names import decorated, read_decorated

_LOCATOR = struct.Struct("<5I")
_BASE = struct.Struct("<2I3i")
_NOT_VIRTUAL = -1
_CLASS = re.compile(rb"\.\?A[UV]([^\x00-\x20\x7f]+)")
_UNDECORATED_VTABLE = re.compile(r"(?:const )?(.+)::`(?:local )?vftable'")
_INLINE_STRING = 16  # The bytes of a string's own buffer, which its size and its capacity follow.


class _Locator(NamedTuple):
    origin: int  # What the references in RTTI count from: the module's start in a 64-bit program, and otherwise 0.
    offset: int  # Of the vptr in the whole object.
    correction: int  # How far before the vptr a correction of that offset lies, or 0.
    name: ClassName
    hierarchy: int


class MicrosoftAbi(Abi):
    title = "Microsoft"
    has_open_ended_symbols = True

    def vtable_symbol(self, class_name: str) -> str:
        return f"??_7{decorated(class_name.split('::'))}6B"

    def variable_symbol(self, *names: str) -> str:
        return f"?{decorated(names)}"

    def constructor_prefix(self, class_name: str) -> str:
        return f"??0{decorated(class_name.split('::'))}"

    def class_of_vtable_symbol(self, symbol: str) -> str | None:
        if symbol.startswith(("??_7", "??_S")):  # The second is a module's own copy of an imported class's vtable.
            return read_decorated(symbol[len("??_7") :]).full
        undecorated = _UNDECORATED_VTABLE.match(symbol)
        return undecorated[1] if undecorated else None

    def mentions(self, name: ClassName, identifier: str) -> bool:
        return identifier in name.parts or (name.full is None and f"{identifier}@" in name.mangled)

    def class_in_rtti(self, vptr: int) -> ClassName:
        return self._locator(vptr).name

    def class_of_object(self, address: int) -> ClassName:
        return self.subobjects(address)[0].name

    def subobjects(self, address: int, vptr: int | None = None, size: int = 0) -> list[Subobject]:
        """A class whose virtual functions all come from virtual bases has no vptr of its own, so theirs are tried."""
        own = or_damage(lambda: self._parts(address, self.memory.pointer(address) if vptr is None else vptr))
        if not isinstance(own, Damage):
            return own
        if vptr is not None or isinstance(own, Unavailable):
            raise own
        for base in self._possible_virtual_bases(address, size):
            parts = or_damage(lambda at=base: self._parts(at, self.memory.pointer(at)))
            if isinstance(parts, Unavailable):
                raise parts
            if not isinstance(parts, Damage) and any(part.address == address for part in parts):
                return parts
        raise own

    def virtual_base(self, address: int, identifier: str) -> int:
        try:
            return super().virtual_base(address, identifier)
        except Corrupt:
            if next(self._possible_virtual_bases(address), None) is None:
                raise
        raise Unavailable(f"without a virtual function, the class has no RTTI to tell where its base {identifier} is")

    def library_in_symbols(self, method: str, has_text: Callable[[bytes], bool], tells_mode: bool) -> str | None:
        """Microsoft's own has the same names with and without debug iterators, so these can only reveal libc++."""
        signature = "QEBA_NPEAV" if self.memory.pointer_size == 8 else "QBE_NPAV"
        start = f"?{decorated(method.split('::'))}{signature}?$basic_string@DU?$char_traits@D@__"
        return LIBCXX if has_text(start.encode()) else None

    def library_of_empty_string(self, address: int) -> str | None:
        """With debug iterators, one more pointer comes first."""
        word = self.memory.pointer_size
        for library, start in ((MSVC_STL, address), (CHECKED_MSVC_STL, address + word)):
            if self.memory.words(start + _INLINE_STRING, 2 * word) == (0, _INLINE_STRING - 1):
                return library
        return None if any(self.memory.words(address, 3 * word)) else LIBCXX

    def _locator(self, vptr: int) -> _Locator:
        """Without RTTI, the word before a vtable belongs to something else."""
        try:
            return self._read_locator(self.memory.pointer(vptr - self.memory.pointer_size))
        except Damage:
            if self._may_be_vtable(vptr):
                raise Unavailable("the program has no RTTI") from None
            raise Corrupt(f"{vptr:#x} is not a vtable") from None

    def _read_locator(self, at: int) -> _Locator:
        signature, offset, correction, descriptor, hierarchy = _LOCATOR.unpack(self.memory.read(at, _LOCATOR.size))
        is_relative = self.memory.pointer_size == 8
        if signature != is_relative:
            raise Corrupt(f"{at:#x} is not a class's RTTI")
        origin = at - self.memory.readers["u32"](at + _LOCATOR.size) if is_relative else 0
        return _Locator(origin, offset, correction, self._name(origin + descriptor), origin + hierarchy)

    def _name(self, descriptor: int) -> ClassName:
        text = self.memory.c_string(descriptor + 2 * self.memory.pointer_size, limits.CLASS_NAME_BYTES)
        match = _CLASS.fullmatch(text)
        if match is None:
            raise Corrupt(f"{descriptor:#x} is not a class's RTTI")
        return read_decorated(match[1].decode("utf-8", "replace"))

    def _may_be_vtable(self, vptr: int) -> bool:
        """Whether it is a constant that starts with the address of another, as code is."""
        first, modules = or_damage(self.memory.pointer, vptr), self._get_modules()
        if isinstance(first, Damage) or vptr % self.memory.pointer_size or not self._may_be_constant(vptr):
            return False
        owner = None if modules is None else modules.at(vptr)
        if owner is not None and not owner.has_constants():
            return True
        return self.memory.can_read(first) and self._may_be_constant(first)

    def _parts(self, address: int, vptr: int) -> list[Subobject]:
        """The list has each class before its bases, and says how many of those follow."""
        memory, locator = self.memory, self._locator(vptr)
        u32, i32 = memory.readers["u32"], memory.readers["i32"]
        whole = address - locator.offset - (i32(address - locator.correction) if locator.correction else 0)
        count, entries = u32(locator.hierarchy + 8), locator.origin + u32(locator.hierarchy + 12)
        if not 0 < count <= limits.BASE_CLASSES:
            raise Corrupt(f"RTTI lists {count} classes")
        found: list[Subobject] = []
        path: list[tuple[Subobject, int, tuple[int, int]]] = []  # Each with its last base's index and its holder.
        for index in range(count):
            entry = memory.read(locator.origin + u32(entries + 4 * index), _BASE.size)
            descriptor, contained, offset, vbptr, slot = _BASE.unpack(entry)
            if vbptr != _NOT_VIRTUAL:  # Then the offset counts from the virtual base that holds it.
                offset += vbptr + i32(memory.pointer(whole + vbptr) + slot)
            while path and path[-1][1] < index:
                path.pop()
            is_virtual = bool(path) and vbptr != _NOT_VIRTUAL and path[-1][2] != (vbptr, slot)
            within = tuple(part for part, _, _ in path)
            found.append(Subobject(self._name(locator.origin + descriptor), whole + offset, is_virtual, within))
            path.append((found[-1], index + contained, (vbptr, slot)))
        return found

    def _possible_virtual_bases(self, address: int, size: int = 0) -> Iterator[int]:
        """A vbptr follows the other bases, at a place that only RTTI tells. Its table starts with the way back."""
        memory, i32 = self.memory, self.memory.readers["i32"]
        most, tries = limits.VBPTR_SEARCH_BYTES, iter(range(limits.VIRTUAL_BASE_TRIES))
        with suppress(Damage):
            for vbptr in range(address, address + min(size or most, most), memory.pointer_size):
                table = memory.pointer(vbptr)
                back = or_damage(i32, table) if table and table % 4 == 0 else None
                if isinstance(back, int) and address - vbptr <= back <= 0 and self._may_be_constant(table):
                    for slot, _ in zip(range(table + 4, table + 4 * limits.BASE_CLASSES, 4), tries):
                        distance = or_damage(i32, slot)
                        if not isinstance(distance, int) or not distance or not memory.can_read(vbptr + distance):
                            break
                        yield vbptr + distance

    def _may_be_constant(self, address: int) -> bool:
        modules = self._get_modules()
        if modules is None or modules.executable is None:
            return True
        owner = modules.at(address)
        return owner is not None and any(address in each for each in owner.constants)
