"""A message's contents without the fields that are hidden, in a form that every format can still write and parse."""

from __future__ import annotations

from typing import Any

from ..base import limits
from ..base.damage import Damage, NotGenerated
from ..base.nesting import Nested, run_nested
from ..catalog import redaction
from ..catalog.messages import ANY, Field
from . import well_known
from .message_contents import Contents
from .wire_writer import wire_pieces


def without_secrets(contents: Contents) -> Contents:
    """A hidden string or bytes field holds the mark instead, and any other hidden field is left out."""
    copy = contents._replace(fields=[])
    run_nested(Copier().message(contents, copy, 0))
    return copy


def holds_secret(any_: Contents) -> bool:
    """Whether an Any's bytes would give away a hidden field."""
    copier = Copier()
    run_nested(copier.message(any_, any_._replace(fields=[]), 0))
    return copier.hidden > 0


class Copier:
    def __init__(self) -> None:
        self.hidden = 0

    def message(self, source: Contents, copy: Contents, unpacked: int) -> Nested:
        for field, value in source.fields:
            if redaction.is_hidden(source.message, field):
                self.hidden += 1
                if field.label == "single" and field.type in ("string", "bytes"):
                    copy.fields.append((field, redaction.MARK.encode()))
            elif source.message.name == ANY and field.name == "value":
                yield self._payload(source, copy, field, value, unpacked)
            elif field.type in ("message", "group") or self.changes(field):
                walks: list[Nested] = []
                copy.fields.append((field, self.copied(value, walks, unpacked)))
                yield from walks
            else:
                copy.fields.append((field, value))

    def changes(self, field: Field) -> bool:
        return False

    def emptied(self, contents: Contents) -> Contents:
        return contents._replace(fields=[])

    def copied(self, value: Any, walks: list[Nested], unpacked: int) -> Any:
        """The messages in a field's value come back empty, and `walks` fills them."""
        if isinstance(value, Contents):
            copy = self.emptied(value)
            walks.append(self.message(value, copy, unpacked))
            return copy
        if isinstance(value, (list, tuple)):
            return type(value)(self.copied(each, walks, unpacked) for each in value)
        return value

    def _payload(self, any_: Contents, copy: Contents, field: Field, data: Any, unpacked: int) -> Nested:
        hidden_before = self.hidden
        try:
            payload = well_known.unpack(any_)
        except NotGenerated:  # Without its type, nothing says that a field is secret.
            copy.fields.append((field, self.copied(data, [], unpacked)))
            return
        except Damage:
            payload = None
        if payload is None or unpacked >= limits.WIRE_DEPTH:
            self.hidden += 1  # Bytes that cannot be searched may hold anything.
            return
        cleaned = self.emptied(payload)
        yield self.message(payload, cleaned, unpacked + 1)
        copy.fields.append((field, data if self.hidden == hidden_before else b"".join(wire_pieces(cleaned))))
