"""A PDB's types, as the `DebugType` that verification compares. A record that cannot be read is of no kind."""

from __future__ import annotations

import struct
from contextlib import suppress
from functools import cached_property
from typing import Iterable, Iterator

from ..base import limits
from ..base.type_names import normalise
from .local_file import UNUSABLE
from .pdb_streams import read_number
from .pdb_type_index import FIRST_RECORD, TypeIndex
from .program import DebugMember

_MODIFIER, _POINTER, _FIELDS, _BIT_FIELD = 0x1001, 0x1002, 0x1203, 0x1205
_ARRAY, _CLASS, _STRUCT, _UNION, _ENUM, _INTERFACE = 0x1503, 0x1504, 0x1505, 0x1506, 0x1507, 0x1519
_DECLARED, _LOCAL, _HAS_UNIQUE_NAME = 0x80, 0x100, 0x200
_MEMBER_POINTER_MODES = (2, 3)
_POINTER_SIZES = {4: 4, 6: 8}  # By the mode in a fundamental type's number.
# The kind, size and sign of each. The sign of a plain `char` is not recorded.
_FUNDAMENTAL: dict[int, tuple[str, int, bool | None]] = {
    **{0x30: ("bool", 1, False), 0x70: ("int", 1, None), 0x08: ("int", 4, True)},
    **{0x46: ("float", 2, True), 0x40: ("float", 4, True), 0x41: ("float", 8, True)},
    **{0x71: ("int", 2, False), 0x7A: ("int", 2, False), 0x7B: ("int", 4, False), 0x7C: ("int", 1, False)},
    **{
        number: ("int", size, is_signed)
        for is_signed, sizes in (
            (True, {0x10: 1, 0x11: 2, 0x12: 4, 0x13: 8, 0x14: 16, 0x68: 1, 0x72: 2, 0x74: 4, 0x76: 8, 0x78: 16}),
            (False, {0x20: 1, 0x21: 2, 0x22: 4, 0x23: 8, 0x24: 16, 0x69: 1, 0x73: 2, 0x75: 4, 0x77: 8, 0x79: 16}),
        )
        for number, size in sizes.items()
    },
}

_BASE, _VIRTUAL_BASE, _CONTINUATION, _ENUMERATOR, _MEMBER, _METHOD = 0x1400, 0x1401, 0x1404, 0x1502, 0x150D, 0x1511
# What an entry of a list of fields has after its kind and its attributes: so many types, numbers and names.
_ENTRIES = {
    **{_BASE: (1, 1, 0), _VIRTUAL_BASE: (2, 2, 0), _CONTINUATION: (1, 0, 0), _ENUMERATOR: (0, 1, 1)},
    **{_MEMBER: (1, 1, 1), _METHOD: (1, 0, 1), 0x1402: (2, 2, 0), 0x1409: (1, 0, 0), 0x140B: (1, 0, 0)},
    **dict.fromkeys((0x150C, 0x150E, 0x150F, 0x1510, 0x1512), (1, 0, 1)),
}
_NEW_VIRTUAL_METHODS = (4, 6)  # These also have their place in the vtable.
_FIRST_PADDING = 0xF0


def find_type(index: TypeIndex, name: str) -> PdbType | None:
    name = name.replace("(anonymous namespace)", "`anonymous namespace'")
    if "<" not in name:
        found = (PdbType(index, number) for number in index.hashed_like(name.encode()))
        return _the_definition(each for each in found if each.name == name)
    # Each compiler spaces template arguments its own way, so the hash is of no use.
    start, wanted = name[: name.index("<") + 1], normalise(name, frozenset())
    found = (PdbType(index, number) for number in index.containing(start.encode()))
    named = (each for each in found if each.name.startswith(start))
    return _the_definition(each for each in named if normalise(each.name, frozenset()) == wanted)


def _the_definition(types: Iterable[PdbType]) -> PdbType | None:
    """An incremental link keeps the definitions of earlier builds. If they differ, nothing tells which is in use."""
    definitions = [each for each in types if each.is_definition]
    is_clear = len(definitions) == 1 or len({each.outline() for each in definitions}) == 1
    return definitions[-1] if is_clear else None


