"""Reads objects as plain items. Building a node for each operand of a large graph would be too slow."""

from __future__ import annotations

from functools import cached_property, partial
from operator import itemgetter
from typing import Callable, Dict

from ..base import limits
from ..base.damage import CutShort, Damage, Unavailable, or_damage
from ..base.formatting import escaped
from ..catalog.child_groups import Array, Elements
from ..catalog.dynamic_types import derived_objects
from ..catalog.elements import element_groups, sole_array
from ..catalog.expressions import Value
from ..catalog.types import Type
from ..catalog.views import Case
from ..catalog.wrappers import check_hops, unwrap
from ..tree.flags_hint import with_flags_hint
from ..tree.records import Record
from .objects import Item, Object


class ItemReaders(Dict["Type", "ItemReader"]):
    """The reader of each type, made on first use. Use them for one command, as they remember what they verified."""

    def __init__(self) -> None:
        self.records: dict[Object, Record] = {}  # The nodes that objects came from, whose ancestors stop a cycle.

    def __missing__(self, type_: Type) -> ItemReader:
        reader = self[type_] = ItemReader(self, type_)
        return reader

    def object_of(self, record: Record) -> Object:
        found = Object(self[record.type], record.address)
        self.records[found] = record
        return found

    def value(self, value: Value, *cursor: int) -> Item:
        reader, result = self[value.type], value.code(*cursor)
        return reader.read(result) if value.in_memory else reader.follow(result)


