"""The plain values of the message or field that a command was given, less any secrets that it was asked to hide."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...catalog import redaction
from ...tree.nodes import Node, Place, Redacted
from .session import CommandError

if TYPE_CHECKING:
    from ...protobuf.message_contents import Contents


def is_message(node: Node) -> bool:
    return node.message is not None


def contents_of(
    node: Node, expression: str, *, exact: bool = True, for_wire: bool = False, for_json: bool = False
) -> Contents:
    from ...protobuf import hint_bits
    from ...protobuf.memory_reader import read_contents

    if isinstance(node, Redacted):
        raise CommandError(f"{expression} is hidden; leave out --redact")
    if node.message is None:
        raise CommandError(f"{expression} is not a message")
    if node.contents is not None:
        return as_asked(node.contents)
    assert node.type is not None
    assert node.address is not None
    is_unread = for_wire and not redaction.may_hide_any(node.message.catalog)  # An Any's bytes must be searched.
    hints = hint_bits.as_in_json if for_json else hint_bits.as_on_the_wire if for_wire else hint_bits.as_in_text
    return as_asked(read_contents(node.type, node.address, exact=exact, for_wire=is_unread, hints=hints))


def field_value(place: Place) -> Any:
    """As in `Contents`. A field that is not set gives its default."""
    from ...protobuf.accessors import default_of
    from ...protobuf.hint_bits import as_in_json
    from ...protobuf.memory_reader import read_field
    from ...protobuf.message_contents import Contents

    field, owner = place.field, place.owner
    assert owner.message is not None
    if owner.contents is not None:
        value = dict(owner.contents.fields).get(field)
    else:
        value = read_field(field, place.address, as_in_json) if place.is_set and place.address is not None else None
    if value is None:
        return default_of(field) if field.label == "single" else ()
    if field.type not in ("message", "group"):
        return value
    return as_asked(Contents(owner.message, [(field, value)], b"")).fields[0][1]


def as_asked(contents: Contents) -> Contents:
    if not redaction.may_hide_any(contents.message.catalog):
        return contents
    from ...protobuf.without_secrets import without_secrets

    return without_secrets(contents)