class PdbType:
    def __init__(self, index: TypeIndex, number: int) -> None:
        self._index = index
        self.kind, self.name = "", f"type {number:#x}"
        self.is_definition = False  # Of a class or an enum. Most records refer to a mere declaration.
        self.bit_offset = self.bit_width = 0
        self._size: int | None = None
        self._is_signed: bool | None = None
        self._target = self._fields = self._flags = 0
        self._unique_name = b""
        with suppress(*UNUSABLE):
            self._read(number)

    def _read(self, number: int) -> None:
        for _ in range(limits.FORWARDS):
            if number < FIRST_RECORD:
                self._read_fundamental(number)
                return
            record = self._index.record(number)
            leaf, number = struct.unpack_from("<HI", record)
            if leaf == _BIT_FIELD:
                self.bit_width, self.bit_offset = record[6], record[7]
            elif leaf != _MODIFIER:
                self._read_record(leaf, record)
                return

    def _read_fundamental(self, number: int) -> None:
        if number >> 8 in _POINTER_SIZES:
            self.kind, self._size, self._target = "pointer", _POINTER_SIZES[number >> 8], number & 0xFF
        elif number in _FUNDAMENTAL:
            self.kind, self._size, self._is_signed = _FUNDAMENTAL[number]

    def _read_record(self, leaf: int, record: bytes) -> None:
        if leaf == _POINTER:
            self._target, attributes = struct.unpack_from("<II", record, 2)
            self.kind = "" if attributes >> 5 & 7 in _MEMBER_POINTER_MODES else "pointer"
            self._size = attributes >> 13 & 0x3F or None
        elif leaf == _ARRAY:
            (self._target,), (self._size, _) = struct.unpack_from("<I", record, 2), read_number(record, 10)
            self.kind = "array"
        elif leaf == _ENUM:
            self._flags, self._target, self._fields = struct.unpack_from("<HII", record, 4)
            self._read_names("enum", record[14:])
        elif leaf in (_CLASS, _STRUCT, _INTERFACE, _UNION):
            self._flags, self._fields = struct.unpack_from("<HI", record, 4)
            self._size, end = read_number(record, 10 if leaf == _UNION else 18)
            self._read_names("record", record[end:])

    def _read_names(self, kind: str, text: bytes) -> None:
        name, _, rest = text.partition(b"\0")
        self.kind, self.name, self.is_definition = kind, name.decode("utf-8", "replace"), not self._flags & _DECLARED
        self._unique_name = rest.partition(b"\0")[0] if self._flags & _HAS_UNIQUE_NAME else b""

    @cached_property
    def _definition(self) -> PdbType | None:
        if self.is_definition or self.kind not in ("record", "enum"):
            return self
        key = (self._flags & _LOCAL and self._unique_name) or self.name.encode()
        found = (PdbType(self._index, number) for number in self._index.hashed_like(key))
        return _the_definition(each for each in found if self._may_be(each))

    def _may_be(self, other: PdbType) -> bool:
        unique_names = {self._unique_name, other._unique_name} - {b""}
        return (self.kind, self.name) == (other.kind, other.name) and len(unique_names) < 2

    @property
    def size(self) -> int | None:
        defined = self._definition
        return None if defined is None else defined.target()._size if self.kind == "enum" else defined._size

    def is_signed(self) -> bool | None:
        return self._is_signed

    def target(self) -> PdbType:
        return PdbType(self._index, self._target)

    def members(self) -> list[DebugMember] | None:
        entries = self._definition._entries if self.kind == "record" and self._definition else None
        return None if entries is None else list(self._members(entries))

    def _members(self, entries: list[tuple[int, int, int, str]]) -> Iterator[DebugMember]:
        for leaf, number, offset, name in entries:
            if leaf in (_MEMBER, _BASE, _VIRTUAL_BASE):
                type_ = PdbType(self._index, number)
                bit_offset = None if leaf == _VIRTUAL_BASE else 8 * offset + type_.bit_offset
                yield DebugMember(name, type_, bit_offset, type_.bit_width, leaf != _MEMBER)

    def enumerators(self) -> dict[str, int]:
        entries = self._definition._entries if self._definition else None
        return {name: value for leaf, _, value, name in entries or () if leaf == _ENUMERATOR}

    def outline(self) -> object:
        """What two definitions of one class share, though each may list other methods."""
        members = tuple((each.name, each.bit_offset, each.type.kind) for each in self.members() or ())
        return self.size, members, tuple(self.enumerators().items())

    @cached_property
    def _entries(self) -> list[tuple[int, int, int, str]] | None:
        """The kind of each, and its first type, number and name. A long list goes on in another record."""
        found, number, seen = [], self._fields, set()
        with suppress(KeyError, *UNUSABLE):
            while number and number not in seen:
                seen.add(number)
                entries = list(_read_entries(self._index.record(number)))
                found += entries
                number = next((type_ for leaf, type_, _, _ in entries if leaf == _CONTINUATION), 0)
            return found
        return None


def _read_entries(record: bytes) -> Iterator[tuple[int, int, int, str]]:
    if struct.unpack_from("<H", record) != (_FIELDS,):
        raise ValueError("not a list of fields")
    at = 2
    while at < len(record):
        if record[at] >= _FIRST_PADDING:
            at += 1
            continue
        leaf, attributes = struct.unpack_from("<HH", record, at)
        type_count, number_count, has_name = _ENTRIES[leaf]
        type_count += leaf == _METHOD and attributes >> 2 & 7 in _NEW_VIRTUAL_METHODS
        types, numbers = struct.unpack_from(f"<{type_count}I", record, at + 4), []
        at += 4 + 4 * type_count
        for _ in range(number_count):
            number, at = read_number(record, at)
            numbers.append(number)
        end = record.index(b"\0", at) if has_name else at
        yield leaf, next(iter(types), 0), next(iter(numbers), 0), record[at:end].decode("utf-8", "replace")
        at = end + has_name
