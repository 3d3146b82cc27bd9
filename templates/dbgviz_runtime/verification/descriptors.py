"""The few facts needed from a serialized FileDescriptorProto."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, Iterator, NamedTuple

from ..base import limits
from ..base.damage import Corrupt
from ..base.wire import FIELD_TYPES, read_fields

_REPEATED = 3


class DeclaredField(NamedTuple):
    name: str
    number: int
    type: str
    is_repeated: bool
    in_oneof: bool
    is_proto3_optional: bool


def _parse(data: object) -> dict[int, list[Any]]:
    if not isinstance(data, (bytes, memoryview)):
        raise Corrupt("not a descriptor")
    found: dict[int, list[Any]] = defaultdict(list)
    for field in read_fields(data):
        found[field.number].append(field.value)
    return found


def _text(values: list[Any]) -> str:
    return str(values[-1], "utf-8", "replace") if values and not isinstance(values[-1], int) else ""


def _number(values: list[Any]) -> int:
    return values[-1] if values and isinstance(values[-1], int) else 0


def declared_field(data: bytes) -> DeclaredField:
    field = _parse(data)
    type_ = FIELD_TYPES.get(_number(field[5]), "?")
    is_optional = bool(_number(field[17]))
    is_repeated = _number(field[4]) == _REPEATED
    in_oneof = bool(field[9]) and not is_optional
    return DeclaredField(_text(field[1]), _number(field[3]), type_, is_repeated, in_oneof, is_optional)


def _flattened(messages: list[Any], scope: str, depth: int) -> Iterator[tuple[str, list[Any]]]:
    if depth > limits.WIRE_DEPTH:
        raise Corrupt("not a descriptor")
    for message in map(_parse, messages):
        name = f"{scope}.{_text(message[1])}".lstrip(".")
        yield from _flattened(message[3], name, depth + 1)
        yield name, message[2]


def declared_messages(data: bytes) -> dict[str, tuple[int, list[Any]]]:
    """Each message's place in the file's tables, where nested ones come first, and its serialized fields."""
    file = _parse(data)
    return {name: (place, fields) for place, (name, fields) in enumerate(_flattened(file[4], _text(file[2]), 0))}
