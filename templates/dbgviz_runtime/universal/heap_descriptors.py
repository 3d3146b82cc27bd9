"""A schema that protobuf has built in the heap, read through the `descriptor` role.

These classes have the attributes of those in `verification/descriptors.py`. Each may raise Damage.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Sequence

from ..base import limits
from ..base.damage import Corrupt, Damage, Unavailable, or_damage
from ..base.formatting import format_float, format_string
from ..base.wire import FIELD_TYPES
from ..catalog.role_keys import DescriptorRole as Key
from ..catalog.strings import text_prefix
from ..catalog.views import choose

if TYPE_CHECKING:
    from ..catalog.child_groups import Array
    from ..catalog.role_keys import NumberKey, ValueKey
    from ..catalog.types import Type
    from ..catalog.views import View

_TABLES_WORDS, _NODE_WORDS = 96, 4


class Described(NamedTuple):
    """One of protobuf's descriptor objects."""

    type: Type
    address: int

    @property
    def _view(self) -> View:
        if self.type.view is None:
            raise Unavailable(self.type.why_opaque)
        return self.type.view

    @property
    def full_name(self) -> str:
        name = self.part(Key.NAME)
        data, size = (b"", 1) if name is None else text_prefix(name.type, name.address, limits.KEY_BYTES)
        if size > len(data):
            raise Corrupt("not the name of a descriptor")
        return data.decode("utf-8", "replace")

    @property
    def name(self) -> str:
        return self.full_name.rpartition(".")[2]

    def number(self, key: NumberKey) -> int:
        return self._view.number(key, self.address)

    def part(self, key: ValueKey | NumberKey) -> Described | None:
        value = self._view.entry(key, self.address)
        return None if value is None else Described(value.type, value.code(self.address))

    def parts(self, key: ValueKey) -> list[Described]:
        array = self._array(key)
        return [] if array is None else [Described(array.element.type, at) for at in array.addresses(self.address)]

    def numbers(self, key: ValueKey) -> Sequence[int] | None:
        array = self._array(key)
        return None if array is None else array.scalars(self.address)

    def _array(self, key: ValueKey) -> Array | None:
        case = choose(self._view.entries.get(key, ()), self.address)
        array = None if case is None else case.array
        if array is not None and array.count(self.address) > limits.DESCRIPTOR_MEMBERS:
            raise Corrupt(f"a descriptor with {array.count(self.address)} members")
        return array


class HeapEnumerator:
    json_name = None

    def __init__(self, described: Described) -> None:
        self.name, self.number = described.name, described.number(Key.NUMBER)


class HeapField:
    def __init__(self, described: Described) -> None:
        self._described = described
        self.full_name, self.name, self.number = described.full_name, described.name, described.number(Key.NUMBER)
        self.type = FIELD_TYPES.get(described.number(Key.TYPE), "?")
        self.is_delimited = self.type == "group"
        self.is_repeated = bool(described.number(Key.REPEATED))
        self.has_presence = not self.is_repeated and bool(described.number(Key.PRESENCE) or self.type == "message")
        self.packs = bool(described.number(Key.PACKED))
        self.debug_redact = bool(described.number(Key.DEBUG_REDACT))
        oneof, json_name = described.part(Key.ONEOF), described.numbers(Key.JSON_NAME)
        self.oneof = None if oneof is None else oneof.number(Key.NUMBER)
        self.oneof_name = "" if oneof is None else oneof.name
        self.json_name = None if json_name is None else bytes(n & 0xFF for n in json_name).decode("utf-8", "replace")

    @property
    def asks_for_cord(self) -> bool:
        if self._described.part(Key.CORD) is None:
            raise Unavailable("this release does not tell whether a DynamicMessage holds it as a Cord")
        return bool(self._described.number(Key.CORD))

    @property
    def of(self) -> Described:
        found = self._described.part(Key.OF)
        if found is None or not found.address:
            raise Unavailable(f"the program has not yet looked up the type of field {self.name}")
        return found

    @cached_property
    def default(self) -> bytes | None:
        held = self._described.part(Key.DEFAULT) if self._described.number(Key.HAS_DEFAULT) else None
        if held is None or self.type == "enum":
            return None if held is None else held.name.encode()
        if self.type in ("string", "bytes"):
            data = held.type.read_text(held.address)
            return data if self.type == "string" else format_string(data, len(data), "bytes")[1:-1].encode()
        number = held.type.read(held.address)
        if self.type == "bool":
            return b"true" if number else b"false"
        return (format_float(number, held.type.size) if isinstance(number, float) else str(number)).encode()


class HeapFile(NamedTuple):
    described: Described

    @property
    def name(self) -> str:
        return self.described.full_name

    @property
    def pool(self) -> int:
        """The address of the tables in which its pool keeps it."""
        return self.described.number(Key.POOL)

    def with_its_pool(self) -> list[HeapFile]:
        """No header declares those tables, so this follows their pointers, and keeps what leads back to them.

        Releases keep the files either in a list of short nodes or in an array with gaps.
        """
        memory, pool = self.described.type.memory, self.pool
        found = {self.described.address: self}

        def gather(start: int, words: int) -> bool:
            """Whether any of the words there is a file of the pool that is new."""
            known = len(found)
            with suppress(Damage):
                for index in range(words):
                    address = memory.pointer(start + index * memory.pointer_size)
                    file = HeapFile(self.described._replace(address=address))
                    if address not in found and or_damage(lambda each: each.pool, file) == pool:
                        found[address] = file
            return known < len(found) < limits.DESCRIPTOR_MEMBERS

        gather(pool, _TABLES_WORDS)
        for start in memory.words(pool, _TABLES_WORDS * memory.pointer_size):
            node, at = start, start
            while gather(at, _TABLES_WORDS):
                at += _TABLES_WORDS * memory.pointer_size
            with suppress(Damage):
                for _ in range(limits.DESCRIPTOR_MEMBERS):
                    gather(node, _NODE_WORDS)
                    if found.keys().isdisjoint(memory.words(node, _NODE_WORDS * memory.pointer_size)):
                        break
                    node = memory.pointer(node)
        return list(found.values())


class HeapMessage:
    def __init__(self, described: Described) -> None:
        self.described, self.name = described, described.full_name
        self.is_map_entry = bool(described.number(Key.MAP_ENTRY))
        self.is_extendable = bool(described.number(Key.EXTENDABLE))

    @cached_property
    def file(self) -> HeapFile:
        return HeapFile(self.described.part(Key.FILE) or self.described)

    @cached_property
    def fields(self) -> list[HeapField]:
        return [HeapField(each) for each in self.described.parts(Key.MEMBERS)]

    @cached_property
    def oneofs(self) -> list[str]:
        names = {field.oneof: field.oneof_name for field in self.fields if field.oneof is not None}
        return [names[index] for index in sorted(names)]
