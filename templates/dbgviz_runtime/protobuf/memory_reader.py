"""Reads a message's contents from the program's memory."""

from __future__ import annotations

from functools import partial
from itertools import compress
from typing import TYPE_CHECKING, Any, Callable, Iterator, NoReturn, Optional, Sequence, Tuple

from ..base import limits
from ..base.damage import CutShort, Cycle, Damage, NotGenerated, Unavailable, or_damage
from ..base.wire import FIXED_CODES
from ..catalog.child_groups import Array
from ..catalog.dynamic_types import dynamic_message_type
from ..catalog.elements import keyed_elements, sole_array
from ..catalog.messages import Field, Message, non_null
from ..catalog.quick_readers import presence_reader
from ..catalog.types import Type
from ..target.memory import Stretch
from . import hint_bits
from .hint_bits import Hints
from .message_contents import Contents
from .unknown_fields import unknown_bytes

if TYPE_CHECKING:
    # A message whose fields are still to be read: its contents, address and depth, the same of its parent, its type's
    # plan, and which of its fields may be set.
    _Open = Tuple["Contents", int, int, Optional[Any], "_Plan", Optional[Sequence[object]]]
    # From the address of a field's storage to its value, or None for an empty container.
    _ReadField = Callable[[int], Any]


def read_contents(
    type_: Type, address: int, *, exact: bool = True, for_wire: bool = False, hints: Hints = hint_bits.ignored
) -> Contents:
    """Raises Damage. Unless `exact`, damage takes the place of a value, an element or the unknown fields.

    With `for_wire`, the value of a bytes field or of a packed one may be a Stretch that holds its encoding.
    """
    return _MessageReader(exact, for_wire, hints).read(type_, address)


def read_field(field: Field, address: int, hints: Hints = hint_bits.ignored) -> Any:
    """One field's value, from the address of its storage. It is None for an empty container. Raises Damage."""
    return _MessageReader(True, False, hints).read_field(field, address)


def _packed_run(storage: Type, array: Array, address: int) -> Any:
    """Little-endian numbers of a fixed width are their own encoding."""
    if not array.unchecked_count(address):
        return None
    assert storage.view is not None
    storage.view.validate(address)
    span = array.span(address)
    return storage.read_array(address) if span is None else Stretch(storage.memory, *span)


def _salvaged(read: _ReadField, addresses: Sequence[int]) -> list[Any]:
    """Keeps damage in an element's place, and stops if there is so much that the list itself is garbage."""
    values, damaged = [], 0
    for address in addresses:
        try:
            values.append(read(address))
        except Damage as damage:
            values.append(damage)
            damaged += 1
            if damaged == limits.UNPROBED_ELEMENTS and len(values) < len(addresses):
                return [*values, CutShort(f"{damaged} elements are damaged, and {len(addresses) - len(values)} follow")]
    return values


def _presence_test(field: Field) -> Callable[[int], object] | None:
    """The reader of a container finds out for itself that it is empty."""
    return field.is_set if field.label == "single" or field.why_undecodable else None


def _is_written(field: Field, this: int) -> object:
    test = _presence_test(field)
    return not field.is_hint_clear(this) and (test is None or test(this))


def _refuse(field: Field, _address: int) -> NoReturn:
    raise Unavailable(field.why_undecodable)


class _Plan:
    """How to read the messages of one type. A step is a field, any test of its presence, and its reader."""

    def __init__(self, message: Message, reader_of: Callable[[Field], _ReadField], hints: Hints) -> None:
        self.message = message
        self._hinted = {field for field in message.fields if field.hint_bit is not None and hints(message, field)}
        self.has_extensions = message.extensions is not None
        self.steps_if_present = [
            (field, None if field.presence_code else _presence_test(field), reader_of(field))
            for field in message.fields
        ]
        self.presence = presence_reader(message, self._hinted)

    def careful_steps(self) -> Iterator[tuple[Field, Callable[[int], object] | None, _ReadField]]:
        for field, _, read in self.steps_if_present:
            yield field, partial(_is_written, field) if field in self._hinted else _presence_test(field), read


