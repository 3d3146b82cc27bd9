"""What protobuf's well-known types mean, for every format that shows them."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Any, Callable

from ..base import limits
from ..base.damage import Corrupt, NotGenerated
from ..base.formatting import format_string
from ..catalog.messages import DURATION, TIMESTAMP, Message
from ..catalog.types import Type
from .message_contents import Contents, Source, intact
from .wire_reader import assembled, default_value, message_of, read_message

VALUE, STRUCT, LIST_VALUE = (f"google.protobuf.{name}" for name in ("Value", "Struct", "ListValue"))
WRAPPERS = frozenset(
    f"google.protobuf.{kind}Value"
    for kind in ("Double", "Float", "Int64", "UInt64", "Int32", "UInt32", "Bool", "String", "Bytes")
)

_NANOS = 10**9
_TIMESTAMP_SECONDS = range(-62_135_596_800, 253_402_300_800)  # The years 1 to 9999.
_LONGEST_DURATION = 315_576_000_000


def values_of(contents: Source) -> list[Any]:
    """The value of each field that the message declares, set or not. Raises the Damage of any."""
    found = {field.number: intact(value) for field, value in contents.fields}
    return [
        found.get(field.number, default_value(field.type) if field.label == "single" else ())
        for field in contents.message.fields
    ]


def _fraction(nanos: int) -> str:
    digits = f".{nanos:09}"
    while digits.endswith("000"):
        digits = digits[:-3]
    return digits.rstrip(".")


def timestamp_text(contents: Contents) -> str:
    seconds, nanos = values_of(contents)
    if seconds not in _TIMESTAMP_SECONDS or not 0 <= nanos < _NANOS:
        raise Corrupt(f"a Timestamp of {seconds} s and {nanos} ns is out of range")
    return f"{(datetime(1970, 1, 1) + timedelta(seconds=seconds)).isoformat()}{_fraction(nanos)}Z"


def duration_text(contents: Contents) -> str:
    seconds, nanos = values_of(contents)
    if abs(seconds) > _LONGEST_DURATION or abs(nanos) >= _NANOS or seconds * nanos < 0:
        raise Corrupt(f"a Duration of {seconds} s and {nanos} ns is out of range")
    return f"{'-' if min(seconds, nanos) < 0 else ''}{abs(seconds)}{_fraction(abs(nanos))}s"


TIMES = {TIMESTAMP: timestamp_text, DURATION: duration_text}


def payload_name(type_url: bytes) -> str:
    """Escaped, which leaves the name of any real type as it is."""
    name = type_url.rpartition(b"/")[2]
    return format_string(name[: limits.KEY_BYTES], len(name), "text")


def unpack(any_: Contents) -> Contents:
    """The message inside an Any, whose type may be in the Any's own file or in another that is loaded."""
    type_url, data = values_of(any_)
    return read_message(_payload_type(any_.message, type_url), data)


def packed(any_: Message, type_url: bytes, read_payload: Callable[[Message], Contents]) -> Contents:
    from .wire_writer import wire_pieces

    data = b"".join(wire_pieces(read_payload(message_of(_payload_type(any_, type_url)))))
    return assembled(any_, dict(zip(any_.fields, (type_url, data))), b"")


def _payload_type(any_: Message, type_url: bytes) -> Type:
    name = payload_name(type_url)
    if b"/" not in type_url or not name:
        raise Corrupt("an Any's type_url names no type")
    catalog = any_.catalog
    type_ = catalog.message_type(name) or catalog.registry.find_message(name)
    if type_ is None:
        raise NotGenerated(f"{name} was not generated")
    return type_
