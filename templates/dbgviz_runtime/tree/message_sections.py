"""A message's children: the fields and extensions that are set, in number order, then any unknown fields."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..base.damage import Damage, or_damage
from ..catalog import redaction
from ..catalog.messages import ANY, Field, Message, non_null
from ..protobuf.unknown_fields import unknown_bytes
from .child_sections import Named, Section
from .nodes import Literal, Node, Notice, Place, Redacted

if TYPE_CHECKING:
    from .records import Record

_SKIPPED = "<protobuf does not serialize it, as its hint bit is clear>"


def message_sections(message: Message, record: Record) -> list[Section]:
    this = record.address
    # A field whose test is damaged counts as set, so that the damage is shown in its place.
    shown = [(field, this + field.offset) for field in message.fields if or_damage(field.is_set, this)]
    trailing: list[Section] = []
    if message.extensions is not None:
        from ..protobuf.extensions import set_extensions

        try:
            shown = sorted([*shown, *set_extensions(message, this)], key=lambda each: each[0].number)
        except Damage as damage:
            trailing.append(Named("[extensions]", partial(Notice, damage)))
    try:
        unknown = unknown_bytes(message, this)
        if unknown:
            from .parsed_nodes import unknown_fields_node

            trailing.append(Named("[unknown]", partial(unknown_fields_node, unknown, record)))
    except Damage as damage:
        trailing.append(Named("[unknown]", partial(Notice, damage)))
    sections: list[Section] = []
    for field, at in shown:
        sections.append(Named(field.shown_name, partial(_field_node, message, field, at, record)))
        if field.hint_bit is not None and or_damage(_is_skipped, field, this) is True:
            sections.append(Named(f"[skipped {field.name}]", partial(Literal, _SKIPPED)))
    return sections + trailing


def _is_skipped(field: Field, this: int) -> bool:
    return field.is_hint_clear(this) and bool(field.is_set(this))


def _field_node(message: Message, field: Field, address: int, record: Record) -> Node:
    node = Redacted() if redaction.is_hidden(message, field) else _open_field(field, address, record)
    node.place = Place(field, record, address)
    return node


def _open_field(field: Field, address: int, message: Record) -> Node:
    try:
        if message.title == ANY:
            from .parsed_nodes import gives_away_secret

            if gives_away_secret(message, field):
                return Redacted()
        if field.is_extension:
            # Protobuf holds a message extension as a MessageLite, which may be of another class than the generated one.
            format_ = field.format if field.type == "enum" else field.format._replace(schema_type=None)
            return message.open_at(field.storage, address, format_)
        field.is_set(message.address)
        if field.placeholder is not None:
            from ..protobuf.memory_reader import read_field
            from ..protobuf.weak_fields import holds_placeholders
            from .parsed_nodes import ParsedElements, ParsedMessage

            if holds_placeholders(field, address):
                value = read_field(field, address)
                return (
                    ParsedMessage(message, value) if field.label == "single" else ParsedElements(message, field, value)
                )
        if not field.is_single_message or field.of is None:
            return message.open_at(field.storage, address, field.format)
        return message.open_at(field.of, non_null(field.storage.read(address)))
    except Damage as damage:
        return Notice(damage)