class ItemReader:
    def __init__(self, readers: ItemReaders, type_: Type) -> None:
        self.readers = readers
        self.type = type_
        self.roles = type_.view.roles if type_.view is not None else frozenset()
        self.entries = type_.view.entries if type_.view is not None else {}
        self._is_verified = False
        self._hops = 0
        self._array_readers: dict[str, Callable[[int], list[Item]] | None] = {}
        self._derived: dict[int, tuple[ItemReader, int]] = {}  # By vptr: the class to read, and how far off it starts.

    @cached_property
    def read(self) -> Callable[[int], Item]:
        """The item at an address. Raises Damage."""
        return self._read_dynamic if self.type.is_polymorphic else self._read_static

    def _read_dynamic(self, address: int) -> Item:
        """Reads the most derived class that has a role, since graphs hold their parts by a base."""
        vptr = self.type.memory.pointer(address)
        if vptr not in self._derived:
            classes = ((self.readers[type_], start - address) for type_, start in derived_objects(self.type, address))
            self._derived[vptr] = next((each for each in classes if each[0].roles), (self, 0))
        reader, offset = self._derived[vptr]
        return reader._read_static(address + offset)

    @cached_property
    def _read_static(self) -> Callable[[int], Item]:
        type_, view = self.type, self.type.view
        if type_.is_scalar:
            return (lambda address: self.follow(type_.read(address))) if type_.kind == "pointer" else type_.read
        if view is not None and view.text and not view.value:
            read_text = type_.read_text
            return lambda address: escaped(read_text(address))
        return self._wrapped if view is not None and view.value else self._object

    def follow(self, scalar: float) -> Item:
        if self.type.kind != "pointer":
            return scalar
        target = self.type.target
        address = int(scalar)
        if not address:
            return None
        if target is None:
            raise Unavailable(f"{self.type.name} points to nothing that has a view")
        if target.kind == "char":
            return escaped(target.memory.c_string(address, limits.settings.string_bytes))
        return self.readers[target].read(address)

    def items(self, this: int, key: str, keys: dict[int, Item] | None = None) -> list[Item]:
        """`keys` receives the key of each item that is in a map, by the item's position."""
        read_array = self._array_readers.get(key)
        if read_array is not None:
            try:
                return read_array(this)
            except Damage:
                pass  # The loop below shows the damage.
        found: list[Item] = []
        for case in self.entries.get(key, ()):
            try:
                if case.when is None or case.when(this):
                    self._add_case(case, this, found, keys)
            except Damage as damage:
                found.append(with_flags_hint(damage, [self.type]))
        if key not in self._array_readers and found and not isinstance(found[0], Damage):
            self._array_readers[key] = self._array_reader(self.entries[key])
        return found

    def _array_reader(self, cases: list[Case]) -> Callable[[int], list[Item]] | None:
        """Makes a faster reader for an entry that is one array of pointers, whose types are already verified."""
        value = cases[0].value if len(cases) == 1 and cases[0].when is None else None
        if value is None or not value.in_memory:
            return None
        array = self.readers[value.type]._array
        if array is None or not array.indirect or array.key is not None or array.element.type.is_scalar:
            return None
        locate, addresses, read = value.code, value.type.read_array, self.readers[array.element.type].read

        def read_array(this: int) -> list[Item]:
            elements = addresses(locate(this)) or ()
            if len(elements) > limits.settings.graph_items:
                raise CutShort("too many elements")
            return list(map(read, elements))

        return read_array

    def _object(self, address: int) -> Object:
        if not self._is_verified:
            self.type.require_match(address)
            self._is_verified = True
        if self.type.view is not None and self.type.view.checks:
            self.type.view.validate(address)
        return Object(self, address)

    def _wrapped(self, address: int) -> Item:
        assert self.type.view is not None
        inner = unwrap(self.type.view, address)
        if inner is None:
            return Object(self, address) if self.roles or self._is_container else None
        check_hops(self._hops)
        self._hops += 1
        try:
            return self.readers.value(inner, address)
        finally:
            self._hops -= 1

    @cached_property
    def _is_container(self) -> bool:
        view = self.type.view
        return self.type.kind == "array" or (view is not None and not self.roles and view.is_container())

    @cached_property
    def _array(self) -> Array | None:
        return sole_array(self.type) if self._is_container else None

    def _add_case(self, case: Case, this: int, found: list[Item], keys: dict[int, Item] | None) -> None:
        if case.array is not None:
            self._add_group(case.array, this, found, keys)
            return
        assert case.value is not None
        item = self.readers.value(case.value, this)
        if type(item) is not Object or not item.reader._is_container:
            found.append(item)
            return
        reader, address = item
        if reader._array is not None:
            self._add_group(reader._array, address, found, keys)
        elif reader.type.target is not None:
            element = reader.type.target
            read = partial(or_damage, self.readers[element].read)
            found += map(read, range(address, address + reader.type.size, element.size))
        else:
            start = len(found)
            for group, owner in element_groups(reader.type, address):
                self._add_group(group, owner, found, keys)
            if keys and reader.type.view is not None and reader.type.view.sorted:
                _sort_by_number(found, keys, range(start, len(found)))

    def _add_group(self, group: Elements, this: int, found: list[Item], keys: dict[int, Item] | None) -> None:
        element = group.element
        reader, code = self.readers[element.type], element.code
        read = reader.read if element.in_memory else reader.follow
        if isinstance(group, Array) and group.key is None:
            count = group.count(this)
            if count > limits.settings.graph_items:
                raise CutShort(f"{count} elements, where a graph may have {limits.settings.graph_items}", "graph-items")
            for index in range(count):
                try:
                    found.append(read(code(this, index)))
                except Damage as damage:
                    found.append(damage)
            return
        for cursor in group.cursors(this):
            if keys is not None and group.key is not None:
                keys[len(found)] = self.readers.value(group.key, *cursor)
            found.append(or_damage(read, code(*cursor)))


def _sort_by_number(found: list[Item], keys: dict[int, Item], positions: range) -> None:
    """Sorts a hash table's items by their keys, since its own order means nothing."""
    if all(isinstance(keys.get(position), int) for position in positions):
        pairs = sorted(((keys[position], found[position]) for position in positions), key=itemgetter(0))
        for position, pair in zip(positions, pairs):
            keys[position], found[position] = pair