class _MessageReader:
    """Keeps a stack of its own, as messages nest deeper than Python's calls can."""

    def __init__(self, exact: bool, for_wire: bool, hints: Hints) -> None:
        self._hints = hints
        self._exact = exact
        self._for_wire = for_wire
        self._waiting: list[_Open] = []
        self._current: _Open | None = None
        self._seen: set[int] = set()
        self._repeats = 0
        self._plans: dict[Type, _Plan] = {}
        self._matched: dict[tuple[Type, int], _Plan] = {}  # By the declared type and the vtable.

    def read(self, type_: Type, address: int) -> Contents:
        root = self._begin(type_, address)
        self._read_waiting()
        return root

    def read_field(self, field: Field, address: int) -> Any:
        value = self._field_reader(field)(address)
        self._read_waiting()
        return value

    def _read_waiting(self) -> None:
        while self._waiting:
            self._current = contents, this, _, _, plan, present = self._waiting.pop()
            fields = contents.fields
            for field, is_set, read in compress(plan.steps_if_present, present) if present else plan.careful_steps():
                try:
                    if is_set is not None and not is_set(this):
                        continue
                    value = read(this + field.offset)
                except Damage as damage:
                    if self._exact:
                        raise Damage(f"{plan.message.name}.{field.name}: {damage}") from None
                    value = damage
                if value is not None:
                    fields.append((field, value))
            if plan.has_extensions:
                self._add_extensions(contents, this)
        self._current = None  # The plans and this reader form a cycle, which must not keep the contents alive.

    def _begin(self, type_: Type, address: int) -> Contents:
        non_null(address)
        plan = self._matched.get((type_, type_.memory.pointer(address))) or self._verified_plan(type_, address)
        if address in self._seen:
            self._check_repeat(address)
        self._seen.add(address)
        depth = 0 if self._current is None else self._current[2] + 1
        if depth > limits.settings.message_depth:
            raise CutShort(f"nested more than {limits.settings.message_depth} deep", "message-depth")
        present = plan.presence(address)
        if not present:
            type_.memory.require(address, 1)
        unknown = b"" if present and not present[-1] else self._or_damage(unknown_bytes, plan.message, address)
        contents = Contents(plan.message, [], unknown)
        self._waiting.append((contents, address, depth, self._current, plan, present))
        return contents

    def _begin_weak(self, field: Field, type_: Type, address: int) -> Contents:
        from .weak_fields import is_placeholder, parse_placeholder

        return parse_placeholder(field, address) if is_placeholder(field, address) else self._begin(type_, address)

    def _or_damage(self, read: Callable[..., Any], *arguments: Any) -> Any:
        return read(*arguments) if self._exact else or_damage(read, *arguments)

    def _verified_plan(self, declared: Type, address: int) -> _Plan:
        type_ = (dynamic_message_type(declared, address) if declared.is_message_base else declared).fitting(address)
        if type_.message is None:
            raise Unavailable(type_.why_opaque or f"{type_.name} is not a message")
        if type_ not in self._plans:
            self._plans[type_] = _Plan(type_.message, self._field_reader, self._hints)
        if not type_.is_dynamic:  # Otherwise the vtable does not tell the type.
            self._matched[declared, type_.memory.pointer(address)] = self._plans[type_]
        return self._plans[type_]

    def _check_repeat(self, address: int) -> None:
        """Arenas let two fields share a message, so a second visit need not be a cycle."""
        ancestor = self._current
        while ancestor is not None:
            if ancestor[1] == address:
                raise Cycle(ancestor[0].message.name, address)
            ancestor = ancestor[3]
        self._repeats += 1
        if self._repeats > limits.settings.objects:
            raise CutShort(f"shared messages were repeated {limits.settings.objects} times", "objects")

    def _add_extensions(self, contents: Contents, this: int) -> None:
        from .extensions import set_extensions

        try:
            for field, address in set_extensions(contents.message, this):
                contents.fields.append((field, self._or_damage(self._field_reader(field), address)))
        except Damage as damage:
            if self._exact:
                raise
            contents.fields.append((Field.undeclared(contents.message.catalog, "extensions", 2**29, "bytes"), damage))
        contents.fields.sort(key=lambda each: each[0].number)

    def _field_reader(self, field: Field) -> _ReadField:
        if field.why_undecodable:
            return partial(_refuse, field)
        storage = field.storage
        if field.label == "map":
            return lambda address: self._read_map(field, address)
        if field.label == "single":
            return self._value_reader(field, storage)
        array = sole_array(storage)
        if array is None:
            raise Unavailable(f"the view of {storage.name} is not one array")
        read_array, element = storage.read_array, array.element.type
        if self._for_wire and field.packed and field.type in FIXED_CODES and storage.memory.byte_order == "little":
            return partial(_packed_run, storage, array)
        if element.is_scalar:
            return read_array
        read_element = self._value_reader(field, element)
        if not self._exact:
            return lambda address: _salvaged(read_element, read_array(address) or ()) or None
        return lambda address: [*map(read_element, read_array(address) or ())] or None

    def _value_reader(self, field: Field, stored: Type) -> _ReadField:
        if field.type == "bytes" and self._for_wire:
            return stored.read_text_if_small
        if field.type in ("string", "bytes"):
            return stored.read_text
        if field.type not in ("message", "group"):
            return stored.read
        begin = self._begin if field.placeholder is None else partial(self._begin_weak, field)
        if stored.kind != "pointer":
            return partial(begin, stored)
        target = stored.target if field.is_extension else field.of
        if target is None:
            raise NotGenerated(f"the type of {field.name} was not generated")
        return lambda address: begin(target, stored.read(address))

    def _read_map(self, field: Field, address: int) -> list[Any] | None:
        """Reflection may leave a key twice, and then the last one counts. A message value may be null."""
        stored: dict[Any, tuple[Type, int]] = {}
        found = ((key, (type_, at)) for key, type_, at in keyed_elements(field.storage, address))
        damage = self._or_damage(stored.update, found)  # What came before it stays.
        entries: list[Any] = []
        for key in sorted(stored):
            type_, at = stored[key]
            entries.append((key, self._or_damage(self._map_value, field, type_, at)))
        return (entries if damage is None else [*entries, damage]) or None

    def _map_value(self, field: Field, stored: Type, address: int) -> Any:
        if stored.kind == "pointer" and not stored.read(address) and field.of is not None and field.of.message:
            return Contents(field.of.message, [], b"")
        return self._value_reader(field, stored)(address)
