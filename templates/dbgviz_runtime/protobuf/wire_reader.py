"""Reads a message's contents from protobuf's wire format. Malformed bytes raise Damage."""

from __future__ import annotations

import struct
from typing import Any, Callable, Container, Iterator, Sequence

from ..base.damage import Corrupt, NotGenerated, Unavailable
from ..base.wire import (
    DELIMITED,
    FIXED32,
    FIXED64,
    FIXED_CODES,
    GROUP,
    VARINT,
    WireField,
    check_depth,
    read_fields,
    read_varint,
    varint,
)
from ..catalog.compiler import signed
from ..catalog.messages import Field, Message
from ..catalog.types import Type
from .message_contents import Contents


def _unzigzag(number: int) -> int:
    return (number >> 1) ^ -(number & 1)


_FROM_VARINT: dict[str, Callable[[int], int]] = {
    "bool": lambda number: int(number != 0),
    "enum": lambda number: signed(number, 32),
    "int32": lambda number: signed(number, 32),
    "int64": lambda number: signed(number, 64),
    "uint32": lambda number: number % 2**32,
    "uint64": int,
    "sint32": lambda number: _unzigzag(number % 2**32),
    "sint64": _unzigzag,
}
_WIRE_TYPES = {
    **dict.fromkeys(_FROM_VARINT, VARINT),
    **dict.fromkeys(("float", "fixed32", "sfixed32"), FIXED32),
    **dict.fromkeys(("double", "fixed64", "sfixed64"), FIXED64),
    **dict.fromkeys(("string", "bytes", "message"), DELIMITED),
    "group": GROUP,
}


def read_message(type_: Type, data: bytes) -> Contents:
    """What protobuf's parser makes of `data`. Missing required fields and invalid UTF-8 are let through."""
    return _merged(type_, [memoryview(data)], 0)


def default_value(type_name: str) -> Any:
    """What a scalar without a default of its own is when it is not written."""
    return b"" if type_name in ("string", "bytes") else 0.0 if type_name in ("float", "double") else 0


def message_of(type_: Type) -> Message:
    type_ = type_.fitting(None)
    if type_.message is None:
        raise Unavailable(type_.why_opaque or f"{type_.name} is not a message")
    return type_.message


def type_of(field: Field) -> Type:
    if field.of is None:
        raise NotGenerated(f"the type of {field.name} was not generated")
    return field.of


def fields_by_number(message: Message) -> dict[int, Field]:
    """With the extensions that are known."""
    extensions = message.catalog.extensions_of(message.name) if message.extensions is not None else {}
    return {**extensions, **{field.number: field for field in message.fields}}


def assembled(message: Message, values: dict[Field, Any], unknown: bytes) -> Contents:
    fields = sorted(values.items(), key=lambda each: each[0].number)
    return Contents(message, [(field, value) for field, value in fields if field.is_set_by(value)], unknown)


def _merged(type_: Type, pieces: Sequence[memoryview], depth: int) -> Contents:
    check_depth(depth)
    message = message_of(type_)
    declared = fields_by_number(message)
    found: dict[int, list[WireField]] = {}
    oneof_cases: dict[str, int] = {}
    unknown: list[bytes | memoryview] = []
    for written in (written for piece in pieces for written in read_fields(piece)):
        if not message.fields and written.number not in declared:
            written = _from_message_set(written, declared)
        field = declared.get(written.number)
        if field is None or not accepts(field, written.wire_type):
            unknown.append(written.encoded)
            continue
        if field.type == "enum" and field.of is not None and field.of.is_closed:
            written, unnamed = _without_unnamed(field, written, field.of.enum_names)
            unknown += unnamed
            if unnamed and written.encoded is unnamed[0]:
                continue
        if field.oneof is not None:
            oneof = field.oneof.name
            if oneof_cases.get(oneof, field.number) != field.number:
                del found[oneof_cases[oneof]]
            oneof_cases[oneof] = field.number
        found.setdefault(field.number, []).append(written)
    values = {declared[number]: field_value(declared[number], each, depth) for number, each in found.items()}
    return assembled(message, values, b"".join(unknown))


def _without_unnamed(field: Field, written: WireField, names: Container[int]) -> tuple[WireField, list[Any]]:
    """A number that a closed enum lacks becomes an unknown field. The second result has the encoding of each."""
    if field.label == "repeated" and written.wire_type == DELIMITED:
        numbers = [*_unpacked("enum", written.value)]
        named = b"".join(varint(each) for each in numbers if each in names)
        unnamed = [varint(field.number << 3) + varint(each) for each in numbers if each not in names]
        return written._replace(value=memoryview(named)), unnamed
    number = _map_entry(field, written.value, 0)[1] if field.label == "map" else _last("enum", [written.value])
    return written, [] if number in names else [written.encoded]


def _from_message_set(item: WireField, extensions: dict[int, Field]) -> WireField:
    """A MessageSet has no fields of its own, and writes each extension as a group of its number and its bytes."""
    parts = read_fields(item.value) if (item.number, item.wire_type) == (1, GROUP) else []
    values = {(part.number, part.wire_type): part.value for part in parts}
    if values.keys() != {(2, VARINT), (3, DELIMITED)} or values[2, VARINT] not in extensions:
        return item
    return WireField(values[2, VARINT], DELIMITED, values[3, DELIMITED], item.encoded)


def accepts(field: Field, wire_type: int) -> bool:
    if field.label == "map":
        return wire_type == DELIMITED
    may_be_packed = field.label == "repeated" and field.type != "group"
    return wire_type == _WIRE_TYPES[field.type] or (may_be_packed and wire_type == DELIMITED)


def field_value(field: Field, occurrences: list[WireField], depth: int) -> Any:
    if field.label == "single":
        return _single(field, [each.value for each in occurrences], depth)
    if field.label == "map":
        return sorted(dict(_map_entry(field, each.value, depth + 1) for each in occurrences).items())
    elements: list[Any] = []
    for each in occurrences:
        if each.wire_type == _WIRE_TYPES[field.type]:
            elements.append(_single(field, [each.value], depth))
        else:
            elements += _unpacked(field.type, each.value)
    return elements


def _single(field: Field, values: list[Any], depth: int) -> Any:
    """Messages merge, and of scalars the last wins."""
    if field.type not in ("message", "group"):
        return _last(field.type, values)
    return _merged(type_of(field), values, depth + 1)


def _last(type_name: str, values: list[Any]) -> Any:
    if not values:
        return default_value(type_name)
    if type_name in _FROM_VARINT:
        return _FROM_VARINT[type_name](values[-1])
    if type_name in FIXED_CODES:
        return struct.unpack("<" + FIXED_CODES[type_name], values[-1])[0]
    return bytes(values[-1])


def _map_entry(field: Field, data: memoryview, depth: int) -> tuple[Any, Any]:
    parts = read_fields(data)

    def values(number: int, type_name: str) -> list[Any]:
        return [part.value for part in parts if (part.number, part.wire_type) == (number, _WIRE_TYPES[type_name])]

    assert field.key is not None
    return _last(field.key, values(1, field.key)), _single(field, values(2, field.type), depth)


def _unpacked(type_name: str, data: memoryview) -> Iterator[Any]:
    if type_name in FIXED_CODES:
        packing = struct.Struct("<" + FIXED_CODES[type_name])
        if len(data) % packing.size:
            raise Corrupt(f"{len(data)} bytes of packed {type_name}")
        yield from (number for (number,) in packing.iter_unpack(data))
        return
    at = 0
    while at < len(data):
        number, at = read_varint(data, at)
        yield _FROM_VARINT[type_name](number)
