"""Nodes over plain values instead of memory: the payload of an Any, and unknown fields."""

from __future__ import annotations

from functools import cached_property, partial
from typing import Any, Callable, Sequence

from ..base import limits, wire
from ..base.damage import CutShort, Damage
from ..base.formatting import format_float
from ..catalog import redaction
from ..catalog.expressions import PLAIN, Format
from ..catalog.messages import ANY, Field
from ..catalog.types import Type
from ..protobuf import well_known
from ..protobuf.memory_reader import read_contents
from ..protobuf.message_contents import Contents
from ..protobuf.spelt_values import default_of
from .child_sections import key_label
from .nodes import Budget, Literal, Node, Notice, Place, Redacted, Scalar, String, position_in
from .summaries import listed

PAYLOAD = "unpacked"  # The child that an Any has after its fields.


class Branch(Node):
    """Children are made when asked for. Without names they are a list."""

    def __init__(self, parent: Node, title: str, count: int, names: Sequence[str] | None = None) -> None:
        self.parent = parent
        self._title = title
        self._count = count
        self._names = names
        if len(self.ancestors()) >= limits.settings.depth:
            raise CutShort(f"nested more than {limits.settings.depth} deep", "depth")

    def summary(self, budget: Budget) -> str:
        return self._title

    def child_count(self) -> int:
        return self._count

    def child(self, index: int) -> Node:
        if not 0 <= index < self._count:
            raise IndexError(index)
        child = _or_notice(partial(self._open, index))
        child.name = f"[{index}]" if self._names is None else self._names[index]
        return child

    def child_index(self, name: str) -> int | None:
        if self._names is not None:
            return self._names.index(name) if name in self._names else None
        return position_in(name, self._count)

    def is_list(self) -> bool:
        return self._names is None

    def _open(self, index: int) -> Node:
        raise NotImplementedError


class UnknownFields(Branch):
    def __init__(self, parent: Node, fields: list[wire.WireField], guessed_from: Node | None = None) -> None:
        super().__init__(parent, f"size={len(fields)}", len(fields), [str(field.number) for field in fields])
        self._fields = fields
        self._guessed_from = guessed_from

    def summary(self, budget: Budget) -> str:
        return self._title if self._guessed_from is None else self._guessed_from.summary(budget)

    def _open(self, index: int) -> Node:
        field = self._fields[index]
        if field.wire_type == wire.VARINT:
            return Literal(str(field.value))
        if field.wire_type == wire.GROUP:
            return UnknownFields(self, wire.read_fields(field.value))
        if field.wire_type != wire.DELIMITED:
            return Literal(wire.fixed_as_hex(field))
        # Only a schema could tell a string from a message, so bytes that read as fields show both.
        data = bytes(field.value)
        if data.decode("utf-8", "surrogateescape").isprintable():
            return _string(data, PLAIN)
        inner, string = wire.try_fields(field.value), _string(data, Format("bytes"))
        return UnknownFields(self, inner, string) if inner else string


class ParsedElements(Branch):
    def __init__(self, parent: Node, field: Field, values: Sequence[Any]) -> None:
        self._keys = [] if field.key is None else [_scalar(field.key, key) for key, _ in values]
        names = None if field.key is None else [key_label(key) for key in self._keys]
        super().__init__(parent, f"size={len(values)}", len(values), names)
        self._field = field
        self._values = values

    def _open(self, index: int) -> Node:
        value = self._values[index][1] if self._keys else self._values[index]
        child = _or_notice(partial(value_node, self._field, value, self))
        child.key, child.element_of, child.parsed = self._keys[index] if self._keys else None, self._field, value
        return child


