"""The plain values of the message or field that a command was given, less any secrets that it was asked to hide."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, Callable

from ...catalog import redaction
from ...tree.nodes import Node, Place, Redacted
from .session import CommandError

if TYPE_CHECKING:
    from ...catalog.types import Type
    from ...protobuf.hint_bits import Hints
    from ...protobuf.message_contents import Contents, Source


def is_message(node: Node) -> bool:
    return node.message is not None


def source_of(node: Node, expression: str, hints: Hints, *, exact: bool = True) -> Source:
    """To be written out as it is read."""
    from ...protobuf.memory_reader import stream_contents

    return _read(node, expression, partial(stream_contents, exact=exact, hints=hints))


def contents_of(node: Node, expression: str) -> Contents:
    from ...protobuf.hint_bits import as_in_text
    from ...protobuf.memory_reader import read_contents
    from ...protobuf.message_contents import whole

    return whole(_read(node, expression, partial(read_contents, hints=as_in_text)))


def _read(node: Node, expression: str, from_memory: Callable[[Type, int], Source]) -> Source:
    if isinstance(node, Redacted):
        raise CommandError(f"{expression} is hidden; leave out --redact")
    if node.message is None:
        raise CommandError(f"{expression} is not a message")
    if node.contents is not None:
        return as_asked(node.contents)
    assert node.type is not None
    assert node.address is not None
    return as_asked(from_memory(node.type, node.address))


def field_value(place: Place, *, is_streamed: bool = False) -> Any:
    """As in `Contents` or in `Streamed`. A field that is not set gives its default."""
    from ...protobuf.hint_bits import as_in_json
    from ...protobuf.memory_reader import read_field, stream_field
    from ...protobuf.message_contents import Contents, whole_value
    from ...protobuf.spelt_values import default_of

    field, owner = place.field, place.owner
    assert owner.message is not None
    if owner.contents is not None:
        value = dict(owner.contents.fields).get(field)
    elif place.is_set and place.address is not None:
        value = (stream_field if is_streamed else read_field)(field, place.address, as_in_json)
    else:
        value = None
    if value is None:
        return default_of(field) if field.label == "single" else ()
    if field.type not in ("message", "group"):
        return value
    [(_, value)] = as_asked(Contents(owner.message, [(field, value)], b"")).fields
    return value if is_streamed else whole_value(value)


def as_asked(source: Source) -> Source:
    if not redaction.may_hide_any(source.message.catalog):
        return source
    from ...protobuf.without_secrets import without_secrets

    return without_secrets(source)
