"""Protobuf's wire format, as far as it can be read without a schema. Malformed bytes raise Damage."""

from __future__ import annotations

from typing import Any, NamedTuple

from . import limits
from .damage import Corrupt, CutShort

VARINT, FIXED64, DELIMITED, GROUP, END_GROUP, FIXED32 = range(6)

# By their numbers in descriptor.proto.
FIELD_TYPES = {
    **dict(enumerate(("double", "float", "int64", "uint64", "int32", "fixed64", "fixed32", "bool", "string"), 1)),
    **dict(enumerate(("group", "message", "bytes", "uint32", "enum", "sfixed32", "sfixed64", "sint32", "sint64"), 10)),
}
FIXED_CODES = {"float": "f", "fixed32": "I", "sfixed32": "i", "double": "d", "fixed64": "Q", "sfixed64": "q"}

_LONGEST_TAG, _LONGEST_VARINT = 5, 10  # In bytes. A length is read as a tag is.

ONE_BYTE_VARINTS = [bytes((number,)) for number in range(0x80)]


def varint(number: int) -> bytes:
    """A negative number takes ten bytes, whatever its width."""
    if 0 <= number < 0x80:
        return ONE_BYTE_VARINTS[number]
    number &= 2**64 - 1
    encoded = bytearray()
    while number >= 0x80:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    encoded.append(number)
    return bytes(encoded)


class WireField(NamedTuple):
    number: int
    wire_type: int
    value: Any  # A number for a varint, and otherwise the bytes inside.
    encoded: memoryview  # All of it, tag included.


class Malformed(Corrupt):
    """`fields` are those before the one that cannot be read."""

    def __init__(self, failed_check: str, fields: list[WireField]) -> None:
        super().__init__(failed_check)
        self.fields = fields


def framed(number: int, wire_type: int, content: bytes) -> bytes:
    """A group, or else a field with a length."""
    if wire_type == GROUP:
        return varint(number << 3 | GROUP) + content + varint(number << 3 | END_GROUP)
    return varint(number << 3 | DELIMITED) + varint(len(content)) + content


def read_fields(data: bytes | memoryview, longest_tag: int = _LONGEST_TAG) -> list[WireField]:
    """The fields in the order they were written. A group's are left inside it."""
    fields: list[WireField] = []
    try:
        _read_until(memoryview(data), 0, None, 0, fields, longest_tag)
    except Corrupt as damage:
        raise Malformed(damage.failed_check, fields) from None
    return fields


def try_fields(data: bytes | memoryview) -> list[WireField]:
    """The fields of bytes that may or may not be a message: none if they are not.

    Protobuf makes that guess with its older parser, which takes longer tags.
    """
    try:
        return read_fields(data, _LONGEST_VARINT)
    except (Corrupt, CutShort):
        return []


def fixed_as_hex(field: WireField) -> str:
    return "0x" + bytes(field.value)[::-1].hex()


def read_varint(data: memoryview, at: int, longest: int = _LONGEST_VARINT) -> tuple[int, int]:
    number = 0
    for length, byte in enumerate(data[at : at + longest]):
        number |= (byte & 0x7F) << 7 * length
        if byte < 0x80:
            return number % 2**64, at + length + 1
    raise Corrupt("a varint does not end")


def check_depth(depth: int) -> None:
    if depth > limits.WIRE_DEPTH:
        raise CutShort(f"nested more than {limits.WIRE_DEPTH} deep")


def _read_until(
    data: memoryview, at: int, group: int | None, depth: int, fields: list[WireField], longest_tag: int
) -> tuple[int, int]:
    """Adds the fields up to the end of `group` or of the data. Gives where they end, and where the rest starts."""
    check_depth(depth)
    value: Any
    while at < len(data):
        if len(fields) >= limits.settings.steps:
            raise CutShort(f"more than {limits.settings.steps} fields", "steps")
        start = at
        tag, at = read_varint(data, at, longest_tag)
        tag &= 0xFFFFFFFF
        number, wire_type = tag >> 3, tag & 7
        if not number or wire_type > FIXED32 or (wire_type == END_GROUP and number != group):
            raise Corrupt(f"{tag:#x} is no tag here")
        if wire_type == END_GROUP:
            return start, at
        if wire_type == VARINT:
            value, at = read_varint(data, at)
        elif wire_type == GROUP:
            end, after = _read_until(data, at, number, depth + 1, [], longest_tag)
            value, at = data[at:end], after
        else:
            size = 4 if wire_type == FIXED32 else 8
            if wire_type == DELIMITED:
                size, at = read_varint(data, at, longest_tag)
                size &= 0xFFFFFFFF if longest_tag == _LONGEST_VARINT else -1
            if size > len(data) - at:
                raise Corrupt(f"field {number} runs past the end")
            value, at = data[at : at + size], at + size
        fields.append(WireField(number, wire_type, value, data[start:at]))
    if group is not None:
        raise Corrupt(f"group {group} does not end")
    return at, at
