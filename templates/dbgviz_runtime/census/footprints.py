"""The memory that one message takes, and the messages directly inside it. Reading all that is also its check."""

from __future__ import annotations

from contextlib import suppress
from typing import Callable, NamedTuple, Sequence

from ..base import limits
from ..base.damage import Corrupt, CutShort, Damage, Unavailable
from ..base.wire import DELIMITED, GROUP
from ..catalog.child_groups import Array, Chain, Elements
from ..catalog.elements import element_groups
from ..catalog.messages import Field, Message, non_null
from ..catalog.role_keys import MetadataRole, StorageRole, UnknownFieldRole
from ..catalog.strings import text_prefix
from ..catalog.types import Type
from ..catalog.views import View
from ..catalog.walks import checked_count
from ..catalog.wrappers import innermost
from ..protobuf.extensions import set_extensions

_REMEMBERED = 16


class _Plan(NamedTuple):
    # Each field that may own something, with the contents of its storage that have been found to own nothing.
    owning: list[tuple[Field, set[bytes]]]
    flags: list[Field]
    oneofs: dict[int, dict[int, Field]]  # By the offset of the word that says which is set.


class Footprints:
    def __init__(self, is_static: Callable[[int], object]) -> None:
        self._is_static = is_static
        self._plans: dict[Type, _Plan] = {}
        self._inner: list[tuple[int, Field]] = []
        self._field: Field

    def of(self, type_: Type, address: int) -> tuple[int, list[tuple[int, Field]]]:
        """Its bytes without those of the messages inside it, and each of those with its field. Raises Damage."""
        message, memory = type_.message, type_.memory
        assert message is not None
        plan = self._plans.get(type_) or self._plans.setdefault(type_, _plan_for(message))
        own, total = memory.read(address, type_.size), type_.size
        self._inner = []
        inner = self._inner
        if memory.pointer(address + message.metadata.offset):
            total += self._of_unknown_fields(message, address)
        for field in plan.flags:
            if own[field.offset] > 1:
                raise Corrupt(f"{field.name} is a bool that holds {own[field.offset]}")
        for offset, members in plan.oneofs.items():
            number = memory.readers["u32"](address + offset)
            if number and number not in members:
                raise Corrupt(f"a oneof says that field {number} is set")
            if number and not members[number].why_undecodable:
                total += self._of_field(members[number], address)
        for field, empties in plan.owning:
            stored, count = own[field.offset : field.offset + field.storage.size], len(inner)
            if stored not in empties or (field.has_bit and field.is_set(address)):
                size = self._of_field(field, address)
                total += size
                if not size and count == len(inner) and len(empties) < _REMEMBERED:
                    empties.add(stored)
        if message.extensions is not None:
            with suppress(Unavailable):
                for self._field, at in set_extensions(message, address):
                    is_inline = self._field.storage.is_scalar or self._field.storage.is_message
                    total += 4 * memory.pointer_size + self._beyond(self._field.storage, at)
                    total += 0 if is_inline else self._field.storage.size
        return total, inner

    def _of_unknown_fields(self, message: Message, this: int) -> int:
        offset, storage = message.metadata
        storage.memory.require(storage.memory.pointer(this + offset), 1)  # It leads to an arena, or to these fields.
        key = MetadataRole.LITE if message.is_lite else MetadataRole.FULL
        holder = None if storage.view is None else storage.view.entry(key, this + offset)
        return 0 if holder is None else holder.type.size + self._beyond(holder.type, holder.code(this + offset))

    def _of_field(self, field: Field, this: int) -> int:
        self._field, at = field, this + field.offset
        if field.is_single_message:
            address = field.storage.read(at)
            if address or field.is_set(this):
                self._inner.append((non_null(address, field.name), field))
            return 0
        if field.default is not None and not field.is_set(this):
            with suppress(Damage):  # Until it is first set, it may be null.
                return self._beyond(field.storage, at)
            return 0
        return self._beyond(field.storage, at)

    def _beyond(self, type_: Type, address: int, depth: int = 0) -> int:
        """The bytes that a value owns outside itself."""
        if depth > limits.WIRE_DEPTH:
            raise CutShort(f"unknown groups nested more than {limits.WIRE_DEPTH} deep")
        held, at = innermost(type_, address)
        if held.is_message:
            self._inner += [(at, self._field)] if at else ()
            return 0
        view = held.view
        if view is None:
            return 0
        if view.text:
            size = text_prefix(held, at, 0)[1]
            if not size and self._is_static(at):  # It is the empty string that all messages share.
                return 0
            return _capacity(view, at, size) + (0 if address <= at < address + type_.size else held.size)
        if UnknownFieldRole.ROLE in view.roles:
            value = view.entry(UnknownFieldRole.VALUE, at)
            if value is None or view.number(UnknownFieldRole.TYPE, at) not in (DELIMITED, GROUP):
                return 0
            return value.type.size + self._beyond(value.type, value.code(at), depth + 1)
        return sum([self._of_elements(view, group, this, depth) for group, this in element_groups(held, at)])

    def _of_elements(self, view: View, group: Elements, this: int, depth: int) -> int:
        element, word = group.element.type, group.memory.pointer_size
        own_size = 0 if element.is_message else element.size
        if isinstance(group, Array) and group.key is None:
            count = group.count(this)
            capacity = _capacity(view, this, count)
            header = word if capacity else 0
            if element.is_scalar:
                return header + capacity * element.size
            if group.indirect:
                addresses = _constructed(view, group, this)
                total = header + capacity * word + own_size * len(addresses)
            else:
                addresses, total = group.addresses(this), own_size * count
            return total + sum([self._beyond(element, non_null(each, "an element"), depth) for each in addresses])
        total = 0
        for cursor in group.cursors(this):
            total += word + own_size + (0 if group.key is None else group.key.type.size)
            for part in (group.key, group.element):
                if part is not None and part.in_memory and (part.type.kind == "pointer" or not part.type.is_scalar):
                    total += self._beyond(part.type, part.code(*cursor), depth)
        return total + (group.buckets(this) * word if total and isinstance(group, Chain) else 0)


def _plan_for(message: Message) -> _Plan:
    plan = _Plan([], [], {})
    for field in message.fields:
        if field.oneof is not None:
            plan.oneofs.setdefault(field.oneof.offset, {})[field.number] = field
        elif field.why_undecodable:
            continue
        elif field.is_single_message or not field.storage.is_scalar:
            plan.owning.append((field, set()))
        elif field.type == "bool":
            plan.flags.append(field)
    return plan


def _capacity(view: View, this: int, size: int) -> int:
    if StorageRole.CAPACITY not in view.entries:
        return size
    return checked_count(view.number(StorageRole.CAPACITY, this), limits.REGION_BYTES, "places")


def _constructed(view: View, array: Array, this: int) -> Sequence[int]:
    """A list keeps the elements that have been removed from it, to use them again."""
    if StorageRole.CONSTRUCTED not in view.entries or array.data is None:
        return array.addresses(this)
    count = checked_count(view.number(StorageRole.CONSTRUCTED, this), max(_capacity(view, this, 0), 1), "elements")
    if count < array.count(this):
        raise Corrupt("a list has more elements than it has made")
    return array.memory.words(array.data(this), count * array.memory.pointer_size) if count else ()
