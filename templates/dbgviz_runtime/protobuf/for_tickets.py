"""A message's contents for a report that others will read. Each string is replaced by its size, or else cut short."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, Iterator

from ..base import limits, wire
from ..base.damage import Damage
from ..catalog.messages import ANY, Field
from . import well_known
from .message_contents import Contents, Source, Streamed, whole
from .without_secrets import Copier

_USUAL_PREFIX = b"type.googleapis.com"


def for_a_ticket(contents: Contents, shows_text: bool) -> Contents:
    """Hidden fields are left out as well."""
    return whole(_Abridger(shows_text).message(contents, 0))


class _Abridger(Copier):
    def __init__(self, shows_text: bool) -> None:
        super().__init__()
        self._shows_text = shows_text

    def message(self, source: Source, unpacked: int) -> Streamed:
        unknown = wire.try_fields(source.unknown) if isinstance(source.unknown, bytes) else []
        return super().message(source, unpacked)._replace(unknown=b"".join(map(self._unknown_field, unknown)))

    def fields(self, source: Source, unpacked: int) -> Iterator[tuple[Field, Any]]:
        fields = list(super().fields(source, unpacked))
        if source.message.name == ANY:
            with suppress(Damage):
                self._name_payload(whole(source), fields)
        for field, value in fields:
            has_hidden_keys = field.key == "string" and not self._shows_text and not isinstance(value, Damage)
            yield field, (_with_number(*each) for each in enumerate(value, 1)) if has_hidden_keys else value

    def _name_payload(self, any_: Contents, copied: list[tuple[Field, Any]]) -> None:
        """The name of a type that the program has is no secret. Under another prefix, the payload stays packed."""
        name = well_known.unpack(any_).message.name.encode()
        (url_field, value_field), (url, value) = any_.message.fields, well_known.values_of(any_)
        prefix = url[: -len(name) - 1]
        if prefix == _USUAL_PREFIX and not any_.unknown:
            copied[0] = url_field, url
        else:
            copied[:] = [(url_field, self._text(prefix) + b"/" + name), (value_field, _size_of(value))]

    def changes(self, field: Field) -> bool:
        return field.type in ("string", "bytes") or field.key == "string"

    def copied(self, value: Any, unpacked: int) -> Any:
        return self._text(value) if isinstance(value, bytes) else super().copied(value, unpacked)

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