class ParsedMessage(Branch):
    contents: Contents

    def __init__(self, parent: Node, contents: Contents) -> None:
        self.contents, self.message = contents, contents.message
        names = [field.shown_name for field, _ in contents.fields]
        if contents.message.name == ANY and contents.fields:
            names.append(PAYLOAD)
        if contents.unknown:
            names.append("[unknown]")
        super().__init__(parent, contents.message.name, len(names), names)

    def summary(self, budget: Budget) -> str:
        """For well-known types, what well_known.toml and `Record` say of one in memory."""
        name = self._title
        if any(redaction.is_hidden(self.contents.message, field) for field, _ in self.contents.fields):
            return name
        if name == ANY:
            return _any_summary(well_known.values_of(self.contents)[0])
        if name in well_known.TIMES:
            return _time_summary(self.contents)
        if name in well_known.WRAPPERS:
            return self._first.summary(budget)
        if name in _BRACKETS:
            return listed(self._first, budget, ", ").join(_BRACKETS[name])
        if name == well_known.VALUE and self.contents.fields:
            return "null" if self.contents.fields[0][0].name == "null_value" else self.child(0).summary(budget)
        return name

    def is_summarised(self) -> bool:
        return self._title in (*well_known.TIMES, *well_known.WRAPPERS, *_BRACKETS, well_known.VALUE)

    def is_summary_implied(self, summary: str) -> bool:
        return summary == self._title and self.name != PAYLOAD

    def elements(self) -> range:
        return range(0)

    @cached_property
    def _first(self) -> Node:
        field, value = self.contents.message.fields[0], well_known.values_of(self.contents)[0]
        return _or_notice(partial(_field_node, field, value, self))

    def _open(self, index: int) -> Node:
        if index < len(self.contents.fields):
            field, value = self.contents.fields[index]
            is_hidden = redaction.is_hidden(self.contents.message, field) or gives_away_secret(self, field)
            child = Redacted() if is_hidden else _field_node(field, value, self)
            child.place = Place(field, self, None)
            return child
        if self.contents.unknown and index == self._count - 1:
            return unknown_fields_node(self.contents.unknown, self)
        return ParsedMessage(self, well_known.unpack(self.contents))


_BRACKETS = {well_known.STRUCT: "{}", well_known.LIST_VALUE: "[]"}


def unknown_fields_node(data: bytes, parent: Node) -> Node:
    """Wire bytes without a schema. Children are named by field number."""
    return _or_notice(lambda: UnknownFields(parent, wire.read_fields(data)))


def payload_node(type_: Type, address: int, parent: Node) -> Node:
    """The message inside an Any that is in memory."""
    return _or_notice(lambda: ParsedMessage(parent, well_known.unpack(read_contents(type_, address, exact=False))))


def gives_away_secret(message: Node, field: Field) -> bool:
    """Whether the field holds an Any's bytes, and those a hidden field."""
    assert message.message is not None
    if (message.message.name, field.name) != (ANY, "value") or not redaction.may_hide_any(message.message.catalog):
        return False
    from ..protobuf.without_secrets import holds_secret

    if message.contents is not None:
        return holds_secret(message.contents)
    assert message.type is not None
    assert message.address is not None
    return holds_secret(read_contents(message.type, message.address, exact=False))


def default_node(message: Node, field: Field) -> Node:
    """What a field that is neither set nor a single message reads as."""
    assert message.message is not None
    if redaction.is_hidden(message.message, field):
        return Redacted()
    node = _field_node(field, default_of(field) if field.label == "single" else (), message)
    node.place = Place(field, message, None if message.address is None else message.address + field.offset, False)
    return node


def well_known_summary(type_: Type, address: int) -> str:
    """Of a Timestamp, Duration or Any that is in memory. Raises Damage."""
    assert type_.message is not None
    if type_.message.name != ANY:
        return _time_summary(read_contents(type_, address, exact=False))
    type_url = type_.message.fields[0]  # Read alone, as the payload may be large.
    return _any_summary(type_url.storage.read_text(address + type_url.offset) if type_url.is_set(address) else b"")


def _any_summary(type_url: bytes) -> str:
    return f"Any({well_known.payload_name(type_url)})" if type_url else ANY


def _time_summary(contents: Contents) -> str:
    try:
        return well_known.TIMES[contents.message.name](contents)
    except Damage as damage:
        return f"{contents.message.name} {damage}"


def _or_notice(open_node: Callable[[], Node]) -> Node:
    try:
        return open_node()
    except Damage as damage:
        return Notice(damage)


def _field_node(field: Field, value: Any, parent: Node) -> Node:
    return value_node(field, value, parent) if field.label == "single" else ParsedElements(parent, field, value)


def value_node(field: Field, value: Any, parent: Node) -> Node:
    """For a single field, or one element."""
    if field.type in ("message", "group"):
        return ParsedMessage(parent, value)
    if field.type == "enum" and field.of is not None:
        return Scalar(field.of, value, PLAIN)
    return _scalar(field.type, value)


def _scalar(type_name: str, value: Any) -> Node:
    if type_name in ("string", "bytes"):
        return _string(value, Format("bytes") if type_name == "bytes" else PLAIN)
    if type_name in ("float", "double"):
        return Literal(format_float(value, 4 if type_name == "float" else 8))
    return Literal(("true" if value else "false") if type_name == "bool" else str(value))


def _string(data: bytes, format_: Format) -> Node:
    return String(lambda limit: (data[:limit], len(data)), format_)
