"""Reads a message's contents from the program's memory."""

from __future__ import annotations

from collections import deque
from functools import lru_cache, partial
from itertools import compress
from typing import TYPE_CHECKING, Any, Callable, Iterable, Iterator, NoReturn, Optional, Sequence, Tuple

from ..base import limits
from ..base.damage import CutShort, Cycle, Damage, GarbageList, NotGenerated, Unavailable, or_damage
from ..catalog.dynamic_types import dynamic_message_type
from ..catalog.elements import sole_array, whole_array
from ..catalog.messages import ANY, FIELD_MASK, Field, Message, non_null
from ..catalog.quick_readers import array_reader, presence_reader, text_reader
from ..catalog.strings import whole_text
from ..catalog.types import Type
from ..target.memory import Numbers, Stretch
from . import hint_bits
from .hint_bits import Hints
from .message_contents import Contents, Source, Streamed, whole, whole_value
from .unknown_fields import unknown_bytes

if TYPE_CHECKING:
    # A message that is being read: its type, its address, its depth, and the same of its parent.
    _Open = Tuple[Message, int, int, Optional[Any]]
    # From the address of a field's storage to its value, or None for an empty container.
    _ReadField = Callable[[int], Any]

_PARSED_FURTHER = (ANY, FIELD_MASK)  # Their strings are not just written out.


def read_contents(type_: Type, address: int, *, exact: bool = True, hints: Hints = hint_bits.ignored) -> Contents:
    """Raises Damage. Unless `exact`, damage takes the place of a value, an element or the unknown fields."""
    return whole(_MessageReader(exact, hints, leaves_long=False).begin(type_, address))


def stream_contents(type_: Type, address: int, *, exact: bool = True, hints: Hints = hint_bits.ignored) -> Streamed:
    """As `read_contents`, but it takes little memory. If `exact`, any step through it may raise Damage."""
    return _MessageReader(exact, hints, leaves_long=True).begin(type_, address)


def read_field(field: Field, address: int, hints: Hints = hint_bits.ignored) -> Any:
    """One field's value, from the address of its storage. It is None for an empty container. Raises Damage."""
    return whole_value(_MessageReader(True, hints, leaves_long=False).field_reader(field)(address))


def stream_field(field: Field, address: int, hints: Hints) -> Any:
    return _MessageReader(True, hints, leaves_long=True).field_reader(field)(address)


@lru_cache(maxsize=1024)
def _leaving_long(stored: Type, exact: bool, *, is_text: bool) -> _ReadField:
    """The reader of a string or an array, which gives a long one as a Stretch."""

    def general(address: int) -> Any:
        value = (whole_text if is_text else whole_array)(stored, address, leaves_long=True)
        if isinstance(value, Stretch) and not exact:
            deque(value.pieces(), 0)  # Finds damage in its middle while that can still be shown in the value's place.
        return value

    return (text_reader if is_text else array_reader)(stored, general)


def _is_unset_if_empty(field: Field) -> bool:
    is_plain_text = field.type in ("string", "bytes") and not (field.has_presence or field.is_extension)
    return field.label != "single" or is_plain_text


