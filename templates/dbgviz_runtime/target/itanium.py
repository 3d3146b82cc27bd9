"""The Itanium C++ ABI, which GCC and Clang use on Linux: mangled names, vtables and run-time type information (RTTI).

Stripped libraries keep RTTI, and it is the only place that says where a virtual base is.
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple, Sequence

from ..base import limits
from ..base.damage import Corrupt, Damage, Unavailable, or_damage
from .memory import Memory

_MANGLED = re.compile(rb"\*?([NSZ\d][\w$.]*)")
_VIRTUAL_FLAG = 1
_OFFSET_SHIFT = 8
_RELATIVE_ENTRY = 4
_LENGTH = re.compile(r"N?(?:St)?([0-9]{1,4})")
_ABBREVIATED = {"Si": "basic_istream", "So": "basic_ostream", "Sd": "basic_iostream"}


def _spelt(names: Sequence[str]) -> str:
    return "".join(f"{len(name)}{name}" for name in names)


def _nested(names: Sequence[str]) -> str:
    return f"N{_spelt(names)}E" if len(names) > 1 else _spelt(names)


def variable_symbol(*names: str) -> str:
    return f"_Z{_nested(names)}" if len(names) > 1 else names[0]


def vtable_symbol(class_name: str) -> str:
    return f"_ZTV{_nested(class_name.split('::'))}"


def name_parts(mangled: str) -> list[str]:
    """The parts of a qualified name, up to any template arguments."""
    names = []
    while length := _LENGTH.match(mangled):
        end = length.end() + int(length[1])
        names.append(mangled[length.end() : end])
        mangled = mangled[end:]
    return names


def demangled_class(mangled: str) -> str | None:
    """`N4shop5OrderE` is `shop::Order`. It gives None for a template, which a generated message never is."""
    names = name_parts(mangled)
    if _nested(names) != mangled or not all(name.isascii() and name.isidentifier() for name in names):
        return None
    return "::".join("(anonymous namespace)" if name.startswith("_GLOBAL__N") else name for name in names) or None


def mentions(mangled: str, identifier: str) -> bool:
    return _spelt([identifier]) in mangled or _ABBREVIATED.get(mangled) == identifier


def class_of_vtable_symbol(symbol: str) -> str | None:
    """A debugger may give the symbol mangled or not."""
    name = symbol.partition("@")[0]
    if name.startswith("vtable for "):
        return name[len("vtable for ") :]
    return demangled_class(name[len("_ZTV") :]) if name.startswith("_ZTV") else None


class Subobject(NamedTuple):
    mangled: str
    address: int
    is_virtual: bool
    within: tuple[Subobject, ...]  # The classes that lead to it, from the whole object.

    @property
    def display_name(self) -> str:
        return "::".join(name_parts(self.mangled)) or self.mangled


def subobjects(memory: Memory, address: int, vptr: int | None = None) -> list[Subobject]:
    """The whole object first. Raises Unavailable for a program built without RTTI, and other Damage for garbage.

    Given the `vptr` of a class without virtual bases, it needs no object.
    """
    word = memory.pointer_size
    signed_word = memory.readers[f"i{8 * word}"]
    vptr = memory.pointer(address) if vptr is None else vptr
    type_info, entry = _type_info(memory, vptr)
    vtable_entry = memory.readers[f"i{8 * entry}"]
    found: list[Subobject] = []
    waiting: list[tuple[int, int, bool, tuple[Subobject, ...]]] = []
    waiting.append((type_info, address + vtable_entry(vptr - 2 * entry), False, ()))
    while waiting:
        if len(found) + len(waiting) > limits.BASE_CLASSES:
            raise Corrupt("RTTI lists too many bases")
        type_info, at, is_virtual, within = waiting.pop()
        found.append(Subobject(_name(memory, type_info), at, is_virtual, within))
        within += (found[-1],)
        kind = _kind(memory, type_info)
        if "__si_class" in kind:
            waiting.append((memory.pointer(type_info + 2 * word), at, False, within))
        elif "__vmi_class" in kind:
            for n in range(min(memory.readers["u32"](type_info + 2 * word + 4), limits.BASE_CLASSES + 1)):
                base = type_info + 2 * word + 8 + 2 * word * n
                flags = signed_word(base + word)
                offset, is_virtual = flags >> _OFFSET_SHIFT, bool(flags & _VIRTUAL_FLAG)
                if is_virtual:  # Then the offset is that of a slot in the vtable, which holds the real one.
                    offset = vtable_entry(memory.pointer(at) + offset)
                waiting.append((memory.pointer(base), at + offset, is_virtual, within))
    return found


def class_name(memory: Memory, address: int) -> str:
    """The name of the whole object's class, without its namespace."""
    mangled = _name(memory, _type_info(memory, memory.pointer(address))[0])
    return (name_parts(mangled) or [mangled])[-1]


def class_of_vtable(memory: Memory, vptr: int) -> str | None:
    """The full name of a class that is no template, from RTTI or else the vtable's symbol. It is None for garbage.

    Raises Unavailable for a vtable that has neither.
    """
    mangled = or_damage(lambda: _name(memory, _type_info(memory, vptr)[0]))
    if not isinstance(mangled, Damage):
        return demangled_class(mangled)
    symbol = memory.target.symbol_at(vptr)
    # An object points just past the offset-to-top and RTTI entries. Any other offset is a neighbour's symbol.
    name = class_of_vtable_symbol(symbol[0]) if symbol and symbol[1] == 2 * memory.pointer_size else None
    if name is None and isinstance(mangled, Unavailable):
        raise mangled
    return name


def virtual_base(memory: Memory, address: int, identifier: str) -> int:
    parts = subobjects(memory, address)
    places = {part.address for part in parts if part.is_virtual and name_parts(part.mangled)[-1:] == [identifier]}
    if len(places) != 1:
        raise Unavailable(f"RTTI shows {len(places)} virtual bases named {identifier}")
    return places.pop()


def _type_info(memory: Memory, vptr: int) -> tuple[int, int]:
    """Its address, and the size of the vtable's entries. Clang's relative vtables hold 32-bit distances."""
    type_info = memory.pointer(vptr - memory.pointer_size)
    if not type_info and memory.pointer(vptr):
        raise Unavailable("the program has no RTTI")
    distance = memory.readers["i32"](vptr - _RELATIVE_ENTRY)
    if distance and isinstance(or_damage(_name, memory, type_info), Damage):
        with suppress(Damage):
            relative = memory.pointer(vptr + distance)
            _name(memory, relative)
            return relative, _RELATIVE_ENTRY
    return type_info, memory.pointer_size


def _kind(memory: Memory, type_info: int) -> str:
    """The class of an RTTI record. Code with relative vtables points at the C++ library's vtable one entry too soon."""
    vptr = memory.pointer(type_info)
    is_too_soon = not memory.pointer(vptr - memory.pointer_size)
    return _name(memory, memory.pointer(vptr) if is_too_soon else _type_info(memory, vptr)[0])


def _name(memory: Memory, type_info: int) -> str:
    name = memory.c_string(memory.pointer(type_info + memory.pointer_size), limits.CLASS_NAME_BYTES)
    match = _MANGLED.fullmatch(name)
    if match is None:
        raise Corrupt(f"{type_info:#x} is not a class's RTTI")
    return match[1].decode()
