"""A whole message as plain Python values, which every format is written from."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..base.damage import Damage
from ..catalog.messages import Field, Message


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
