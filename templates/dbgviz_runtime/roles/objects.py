"""An object whose view has roles, with a method for each kind of key."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Sequence, Union

from ..base import limits
from ..base.damage import Corrupt, Damage, Unavailable, or_damage
from ..catalog.elements import element_count, scalars
from ..catalog.expressions import PLAIN, Value, format_scalar
from ..catalog.role_keys import ItemsKey, NumberKey, NumbersKey, Role, TextKey, ValueKey
from ..catalog.types import Type
from ..catalog.views import Case, choose
from ..catalog.walks import checked_count
from ..catalog.wrappers import innermost
from ..tree.node_factory import open_object, open_value
from ..tree.nodes import Budget, Notice
from ..tree.records import Record
from ..tree.summaries import brief

if TYPE_CHECKING:
    from .item_reader import ItemReader


# An item is what lies behind any pointers and wrappers. A string is escaped, and None is a null or an empty wrapper.
Item = Union[None, float, str, "Object", Damage]

_INTEGERS = ("int", "bool", "enum")


class Object(NamedTuple):
    reader: ItemReader
    address: int

    @property
    def type(self) -> Type:
        return self.reader.type

    def has_role(self, role: Role) -> bool:
        return role in self.reader.roles

    def has(self, key: TextKey | NumberKey | ItemsKey) -> bool:
        return key in self.reader.entries

    def applies(self, key: ItemsKey) -> bool:
        """Whether any case holds. A damaged case counts, so that its damage is shown."""
        return or_damage(self.case, key) is not None

    def case(self, key: str) -> Case | None:
        """The first case that holds. Raises Damage."""
        return choose(self.reader.entries.get(key, ()), self.address)

    def value(self, key: ValueKey | NumbersKey) -> Value | None:
        case = self.case(key)
        return None if case is None else case.value

    def number(self, key: NumberKey) -> int | None:
        """Raises Damage."""
        case = self.case(key)
        if case is None:
            return None
        if case.value is not None and case.value.type.kind in _INTEGERS:
            return int(case.value.scalar(self.address))
        [item, *_] = self.reader.items(self.address, key) or [0]
        if isinstance(item, Damage):
            raise item
        if not isinstance(item, (int, float)) or item % 1 != 0:
            raise Unavailable(f"{key} of {self.type.name} is not an integer")
        return int(item)

    def numbers(self, key: NumbersKey) -> list[int]:
        """Raises Damage."""
        this, name = self.address, key.partition(".")[2]
        found: list[float] = []
        for case in self.reader.entries.get(key, ()):
            if case.when is not None and not case.when(this):
                continue
            if case.value is None or not case.value.type.is_scalar:
                found += _listed_numbers(case, this, name)
                break
            found.append(case.value.scalar(this))
        if not all(number % 1 == 0 for number in found):
            raise Corrupt(f"{name} {found}")
        return [int(number) for number in found]

    def items(self, key: ItemsKey) -> list[Item]:
        """What every case that applies holds, with containers opened. Damage is one of the items."""
        return self.reader.items(self.address, key)

    def numbered(self, key: ItemsKey) -> dict[Item, Item]:
        """The items by their container's keys, or else by position."""
        return {position if number is None else number: item for position, (number, item) in enumerate(self.keyed(key))}

    def keyed(self, key: ItemsKey) -> list[tuple[Item, Item]]:
        """Pairs each item with its key in a map, or with None."""
        keys: dict[int, Item] = {}
        items = self.reader.items(self.address, key, keys)
        return [(keys.get(position), item) for position, item in enumerate(items)]

    def text(self, key: TextKey) -> str:
        """Already escaped, and empty if no case applies. A string on its own has no quotes. Raises Damage."""
        case = self.case(key)
        if case is None or not case.parts:
            return ""
        part = case.parts[0]
        if len(case.parts) == 1:  # Most entries are, and they need no nodes.
            if isinstance(part, str):
                return part
            if part.type.kind in _INTEGERS:
                return format_scalar(part.type, part.scalar(self.address), part.format)
            if part.type.kind in ("record", "pointer") and part.format.name != "class":
                item = self.reader.readers.value(part, self.address)
                if item is None or isinstance(item, str):
                    return item or ""
        return self.record().render(case.parts, Budget())

    def as_summary(self, key: TextKey) -> str:
        """The text as a summary would show it, with quotes, limits and damage in place. A tensor's is read so."""
        case, record = self.case(key), self.reader.readers.records.get(self) or self.record()
        return "" if case is None else record.render(case.parts or (), Budget(limits.settings.string_bytes))

    def other(self, key: ValueKey | NumbersKey, role: Role) -> Object | None:
        """The object that an entry names, as its real class, if that has the role. Raises Damage."""
        entry = self.value(key)
        if entry is None or role not in self.reader.readers[entry.type].roles:
            return None
        node = open_value(entry, (self.address,), None)
        if isinstance(node, Notice):
            raise node.damage
        return self.reader.readers.object_of(node) if isinstance(node, Record) and node.has_role(role) else None

    def shown(self, key: TextKey) -> str:
        """The text, or the damage in its place."""
        return str(or_damage(self.text, key))

    def summary(self) -> str:
        return brief(open_object(self.type, self.address), Budget())

    def record(self) -> Record:
        return Record(self.type, self.address, None, PLAIN)


def with_role(item: Item, role: Role) -> Object | Damage:
    if isinstance(item, Damage):
        return item
    if not isinstance(item, Object) or not item.has_role(role):
        return Unavailable(f"{item.type.name if isinstance(item, Object) else item} has no `{role}` role")
    try:
        item.type.memory.read(item.address, 1)
    except Damage as damage:
        return damage
    return item


def _listed_numbers(case: Case, this: int, name: str) -> Sequence[float]:
    what = f"numbers in {name}"
    if case.array is not None:
        checked_count(case.array.count(this), limits.RANK, what)
        return case.array.scalars(this)
    assert case.value is not None
    type_, address = case.value.type, case.value.code(this)
    if type_.kind == "array" and type_.target is not None:
        places = range(checked_count(type_.length, limits.RANK, what))
        return [type_.target.read(address + n * type_.target.size) for n in places]
    view = innermost(type_, address)[0].view
    if view is None or not view.is_container():
        raise Unavailable(f"{name} is a {type_.name}, which has no view as a list of numbers")
    checked_count(element_count(type_, address), limits.RANK, what)
    return scalars(type_, address)
