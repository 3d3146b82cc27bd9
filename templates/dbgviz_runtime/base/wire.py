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


def read_fields(data: bytes | memoryview) -> list[WireField]:
    """The fields in the order they were written. A group's are left inside it."""
    return _fields_until(memoryview(data), 0, None, 0)[0]


def try_fields(data: bytes | memoryview) -> list[WireField]:
    """The fields of bytes that may or may not be a message: none if they are not."""
    try:
        return read_fields(data)
    except (Corrupt, CutShort):
        return []


def fixed_as_hex(field: WireField) -> str:
    return "0x" + bytes(field.value)[::-1].hex()


def read_varint(data: memoryview, at: int) -> tuple[int, int]:
    number = 0
    for length, byte in enumerate(data[at : at + 10]):
        number |= (byte & 0x7F) << 7 * length
        if byte < 0x80:
            return number % 2**64, at + length + 1
    raise Corrupt("a varint does not end")


def check_depth(depth: int) -> None:
    if depth > limits.WIRE_DEPTH:
        raise CutShort(f"nested more than {limits.WIRE_DEPTH} deep")


def _fields_until(data: memoryview, at: int, group: int | None, depth: int) -> tuple[list[WireField], int, int]:
    """The fields up to the end of `group` or of the data, where they end, and where what follows them starts."""
    check_depth(depth)
    fields: list[WireField] = []
    value: Any
    while at < len(data):
        if len(fields) >= limits.settings.steps:
            raise CutShort(f"more than {limits.settings.steps} fields", "steps")
        start = at
        tag, at = read_varint(data, at)
        number, wire_type = tag >> 3, tag & 7
        if not 0 < number < 2**29 or wire_type > FIXED32 or (wire_type == END_GROUP and number != group):
            raise Corrupt(f"{tag:#x} is no tag here")
        if wire_type == END_GROUP:
            return fields, start, at
        if wire_type == VARINT:
            value, at = read_varint(data, at)
        elif wire_type == GROUP:
            _, end, after = _fields_until(data, at, number, depth + 1)
            value, at = data[at:end], after
        else:
            size, at = read_varint(data, at) if wire_type == DELIMITED else (4 if wire_type == FIXED32 else 8, at)
            if size > len(data) - at:
                raise Corrupt(f"field {number} runs past the end")
            value, at = data[at : at + size], at + size
        fields.append(WireField(number, wire_type, value, data[start:at]))
    if group is not None:
        raise Corrupt(f"group {group} does not end")
    return fields, at, at