def _presence_test(field: Field) -> Callable[[int], object] | None:
    """The reader of a container or a string finds out for itself that it is empty."""
    return None if _is_unset_if_empty(field) and not field.why_undecodable else field.is_set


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
    """Reads nothing of a message's fields until they are asked for, so it never recurses."""

    def __init__(self, exact: bool, hints: Hints, leaves_long: bool) -> None:
        self._hints = hints
        self._exact = exact
        self._leaves_long = leaves_long
        self._current: _Open | None = None  # The owner of the field that is being read.
        self._seen: dict[int, int] = {}  # For each 8 KB, a bit for every 8 bytes. A set would be far larger.
        self._repeats = 0
        self._plans: dict[Type, _Plan] = {}
        self._matched: dict[tuple[Type, int], _Plan] = {}  # By the declared type and the vtable.

    def begin(self, type_: Type, address: int) -> Streamed:
        non_null(address)
        plan = self._matched.get((type_, type_.memory.pointer(address))) or self._verified_plan(type_, address)
        neighbours, bit = self._seen.get(address >> 13, 0), 1 << (address >> 3 & 1023)
        if neighbours & bit:
            self._check_repeat(address)
        self._seen[address >> 13] = neighbours | bit
        depth = 0 if self._current is None else self._current[2] + 1
        if depth > limits.settings.message_depth:
            raise CutShort(f"nested more than {limits.settings.message_depth} deep", "message-depth")
        present = plan.presence(address)
        if not present:
            type_.memory.require(address, 1)
        unknown = b"" if present and not present[-1] else self._or_damage(unknown_bytes, plan.message, address)
        opened = plan.message, address, depth, self._current
        fields = self._fields(plan, present, opened)
        return Streamed(plan.message, self._with_extensions(fields, opened) if plan.has_extensions else fields, unknown)

    def _fields(self, plan: _Plan, present: Sequence[object] | None, owner: _Open) -> Iterator[tuple[Field, Any]]:
        this = owner[1]
        for field, is_set, read in compress(plan.steps_if_present, present) if present else plan.careful_steps():
            try:
                if is_set is not None and not is_set(this):
                    continue
                self._current = owner
                value = read(this + field.offset)
            except Damage as damage:
                value = self._in_place(damage, field, owner)
            if value is not None:
                yield field, value

    def _in_place(self, damage: Damage, field: Field, owner: _Open | None) -> Damage:
        if not self._exact:
            return damage
        raise (damage if owner is None else Damage(f"{owner[0].name}.{field.name}: {damage}")) from None

    def _begin_weak(self, field: Field, type_: Type, address: int) -> Source:
        from .weak_fields import is_placeholder, parse_placeholder

        return parse_placeholder(field, address) if is_placeholder(field, address) else self.begin(type_, address)

    def _or_damage(self, read: Callable[..., Any], *arguments: Any) -> Any:
        return read(*arguments) if self._exact else or_damage(read, *arguments)

    def _verified_plan(self, declared: Type, address: int) -> _Plan:
        type_ = (dynamic_message_type(declared, address) if declared.is_message_base else declared).fitting(address)
        if type_.message is None:
            raise Unavailable(type_.why_opaque or f"{type_.name} is not a message")
        if type_ not in self._plans:
            is_parsed_further = self._leaves_long and type_.message.name in _PARSED_FURTHER
            reader = _MessageReader(self._exact, self._hints, leaves_long=False) if is_parsed_further else self
            self._plans[type_] = _Plan(type_.message, reader.field_reader, self._hints)
        if not type_.is_dynamic:  # Otherwise the vtable does not tell the type.
            self._matched[declared, type_.memory.pointer(address)] = self._plans[type_]
        return self._plans[type_]

    def _check_repeat(self, address: int) -> None:
        """Arenas let two fields share a message, so a second visit need not be a cycle."""
        ancestor = self._current
        while ancestor is not None:
            if ancestor[1] == address:
                raise Cycle(ancestor[0].name, address)
            ancestor = ancestor[3]
        self._repeats += 1
        if self._repeats > limits.settings.objects:
            raise CutShort(f"shared messages were repeated {limits.settings.objects} times", "objects")

    def _with_extensions(self, declared: Iterable[tuple[Field, Any]], owner: _Open) -> Iterator[tuple[Field, Any]]:
        from .extensions import set_extensions

        fields, (message, this, _, _) = list(declared), owner
        self._current = owner
        try:
            for field, address in set_extensions(message, this):
                fields.append((field, self._or_damage(self.field_reader(field), address)))
        except Damage as damage:
            if self._exact:
                raise
            fields.append((Field.undeclared(message.catalog, "extensions", 2**29, "bytes"), damage))
        yield from sorted(fields, key=lambda each: each[0].number)

    def field_reader(self, field: Field) -> _ReadField:
        if field.why_undecodable:
            return partial(_refuse, field)
        storage = field.storage
        if field.label == "map":
            return partial(self._read_map, field, lru_cache(None)(partial(self._map_value_reader, field)))
        if field.label == "single":
            read = self._value_reader(field, storage)
            return (lambda address: read(address) or None) if _is_unset_if_empty(field) else read
        array = sole_array(storage)
        if array is None:
            raise Unavailable(f"the view of {storage.name} is not one array")
        read_array = _leaving_long(storage, self._exact, is_text=False) if self._leaves_long else storage.read_array
        if array.element.type.is_scalar:
            return read_array
        read_element, elements = self._value_reader(field, array.element.type), self._elements

        # Reading a short list at once is quicker. A message must not be begun twice, which would count as sharing it.
        at_once = limits.LIST_ELEMENTS if self._exact or field.type in ("string", "bytes") else 0

        def read_list(address: int) -> Iterable[Any] | None:
            addresses = read_array(address)
            if not addresses:
                return None
            try:
                if len(addresses) <= at_once:
                    return [*map(read_element, addresses)]
            except Damage:
                if self._exact:
                    raise
            return elements(field, read_element, addresses, self._current)

        return read_list

    def _elements(
        self, field: Field, read: _ReadField, addresses: Sequence[int] | Numbers, owner: _Open | None
    ) -> Iterator[Any]:
        """Stops if there is so much damage that the list itself is garbage."""
        damaged, remaining = 0, iter(addresses)
        for address in remaining:
            try:
                self._current = owner
                value = read(address)
            except Damage as damage:
                value = self._in_place(damage, field, owner)
                damaged += 1
            yield value
            if damaged == limits.UNPROBED_ELEMENTS and (left := sum(1 for _ in remaining)):
                yield GarbageList(damaged, left)

    def _value_reader(self, field: Field, stored: Type) -> _ReadField:
        if field.type in ("string", "bytes"):
            return _leaving_long(stored, self._exact, is_text=True) if self._leaves_long else stored.read_text
        if field.type not in ("message", "group"):
            return stored.read
        begin = self.begin if field.placeholder is None else partial(self._begin_weak, field)
        if stored.kind != "pointer":
            return partial(begin, stored)
        target = stored.target if field.is_extension else field.of
        if target is None:
            raise NotGenerated(f"the type of {field.name} was not generated")
        return lambda address: begin(target, stored.read(address))

    def _read_map(self, field: Field, reader_of: Callable[[Type], _ReadField], address: int) -> Iterator[Any] | None:
        """Reflection may leave a key twice, and then the last one counts."""
        from ..catalog.map_keys import keyed_elements

        stored: dict[Any, tuple[Type, int]] = {}
        found = ((key, (type_, at)) for key, type_, at in keyed_elements(field.storage, address))
        damage = self._or_damage(stored.update, found)  # What came before it stays.

        def entries(owner: _Open | None) -> Iterator[Any]:
            for key in sorted(stored):
                try:
                    self._current = owner
                    type_, at = stored[key]
                    value = reader_of(type_)(at)
                except Damage as own_damage:
                    value = self._in_place(own_damage, field, owner)
                yield key, value
            if damage is not None:
                yield damage

        return entries(self._current) if stored or damage is not None else None

    def _map_value_reader(self, field: Field, stored: Type) -> _ReadField:
        """A message may be null."""
        read, message = self._value_reader(field, stored), field.of and field.of.message
        if stored.kind != "pointer" or not message:
            return read
        return lambda address: read(address) if stored.read(address) else Contents(message, [], b"")
