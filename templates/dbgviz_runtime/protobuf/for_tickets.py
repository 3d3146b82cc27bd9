"""A message's contents for a report that others will read. Each string is replaced by its size, or else cut short."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ..base import limits, wire
from ..base.damage import Damage
from ..base.nesting import Nested, run_nested
from ..catalog.messages import ANY, Field
from . import well_known
from .message_contents import Contents
from .without_secrets import Copier

_USUAL_PREFIX = b"type.googleapis.com"


def for_a_ticket(contents: Contents, shows_text: bool) -> Contents:
    """Hidden fields are left out as well."""
    copier = _Abridger(shows_text)
    copy = copier.emptied(contents)
    run_nested(copier.message(contents, copy, 0))
    return copy


class _Abridger(Copier):
    def __init__(self, shows_text: bool) -> None:
        super().__init__()
        self._shows_text = shows_text

    def message(self, source: Contents, copy: Contents, unpacked: int) -> Nested:
        yield super().message(source, copy, unpacked)
        if source.message.name == ANY:
            with suppress(Damage):
                self._name_payload(source, copy, well_known.unpack(source).message.name.encode())
        for place, (field, entries) in enumerate(copy.fields):
            if field.key == "string" and not self._shows_text and isinstance(entries, list):
                copy.fields[place] = field, [_with_number(*each) for each in enumerate(entries, 1)]

    def _name_payload(self, any_: Contents, copy: Contents, name: bytes) -> None:
        """The name of a type that the program has is no secret. Under another prefix, the payload stays packed."""
        (url_field, value_field), (url, value) = any_.message.fields, well_known.values_of(any_)
        prefix = url[: -len(name) - 1]
        if prefix == _USUAL_PREFIX and not any_.unknown:
            copy.fields[0] = url_field, url
        else:
            copy.fields[:] = [(url_field, self._text(prefix) + b"/" + name), (value_field, _size_of(value))]

    def changes(self, field: Field) -> bool:
        return field.type in ("string", "bytes") or field.key == "string"

    def emptied(self, contents: Contents) -> Contents:
        unknown = wire.try_fields(contents.unknown) if isinstance(contents.unknown, bytes) else []
        return Contents(contents.message, [], b"".join(map(self._unknown_field, unknown)))

    def copied(self, value: Any, walks: list[Nested], unpacked: int) -> Any:
        return self._text(value) if isinstance(value, bytes) else super().copied(value, walks, unpacked)

    def _text(self, data: bytes) -> bytes:
        if self._shows_text and len(data) <= limits.DEFAULT_STRING_BYTES:
            return data
        self.hidden += 1
        if self._shows_text:
            return data[: limits.DEFAULT_STRING_BYTES] + b"... [%d bytes]" % len(data)
        return _size_of(data)

    def _unknown_field(self, field: wire.WireField) -> bytes:
        if field.wire_type not in (wire.DELIMITED, wire.GROUP):
            return bytes(field.encoded)
        return wire.framed(field.number, wire.DELIMITED, self._text(bytes(field.value)))


def _size_of(data: bytes) -> bytes:
    return b"[hidden: %d bytes]" % len(data)


def _with_number(number: int, entry: Any) -> Any:
    """Keys of one size would be one key."""
    return entry if isinstance(entry, Damage) else (entry[0].replace(b"hidden", b"hidden key %d" % number), entry[1])
