"""The Itanium C++ ABI, which GCC and Clang use on Linux: mangled names, vtables and run-time type information (RTTI).

Stripped libraries keep RTTI, and it is the only place that says where a virtual base is.
"""

from __future__ import annotations

import re
from typing import NamedTuple, Sequence

from ..base import limits
from ..base.damage import Corrupt, Unavailable, Unreadable
from .memory import Memory

_MANGLED = re.compile(rb"\*?([NSZ\d][\w$.]*)")
_VIRTUAL_FLAG = 1
_OFFSET_SHIFT = 8
_LENGTH = re.compile(r"N?(?:St)?([0-9]{1,4})")
_ABBREVIATED = {"Si": "basic_istream", "So": "basic_ostream", "Sd": "basic_iostream"}


def _spelt(names: Sequence[str]) -> str:
    return "".join(f"{len(name)}{name}" for name in names)


def _nested(names: Sequence[str]) -> str:
    return f"N{_spelt(names)}E" if len(names) > 1 else _spelt(names)


def variable_symbol(*names: str) -> str:
    return f"_Z{_nested(names)}" if len(names) > 1 else names[0]


def file_static_symbol(scope: str, name: str) -> str:
    return f"_ZN{_spelt([scope])}L{_spelt([name])}E"


def function_static_symbol(scope: str, function: str, name: str) -> str:
    """The symbol of a static variable in a function without parameters."""
    return f"_ZZ{_nested([scope, function])}vE{_spelt([name])}"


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


def subobjects(memory: Memory, address: int) -> list[Subobject]:
    """The whole object first. Raises Unavailable for a program built without RTTI, and other Damage for garbage."""
    word = memory.pointer_size
    signed_word = memory.readers[f"i{8 * word}"]
    vptr = memory.pointer(address)
    type_info = _type_info(memory, vptr)
    found: list[Subobject] = []
    waiting: list[tuple[int, int, bool, tuple[Subobject, ...]]] = []
    waiting.append((type_info, address + signed_word(vptr - 2 * word), False, ()))
    while waiting:
        if len(found) + len(waiting) > limits.BASE_CLASSES:
            raise Corrupt("RTTI lists too many bases")
        type_info, at, is_virtual, within = waiting.pop()
        found.append(Subobject(_name(memory, type_info), at, is_virtual, within))
        within += (found[-1],)
        kind = _name(memory, memory.pointer(memory.pointer(type_info) - word))
        if "__si_class" in kind:
            waiting.append((memory.pointer(type_info + 2 * word), at, False, within))
        elif "__vmi_class" in kind:
            for n in range(min(memory.readers["u32"](type_info + 2 * word + 4), limits.BASE_CLASSES + 1)):
                base = type_info + 2 * word + 8 + 2 * word * n
                flags = signed_word(base + word)
                offset, is_virtual = flags >> _OFFSET_SHIFT, bool(flags & _VIRTUAL_FLAG)
                if is_virtual:  # Then the offset is that of a slot in the vtable, which holds the real one.
                    offset = signed_word(memory.pointer(at) + offset)
                waiting.append((memory.pointer(base), at + offset, is_virtual, within))
    return found


def class_name(memory: Memory, address: int) -> str:
    """The name of the whole object's class, without its namespace."""
    mangled = _name(memory, _type_info(memory, memory.pointer(address)))
    return (name_parts(mangled) or [mangled])[-1]


def class_of_vtable(memory: Memory, vptr: int) -> str | None:
    """The full name of a class that is no template, from the vtable's symbol or else RTTI. It is None for garbage."""
    symbol = memory.target.symbol_at(vptr)
    # An object points just past the offset-to-top and RTTI words. Any other offset is a neighbour's symbol.
    name = class_of_vtable_symbol(symbol[0]) if symbol and symbol[1] == 2 * memory.pointer_size else None
    try:
        return name or demangled_class(_name(memory, _type_info(memory, vptr)))
    except (Unreadable, Corrupt):
        return None


def virtual_base(memory: Memory, address: int, identifier: str) -> int:
    parts = subobjects(memory, address)
    places = {part.address for part in parts if part.is_virtual and name_parts(part.mangled)[-1:] == [identifier]}
    if len(places) != 1:
        raise Unavailable(f"RTTI shows {len(places)} virtual bases named {identifier}")
    return places.pop()


def _type_info(memory: Memory, vptr: int) -> int:
    type_info = memory.pointer(vptr - memory.pointer_size)
    if not type_info and memory.pointer(vptr):
        raise Unavailable("the program has no RTTI")
    return type_info


def _name(memory: Memory, type_info: int) -> str:
    name = memory.c_string(memory.pointer(type_info + memory.pointer_size), limits.CLASS_NAME_BYTES)
    match = _MANGLED.fullmatch(name)
    if match is None:
        raise Corrupt(f"{type_info:#x} is not a class's RTTI")
    return match[1].decode()
