"""Protobuf's JSON mapping, as C++ prints it: on one line, and without unknown fields."""

from __future__ import annotations

from typing import Any, Callable

from ..base import limits
from ..base.damage import CutShort, Unavailable
from ..base.nesting import Nested, run_nested
from ..catalog.messages import ANY, Field
from . import json_well_known, well_known
from .json_scalars import camel_case, decoded, map_key, quoted, scalar_writer
from .message_contents import Contents, intact


def to_json(contents: Contents) -> str:
    """Raises Damage for what is damaged, and for what JSON cannot represent."""
    writer = _Writer()
    run_nested(writer.message(contents))
    return "".join(writer.pieces)


def field_to_json(field: Field, value: Any) -> str:
    writer = _Writer()
    run_nested(writer.field(field, value))
    return "".join(writer.pieces)


def element_to_json(field: Field, value: Any) -> str:
    """One element of a list, or one value of a map."""
    if field.type in ("message", "group"):
        return to_json(value)
    return scalar_writer(field)(value)


def _json_name(field: Field) -> str:
    if not field.is_extension:
        return quoted(camel_case(field.name) if field.json_name is None else field.json_name)
    if field.name.isdecimal():
        raise Unavailable(
            f"JSON needs the name of extension {field.number}, which was not generated; "
            "run `dbgviz generate` again with its header and --descriptor-set"
        )
    return quoted(f"[{field.name}]")


class _Writer:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._write = self.pieces.append
        self._plans: dict[Field, tuple[str, Callable[[Any], str] | None]] = {}
        self._unpacked = 0  # The Anys around the current message, each of which holds a copy of it.

    def message(self, contents: Contents) -> Nested:
        name = contents.message.name
        if name not in json_well_known.SPECIAL:
            return self._object(contents, "")
        if name in json_well_known.AS_ONE_FIELD:
            return self.field(*json_well_known.as_one_field(contents))
        if name == ANY:
            return self._any(contents)
        self._write(json_well_known.as_string(contents))
        return iter(())

    def _plan(self, field: Field) -> tuple[str, Callable[[Any], str] | None]:
        if field not in self._plans:
            self._plans[field] = _json_name(field), None if field.type in ("message", "group") else scalar_writer(field)
        return self._plans[field]

    def _object(self, contents: Contents, first_member: str) -> Nested:
        self._write("{" + first_member)
        comma = "," if first_member else ""
        for field, value in contents.fields:
            self._write(f"{comma}{self._plan(field)[0]}:")
            yield from self.field(field, value)
            comma = ","
        self._write("}")

    def field(self, field: Field, value: Any) -> Nested:
        write, show = self._write, self._plan(field)[1]
        opening, closing = ("", "") if field.label == "single" else ("[", "]") if field.key is None else ("{", "}")
        write(opening)
        for index, each in enumerate(intact(value) if opening else (value,)):
            if index:
                write(",")
            element = intact(each)
            if field.key is not None:
                write(map_key(field, intact(each[0])) + ":")
                element = intact(each[1])
            if show is None:
                yield self.message(element)
            else:
                write(show(element))
        write(closing)

    def _any(self, contents: Contents) -> Nested:
        if not contents.fields:
            self._write("{}")
            return
        if self._unpacked >= limits.WIRE_DEPTH:
            raise CutShort(f"more than {limits.WIRE_DEPTH} Anys, one inside another")
        payload = well_known.unpack(contents)
        type_member = '"@type":' + quoted(decoded(contents.fields[0][1], "type_url"))
        self._unpacked += 1
        if payload.message.name in json_well_known.SPECIAL:
            self._write(f'{{{type_member},"value":')
            yield self.message(payload)
            self._write("}")
        else:
            yield self._object(payload, type_member)
        self._unpacked -= 1
