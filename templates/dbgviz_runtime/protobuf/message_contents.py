"""A whole message as plain Python values, and what the writers of the text and JSON formats share about them."""

from __future__ import annotations

import struct
from typing import Any, NamedTuple

from ..base.damage import Damage
from ..catalog.messages import Field, Message

_FLOAT = struct.Struct("<f")
_SMALLEST_NORMAL_FLOAT = 2.0**-126


class Contents(NamedTuple):
    """`fields` are those that are set, extensions among them, in number order.

    A value is an int (bools and enums too), a float, bytes (strings too) or Contents. A repeated field has a sequence
    of those, and a map a list of (key, value) in key order. `unknown` holds the unknown fields in wire format.
    """

    message: Message
    fields: list[tuple[Field, Any]]
    unknown: bytes


def intact(value: Any) -> Any:
    """Raises the Damage that `read_contents` left in a value's place."""
    if isinstance(value, Damage):
        raise value
    return value


def double_text(number: float) -> str:
    """Protobuf tries one short precision and then the full one, which is not always the shortest text."""
    text = f"{number:.15g}"
    return text if float(text) == number else f"{number:.17g}"


def float_text(number: float) -> str:
    text = f"{number:.6g}"
    # Protobuf reads its attempt back with strtof, and takes an underflow for a failure.
    is_exact = abs(number) >= _SMALLEST_NORMAL_FLOAT and _FLOAT.unpack(_FLOAT.pack(float(text)))[0] == number
    return text if is_exact else f"{number:.9g}"
