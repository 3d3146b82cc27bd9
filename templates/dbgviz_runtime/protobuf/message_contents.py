"""A whole message as plain Python values, which every format is written from."""

from __future__ import annotations

from types import GeneratorType
from typing import Any, Iterator, NamedTuple, Union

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


class Streamed(NamedTuple):
    """As Contents, but each value is read only when it is reached, and only once.

    A message in it may be Streamed, a list or a map a generator, a long string a Stretch, and many numbers Numbers.
    """

    message: Message
    fields: Iterator[tuple[Field, Any]]
    unknown: bytes


Source = Union[Contents, Streamed]


def whole(source: Source) -> Contents:
    """It leaves a Stretch as it is."""
    contents: Contents = whole_value(source)
    return contents


def whole_value(value: Any) -> Any:
    """Keeps a stack of its own, as messages nest deeper than Python's calls can."""
    waiting: list[tuple[Streamed, Contents]] = []

    def held(each: Any) -> Any:
        if isinstance(each, Streamed):
            waiting.append((each, Contents(each.message, [], each.unknown)))
            return waiting[-1][1]
        if isinstance(each, (GeneratorType, list)):
            return [(element[0], held(element[1])) if element.__class__ is tuple else held(element) for element in each]
        return each

    result = held(value)
    while waiting:
        streamed, contents = waiting.pop()
        for field, inner in streamed.fields:
            contents.fields.append((field, held(inner)))
    return result


def intact(value: Any) -> Any:
    """Raises the Damage that `read_contents` left in a value's place."""
    if isinstance(value, Damage):
        raise value
    return value
