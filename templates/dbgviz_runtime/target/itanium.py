"""The Itanium C++ ABI, which GCC and Clang use everywhere but with Microsoft's libraries. So mingw has it too."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from typing import Callable, Iterable, Sequence

from ..base import limits
from ..base.damage import Corrupt, Damage, Unavailable, or_damage
from .abi import DEBUG_MODE, LIBCXX, LIBSTDCXX, OLD_LIBSTDCXX, Abi, ClassName, Subobject
from .memory import Memory

_MANGLED = re.compile(rb"\*?([NSZ\d][\w$.]*)")
_VIRTUAL_FLAG = 1
_OFFSET_SHIFT = 8
_RELATIVE_ENTRY = 4
_LARGEST_OFFSET = 2**24
_LENGTH = re.compile(r"N?(?:St)?([0-9]{1,4})")
_ABBREVIATED = {"Si": "basic_istream", "So": "basic_ostream", "Sd": "basic_iostream"}
_LIBCXX_NAMESPACE = re.compile(rb"NSt(3__[12]|6__ndk1|4__Cr)\d")
_STRINGS = {"NSt7__cxx11": LIBSTDCXX, "Ss": OLD_LIBSTDCXX, "NSt": LIBCXX}


def _spelt(names: Sequence[str]) -> str:
    return "".join(f"{len(name)}{name}" for name in names)


def _nested(names: Sequence[str]) -> str:
    return f"N{_spelt(names)}E" if len(names) > 1 else _spelt(names)


@lru_cache(maxsize=limits.CACHED_CLASS_NAMES)
def read_class_name(mangled: str) -> ClassName:
    """`N4shop5OrderE` is `shop::Order`. It stops at any template arguments."""
    parts, rest = [], mangled
    while length := _LENGTH.match(rest):
        end = length.end() + int(length[1])
        parts.append(rest[length.end() : end])
        rest = rest[end:]
    is_plain = _nested(parts) == mangled and all(part.isascii() and part.isidentifier() for part in parts)
    full = "::".join("(anonymous namespace)" if part.startswith("_GLOBAL__N") else part for part in parts)
    return ClassName(mangled, full if is_plain and full else None, parts)


class ItaniumAbi(Abi):
    title = "Itanium"
    vtable_header_words = 2  # The offset to the top, and the RTTI.

    def vtable_symbol(self, class_name: str) -> str:
        return f"_ZTV{_nested(class_name.split('::'))}"

    def variable_symbol(self, *names: str) -> str:
        return f"_Z{_nested(names)}" if len(names) > 1 else names[0]

    def constructor_prefix(self, class_name: str) -> str:
        return f"_ZN{_spelt(class_name.split('::'))}C"

    def function_prefixes(self, name: str) -> list[str]:
        """A method may be const or have an ABI tag, and a function may be static."""
        *scopes, own = name.split("::")
        last = _spelt([own])
        if not scopes:
            return [f"_Z{last}", f"_ZL{last}"]
        return [
            f"_ZN{const}{_spelt(scopes)}{end}" for const in ("", "K") for end in (f"{last}E", f"{last}B", f"L{last}E")
        ]

    def class_of_vtable_symbol(self, symbol: str) -> str | None:
        name = symbol.partition("@")[0]
        if name.startswith("vtable for "):
            return name[len("vtable for ") :]
        return read_class_name(name[len("_ZTV") :]).full if name.startswith("_ZTV") else None

    def mentions(self, name: ClassName, identifier: str) -> bool:
        return _spelt([identifier]) in name.mangled or _ABBREVIATED.get(name.mangled) == identifier

    def class_in_rtti(self, vptr: int) -> ClassName:
        return read_class_name(_name(self.memory, _type_info(self.memory, vptr)[0]))

    def class_of_object(self, address: int) -> ClassName:
        return self.class_in_rtti(self.memory.pointer(address))

    def subobjects(self, address: int, vptr: int | None = None, size: int = 0) -> list[Subobject]:
        memory, word = self.memory, self.memory.pointer_size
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
            found.append(Subobject(read_class_name(_name(memory, type_info)), at, is_virtual, within))
            within += (found[-1],)
            kind = _kind(memory, type_info)
            if "__si_class" in kind:
                waiting.append((memory.pointer(type_info + 2 * word), at, False, within))
            elif "__vmi_class" in kind:
                for n in range(min(memory.readers["u32"](type_info + 2 * word + 4), limits.BASE_CLASSES + 1)):
                    base = type_info + 2 * word + 8 + 2 * word * n
                    flags = signed_word(base + word)  # It is a `long`, or where that is narrower, a `long long`.
                    offset, is_virtual = flags >> _OFFSET_SHIFT, bool(flags & _VIRTUAL_FLAG)
                    if is_virtual:  # Then the offset is that of a slot in the vtable, which holds the real one.
                        offset = vtable_entry(memory.pointer(at) + offset)
                    waiting.append((memory.pointer(base), at + offset, is_virtual, within))
        return found

    def library_in_symbols(self, method: str, has_text: Callable[[bytes], bool], tells_mode: bool) -> str | None:
        start = f"{_spelt(method.split('::')[-2:])}EP"  # Its namespace may have been renamed.
        found = next((library for string, library in _STRINGS.items() if has_text(f"{start}{string}".encode())), None)
        return found and found + DEBUG_MODE * (tells_mode and has_text(b"St7__debug6vector"))

    def library_of_empty_string(self, address: int) -> str | None:
        """In libstdc++, a string starts with the address of its characters, which the newer kind holds inside."""
        first = self.memory.pointer(address)
        return LIBCXX if not first else LIBSTDCXX if first == address + 2 * self.memory.pointer_size else OLD_LIBSTDCXX

    def has_usual_libcxx(self, constants: Iterable[bytes]) -> bool | None:
        found = next(filter(None, map(_LIBCXX_NAMESPACE.search, constants)), None)
        return None if found is None else found[1] in (b"3__1", b"6__ndk1")

    def debug_mode_symbol(self, element: str) -> bytes:
        return f"St7__debug6vectorI{_nested(element.split('::'))}".encode()


def _type_info(memory: Memory, vptr: int) -> tuple[int, int]:
    """Its address, and the size of the vtable's entries. Clang's relative vtables hold 32-bit distances."""
    type_info = memory.pointer(vptr - memory.pointer_size)
    # A vtable with no function of its own still has the offset of a virtual base.
    if not type_info and (memory.pointer(vptr) or 0 < memory.pointer(vptr - 3 * memory.pointer_size) < _LARGEST_OFFSET):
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
