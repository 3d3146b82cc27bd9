"""A message's contents without the fields that are hidden, in a form that every format can still write and parse."""

from __future__ import annotations

from typing import Any, Iterator

from ..base import limits
from ..base.damage import Damage, NotGenerated
from ..catalog import redaction
from ..catalog.messages import ANY, Field
from . import well_known
from .message_contents import Contents, Source, Streamed, whole
from .wire_writer import wire_pieces


def without_secrets(source: Source) -> Streamed:
    """A hidden string or bytes field holds the mark instead, and any other hidden field is left out."""
    return Copier().message(source, 0)


def holds_secret(any_: Contents) -> bool:
    """Whether an Any's bytes would give away a hidden field."""
    copier = Copier()
    whole(copier.message(any_, 0))
    return copier.hidden > 0


class Copier:
    """`unpacked` counts the Anys around a message."""

    def __init__(self) -> None:
        self.hidden = 0

    def message(self, source: Source, unpacked: int) -> Streamed:
        source = whole(source) if source.message.name == ANY else source
        return Streamed(source.message, self.fields(source, unpacked), source.unknown)

    def fields(self, source: Source, unpacked: int) -> Iterator[tuple[Field, Any]]:
        for field, value in source.fields:
            if redaction.is_hidden(source.message, field):
                self.hidden += 1
                if field.label == "single" and field.type in ("string", "bytes"):
                    yield field, redaction.MARK.encode()
            elif source.message.name == ANY and field.name == "value":
                data = self._payload(whole(source), value, unpacked)
                if data is not None:
                    yield field, data
            elif isinstance(value, Damage) or not (field.type in ("message", "group") or self.changes(field)):
                yield field, value
            elif field.label == "single":
                yield field, self.copied(value, unpacked)
            else:
                yield field, (self.copied(each, unpacked) for each in value)

    def changes(self, field: Field) -> bool:
        return False

    def copied(self, value: Any, unpacked: int) -> Any:
        """Of a single field, an element, or an entry of a map."""
        if isinstance(value, (Contents, Streamed)):
            return self.message(value, unpacked)
        return tuple(self.copied(each, unpacked) for each in value) if isinstance(value, tuple) else value

    def _payload(self, any_: Contents, data: Any, unpacked: int) -> Any:
        hidden_before = self.hidden
        try:
            payload = well_known.unpack(any_)
        except NotGenerated:  # Without its type, nothing says that a field is secret.
            return self.copied(data, unpacked)
        except Damage:
            payload = None
        if payload is None or unpacked >= limits.WIRE_DEPTH:
            self.hidden += 1  # Bytes that cannot be searched may hold anything.
            return None
        cleaned = whole(self.message(payload, unpacked + 1))
        return data if self.hidden == hidden_before else b"".join(wire_pieces(cleaned))
