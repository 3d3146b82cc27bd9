"""Protobuf's JSON mapping, as C++ prints it: on one line, and without unknown fields."""

from __future__ import annotations

from typing import Any, Callable, Iterator

from ..base import limits
from ..base.damage import CutShort, Damage, Unavailable
from ..base.nesting import Nested, PendingText
from ..catalog.messages import ANY, Field
from ..target.memory import Stretch
from . import json_well_known, well_known
from .json_scalars import camel_case, decoded, long_text, map_key, quoted, scalar_writer
from .message_contents import Contents, Source, intact, whole

_PIECES_AT_ONCE = 512


def json_pieces(source: Source) -> Iterator[str]:
    """Raises Damage for what is damaged, and for what JSON cannot represent."""
    writer = _Writer()
    return writer.text.pieces(writer.message(source))


def field_pieces(field: Field, value: Any) -> Iterator[str]:
    writer = _Writer()
    return writer.text.pieces(writer.field(field, value))


def to_json(source: Source) -> str:
    return "".join(json_pieces(source))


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
        self.text = PendingText()
        self._write = self.text.append
        self._plans: dict[Field, tuple[str, Callable[[Any], str] | None]] = {}
        self._unpacked = 0  # The Anys around the current message, each of which holds a copy of it.

    def message(self, contents: Source) -> Nested:
        name = contents.message.name
        if name not in json_well_known.SPECIAL:
            return self._object(contents, "")
        if name in json_well_known.AS_ONE_FIELD:
            return self.field(*json_well_known.as_one_field(contents))
        if name == ANY:
            return self._any(whole(contents))
        return self._string(whole(contents))

    def _string(self, contents: Contents) -> Nested:
        self._write(json_well_known.as_string(contents))
        yield from ()

    def _plan(self, field: Field) -> tuple[str, Callable[[Any], str] | None]:
        if field not in self._plans:
            self._plans[field] = _json_name(field), None if field.type in ("message", "group") else scalar_writer(field)
        return self._plans[field]

    def _object(self, contents: Source, first_member: str) -> Nested:
        self._write("{" + first_member)
        comma = "," if first_member else ""
        for field, value in contents.fields:
            name, show = self._plans.get(field) or self._plan(field)
            if show is not None and field.label == "single" and not isinstance(value, (Stretch, Damage)):
                self._write(f"{comma}{name}:{show(value)}")
            else:
                self._write(f"{comma}{name}:")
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
            elif element.__class__ is Stretch:
                yield self.text.taken()
                yield from long_text(field, element)
            else:
                write(show(element))
            if len(self.text) > _PIECES_AT_ONCE:
                yield self.text.taken()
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
