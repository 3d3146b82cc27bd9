"""The numbers and enumerators of a text or JSON file, as a field would hold them. Others raise Damage."""

from __future__ import annotations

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
