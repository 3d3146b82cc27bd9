"""A view's expressions, compiled: where an object is or how a scalar is computed, and the format to show it in."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..base.damage import BrokenInvariant, Unreadable
from ..base.formatting import escape_unprintable, format_float, format_string

if TYPE_CHECKING:
    from .compiler import Compiled
    from .specs import ValueSpec
    from .types import Catalog, Type


class Format(NamedTuple):
    """Handed down through containers and wrappers, to the strings and numbers inside."""

    name: str | None = None
    separator: str = ", "
    labels: dict[int, str] | None = None
    schema_type: Type | None = None  # A field's enum or message, which its storage may not name.
    in_field: bool = False  # Within a message's field, pointers are an internal detail.

    @property
    def secret_keys(self) -> list[str] | None:
        """It is None unless this is the format `secrets`."""
        return self.name[len("secrets(") : -1].split() if self.name and self.name.startswith("secrets(") else None


PLAIN = Format()


def format_scalar(type_: Type, number: Any, format_: Format) -> str:
    if format_.name == "utc":
        return _in_utc(number)
    if type_.digits:
        from ..base.rare_floats import format_rare_float

        return format_rare_float(number, type_.digits)
    if type_.kind == "float":
        return format_float(number, type_.size)
    number = int(number)
    if format_.labels is not None:
        return escape_unprintable(format_.labels.get(number, str(number)))
    if format_.name == "hex" or type_.kind == "pointer":
        return hex(number % (1 << 8 * type_.size))
    if type_.kind == "bool":
        return ("false", "true")[number] if number in (0, 1) else f"<corrupt: bool holds {number}>"
    if type_.kind == "enum":
        name = type_.enum_names.get(number, str(number))
        prefix = format_.name[len("enum(") : -1] if format_.name and format_.name.startswith("enum(") else ""
        return name[len(prefix) :] if name.startswith(prefix) and name != prefix else name
    if type_.kind == "char" and type_.size == 1:
        character = format_string(bytes([number & 0xFF]), 1, "text")
        return character if format_.name == "text" else f"{number} '{character}'"
    return str(number)


def _in_utc(seconds: float) -> str:
    from datetime import datetime, timedelta

    try:
        return (datetime(1970, 1, 1) + timedelta(seconds=float(seconds))).isoformat(timespec="milliseconds") + "Z"
    except (OverflowError, ValueError):
        return f"{seconds}s from 1970"


def require_invariant(test: Compiled, text: str, *variables: int) -> None:
    """With misplaced members, a check is as likely to follow a wild pointer as to be false."""
    with suppress(Unreadable):
        if test(*variables):
            return
    raise BrokenInvariant(text)


def _checked(code: Compiled, test: Compiled, text: str) -> Compiled:
    def checked(*variables: int) -> Any:
        require_invariant(test, text, *variables)
        return code(*variables)

    return checked


class Value:
    """`code` gives the object's address if `in_memory`, and otherwise the scalar itself."""

    def __init__(self, catalog: Catalog, spec: ValueSpec) -> None:
        self._catalog = catalog
        self._type_name = spec["type"]
        self.in_memory = "at" in spec
        self.code = catalog.compiler.compile(spec["at"] if self.in_memory else spec["value"])
        if "valid" in spec:
            self.code = _checked(self.code, catalog.compiler.compile(spec["valid"][0]), spec["valid"][1])
        self.format = PLAIN
        if "format" in spec:
            labels = {int(number): text for number, text in spec["labels"].items()} if "labels" in spec else None
            self.format = Format(spec["format"], spec.get("separator", PLAIN.separator), labels)

    @cached_property
    def type(self) -> Type:
        return self._catalog.type(self._type_name)

    def scalar(self, *variables: int) -> Any:
        result = self.code(*variables)
        return self.type.read(result) if self.in_memory else result
