"""Reads a message's contents from protobuf's JSON mapping. A mistake raises Damage."""

from __future__ import annotations

import base64
import json
import re
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from typing import Any, TypeVar

from ..base.damage import Corrupt, Damage
from ..base.wire import check_depth
from ..catalog.messages import ANY, DURATION, TIMESTAMP, Field, Message
from . import json_well_known, well_known
from .json_scalars import camel_case
from .message_contents import Contents
from .spelt_values import checked_number, enum_number
from .wire_reader import assembled, fields_by_number, message_of, type_of

_T = TypeVar("_T")
_KINDS = {type(None): "null", bool: "bool", Decimal: "number", str: "string", dict: "struct", list: "list"}
_TIMES = {
    TIMESTAMP: r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?(Z|[-+]\d\d:\d\d)",
    DURATION: r"(-?\d+)(?:\.(\d{1,9}))?(s)",
}


def read_json(message: Message, text: bytes, only: Field | None = None) -> Contents:
    """With `only`, the text is the value of that one field."""
    try:
        document = json.loads(text, parse_int=Decimal, parse_float=Decimal)
        if only is not None:
            return assembled(message, {only: _field(only, document, 0)}, b"")
        return _message(message, document, 0)
    except (Corrupt, ValueError, ArithmeticError, RecursionError) as error:
        raise Damage(error.failed_check if isinstance(error, Corrupt) else str(error)) from None


def _as(kind: type[_T], value: object, name: str) -> _T:
    if not isinstance(value, kind):
        raise Corrupt(f"{name} cannot be a JSON {_KINDS.get(type(value), 'constant').replace('struct', 'object')}")
    return value


def _message(message: Message, value: Any, depth: int) -> Contents:
    check_depth(depth)
    name, fields = message.name, message.fields
    if name in _TIMES:
        return assembled(message, dict(zip(fields, _time(name, _as(str, value, name)))), b"")
    if name in json_well_known.AS_STRING:
        paths = re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", _as(str, value, name)).encode()
        return assembled(message, {fields[0]: paths.split(b",") if paths else []}, b"")
    if name in json_well_known.AS_ONE_FIELD:
        wanted = f"{_KINDS.get(type(value))}_value"
        only = next((each for each in fields if each.name == wanted), fields[0])
        return assembled(message, {only: _field(only, value, depth)}, b"")
    members = dict(_as(dict, value, name))
    if name == ANY and members:
        url = _as(str, members.pop("@type", None), "@type").encode()
        return well_known.packed(message, url, lambda inner: _payload(inner, members, depth + 1))
    known = {spelt: field for field in fields_by_number(message).values() for spelt in _names_of(field)}
    values = {}
    for spelt, member in members.items():
        if spelt not in known:
            raise Corrupt(f"{name} has no field {spelt}")
        if member is not None or _takes_null(known[spelt]):
            values[known[spelt]] = _field(known[spelt], member, depth)
    return assembled(message, values, b"")


def _payload(message: Message, members: dict[str, Any], depth: int) -> Contents:
    return _message(message, members.get("value") if message.name in json_well_known.SPECIAL else members, depth)


def _names_of(field: Field) -> tuple[str, ...]:
    return (field.shown_name,) if field.is_extension else (field.name, field.json_name or camel_case(field.name))


def _takes_null(field: Field) -> bool:
    name = field.of and (field.of.schema_name or (field.of.message and field.of.message.name))
    return field.label == "single" and name in (well_known.VALUE, json_well_known.NULL_VALUE)


def _field(field: Field, value: Any, depth: int) -> Any:
    if field.key is not None:
        entries = _as(dict, value, field.name).items()
        truth = {"true": True, "false": False} if field.key == "bool" else {}
        keyed = {
            _value(field, field.key, truth.get(k, k), depth): _value(field, field.type, v, depth) for k, v in entries
        }
        return sorted(keyed.items())
    if field.label == "repeated":
        return [_value(field, field.type, each, depth) for each in _as(list, value, field.name)]
    return _value(field, field.type, value, depth)


def _value(field: Field, type_name: str, value: Any, depth: int) -> Any:
    if type_name in ("message", "group"):
        return _message(message_of(type_of(field)), value, depth + 1)
    if type_name == "string":
        return _as(str, value, field.name).encode()
    if type_name == "bytes":
        return base64.b64decode(_as(str, value, field.name).rstrip("=") + "==", b"-_")
    if type_name == "bool":
        return int(_as(bool, value, field.name))
    if type_name == "enum" and not isinstance(value, Decimal):
        is_null = value is None and type_of(field).schema_name == json_well_known.NULL_VALUE
        return 0 if is_null else enum_number(field, _as(str, value, field.name))
    spelt = value if isinstance(value, Decimal) else _as(str, value, field.name)
    number: Any = float(spelt) if type_name in ("float", "double") else Decimal(spelt)
    return checked_number(type_name, number)


def _time(name: str, text: str) -> tuple[int, int]:
    """The seconds and the nanoseconds."""
    match = re.fullmatch(_TIMES[name], text)
    if match is None:
        raise Corrupt(f"{text} is no {name}")
    nanos = int((match[2] or "").ljust(9, "0"))
    if name == DURATION:
        return int(match[1]), -nanos if text.startswith("-") else nanos
    moment = datetime.fromisoformat(match[1] + match[3].replace("Z", "+00:00"))
    return (moment - datetime(1970, 1, 1, tzinfo=timezone.utc)) // timedelta(seconds=1), nanos
