"""Numbers, strings and enums in protobuf's JSON mapping."""

from __future__ import annotations

import base64
import codecs
import json
import math
import re
from typing import Any, Callable, Iterator

from ..base.damage import Unavailable
from ..base.formatting import protobuf_double, protobuf_float
from ..catalog.messages import Field
from ..target.memory import Stretch

_encode = json.JSONEncoder(ensure_ascii=False).encode


def quoted(text: str) -> str:
    """Escapes all that a terminal would act on, and angle brackets as C++ does."""
    text = _encode(text).replace("<", "\\u003c").replace(">", "\\u003e")
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in text)


def decoded(data: bytes, name: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise _not_utf8(name, error.start) from None


def _not_utf8(name: str, position: int) -> Unavailable:
    return Unavailable(f"JSON cannot hold {name}, whose byte {position} is not UTF-8")


def long_text(field: Field, stretch: Stretch) -> Iterator[str]:
    """What `scalar_writer` gives, in pieces."""
    _require_known_type(field)
    yield '"'
    done, left = 0, b""  # A piece may end within a character, or within the three bytes that base 64 takes at a time.
    for piece in stretch.pieces():
        left += piece
        is_last = done + len(left) == len(stretch)
        if field.type == "bytes":
            used = len(left) if is_last else len(left) - len(left) % 3
            yield base64.b64encode(left[:used]).decode()
        else:
            try:
                text, used = codecs.utf_8_decode(left, "strict", is_last)
            except UnicodeDecodeError as error:
                raise _not_utf8(field.name, done + error.start) from None
            yield quoted(text)[1:-1]
        done, left = done + used, left[used:]
    yield '"'


def camel_case(name: str) -> str:
    return re.sub("_+(.?)", lambda found: found[1].upper(), name)


def _needs_descriptors(question: str) -> Unavailable:
    return Unavailable(f"the header does not say {question}; run `dbgviz generate` again with --descriptor-set")


def _require_known_type(field: Field) -> None:
    if field.may_be_string:
        raise _needs_descriptors(f"whether {field.name} is a string or bytes")


def scalar_writer(field: Field) -> Callable[[Any], str]:
    _require_known_type(field)
    if field.type == "string":
        return lambda data: quoted(decoded(data, field.name))
    if field.type == "enum":
        return _enum_writer(field)
    return _WRITERS.get(field.type, '"{}"'.format if field.type.endswith("64") else str)


def map_key(field: Field, key: Any) -> str:
    if field.key == "string":
        return quoted(decoded(key, f"a key of {field.name}"))
    return f'"{_WRITERS["bool"](key) if field.key == "bool" else key}"'


def _enum_writer(field: Field) -> Callable[[Any], str]:
    if field.of is None:
        return str
    if field.of.schema_name == "google.protobuf.NullValue":
        return lambda _: "null"
    if field.of.are_json_names_in_doubt:
        raise _needs_descriptors(f"whether JSON has its own names for the values of {field.name}")
    names, json_names = field.of.enum_names, field.of.json_names
    return lambda number: quoted(json_names.get(names[number], names[number])) if number in names else str(number)


def _not_finite(number: float) -> str:
    return '"NaN"' if math.isnan(number) else '"Infinity"' if number > 0 else '"-Infinity"'


_WRITERS: dict[str, Callable[[Any], str]] = {
    "bytes": lambda data: f'"{base64.b64encode(data).decode()}"',
    "bool": lambda value: "true" if value else "false",
    "float": lambda number: protobuf_float(number) if math.isfinite(number) else _not_finite(number),
    "double": lambda number: protobuf_double(number) if math.isfinite(number) else _not_finite(number),
}
