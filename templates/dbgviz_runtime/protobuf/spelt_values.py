"""Turns what a text file, a JSON file or a field's default spells into the field's value, or raises Damage."""

from __future__ import annotations

import codecs

from ..base.damage import Corrupt
from ..catalog.compiler import single
from ..catalog.messages import Field


def checked_number(type_name: str, number: float) -> float:
    if type_name in ("float", "double"):
        return single(number) if type_name == "float" else number
    bits = 64 if type_name.endswith("64") else 32
    low = 0 if type_name.startswith(("uint", "fixed")) else -(2 ** (bits - 1))
    if not low <= number < low + 2**bits or number != int(number):
        raise Corrupt(f"{number} is no {type_name}")
    return int(number)


def enum_number(field: Field, name: str) -> int:
    enumerators = () if field.of is None else field.of.enumerators
    spelt = {} if field.of is None else field.of.json_names
    for known, number in enumerators:
        if name in (known, spelt.get(known)):
            return number
    raise Corrupt(f"{field.name} has no value {name}")


def default_of(field: Field) -> float | bytes:
    """Of a field that is neither repeated nor a message."""
    spelt = field.default
    if field.type in ("string", "bytes"):
        return codecs.decode((spelt or '""')[1:-1], "unicode_escape").encode("latin-1")
    if field.type == "enum" and field.of is not None:
        return next(number for name, number in field.of.enumerators if spelt in (None, name))
    if spelt is None or field.type == "bool":
        return int(spelt == "true")
    return float(spelt) if field.type in ("float", "double") else int(spelt)
