"""Protobuf's text format, as C++ prints it."""

from __future__ import annotations

import re
from itertools import islice
from typing import Any, Callable, Iterator

from ..base import limits, wire
from ..base.damage import Damage
from ..base.formatting import escape_unprintable, protobuf_double, protobuf_float
from ..base.nesting import Nested, PendingText
from ..catalog.messages import ANY, Field
from ..target.memory import Stretch
from .message_contents import Contents, Source, intact, whole

_INDENT = "  "
_LINES_AT_ONCE = 256
_GUESSED_DEPTH = 10  # How far protobuf looks for messages inside unknown bytes.
# An Any is expanded only under a prefix that protobuf's parser reads back. Release 35 widened the choice.
_GOOGLE_PREFIX = re.compile(rb"type\.google(?:apis|prod)\.com")
_URL_PREFIX = re.compile(rb"(?!/)(?:[-\w.~!$&()*+,;=/]|%[0-9A-Fa-f]{2})+")
_FIRST_WITH_URL_PREFIXES = 7_035_000

_ESCAPES = [f"\\{byte:03o}" if not 0x20 <= byte < 0x7F else chr(byte) for byte in range(256)]
for _character, _letter in zip("\n\r\t\"'\\", "nrt\"'\\"):
    _ESCAPES[ord(_character)] = "\\" + _letter
# For each of an escape's four characters, a table for `bytes.translate`. A zero stands for none.
_COLUMNS = ["".join(column).encode() for column in zip(*(each.ljust(4, "\0") for each in _ESCAPES))]
_needs_escapes = re.compile(rb"[^ !#-&(-\[\]-~]").search


def text_pieces(source: Source) -> Iterator[str]:
    """Damage is shown as a comment, in place of what it affects."""
    printer = _Printer()
    return printer.lines.pieces(printer.message(source, "", 0))


def to_text(source: Source) -> str:
    return "".join(text_pieces(source))


def first_lines(contents: Contents, count: int) -> list[str]:
    """Up to so many, however large the message."""
    return list(islice((line for piece in text_pieces(contents) for line in piece.splitlines()), count))


def by_number(data: bytes) -> str:
    """Bytes without a schema, as `protoc --decode_raw` prints them. Raises Damage."""
    printer = _Printer()
    return "".join(printer.lines.pieces(printer.unknown(wire.read_fields(data), "", _GUESSED_DEPTH)))


def _escaped(data: bytes) -> str:
    if not _needs_escapes(data):
        return data.decode()
    padded = bytearray(len(_COLUMNS) * len(data))
    for place, column in enumerate(_COLUMNS):
        padded[place :: len(_COLUMNS)] = data.translate(column)
    return padded.translate(None, b"\0").decode()


def _quoted(data: bytes) -> str:
    return f'"{_escaped(data)}"'


_SCALARS: dict[str, Callable[[Any], str]] = {
    "string": _quoted,
    "bytes": _quoted,
    "float": protobuf_float,
    "double": protobuf_double,
    "bool": lambda value: "true" if value else "false",
}


def _scalar_printer(field: Field) -> Callable[[Any], str] | None:
    if field.type in ("message", "group"):
        return None
    if field.type == "enum" and field.of is not None:
        names = field.of.enum_names
        return lambda number: names.get(number) or str(number)
    return _SCALARS.get(field.type, str)


def text_name(field: Field, owner: str) -> str:
    if field.is_extension:
        return field.name if field.name.isdecimal() else f"[{field.name}]"
    if field.type == "group" and field.of is not None and field.of.message is not None:
        # A proto2 group goes by its type's name, as does a delimited field that could have been one.
        scope, _, type_name = field.of.message.name.rpartition(".")
        if scope == owner and type_name.lower() == field.name:
            return type_name
    return field.name


class _Printer:
    def __init__(self) -> None:
        self.lines = PendingText()
        self._plans: dict[Field, tuple[str, Callable[[Any], str] | None]] = {}

    def message(self, contents: Source, indent: str, unpacked: int) -> Nested:
        """`unpacked` counts the Anys around this message, each of which holds a copy of it."""
        lines, write, plans, inner = self.lines, self.lines.append, self._plans, indent + _INDENT
        if contents.message.name == ANY:
            contents = whole(contents)
            payload = self._payload(contents)
            if payload is not None and unpacked < limits.WIRE_DEPTH:
                write(f"{indent}[{contents.fields[0][1].decode()}] {{\n")
                yield self.message(payload, inner, unpacked + 1)
                write(f"{indent}}}\n")
                return
        for field, value in contents.fields:
            if field not in plans:
                plans[field] = escape_unprintable(text_name(field, contents.message.name)), _scalar_printer(field)
            name, show = plans[field]
            for each in (value,) if field.label == "single" or isinstance(value, Damage) else value:
                if each.__class__ is bytes and not _needs_escapes(each):  # The commonest value by far.
                    write(f'{indent}{name}: "{each.decode()}"\n')
                elif isinstance(each, Damage):
                    self._comment(indent, name, each)
                elif field.key is not None:
                    write(f"{indent}{name} {{\n")
                    yield self._map_entry(each, _SCALARS.get(field.key, str), show, inner, unpacked)
                    write(f"{indent}}}\n")
                elif show is None:
                    write(f"{indent}{name} {{\n")
                    yield self.message(each, inner, unpacked)
                    write(f"{indent}}}\n")
                elif each.__class__ is Stretch:
                    yield self._long_text(indent, name, each)
                else:
                    write(f"{indent}{name}: {show(each)}\n")
                if len(lines) > _LINES_AT_ONCE:
                    yield lines.taken()
        if contents.unknown:
            try:
                yield self.unknown(wire.read_fields(intact(contents.unknown)), indent, _GUESSED_DEPTH)
            except Damage as damage:
                self._comment(indent, "unknown fields", damage)

    def _long_text(self, indent: str, name: str, text: Stretch) -> Nested:
        yield f'{self.lines.taken()}{indent}{name}: "'
        yield from map(_escaped, text.pieces())
        self.lines.append('"\n')

    def _comment(self, indent: str, name: str, damage: Damage) -> None:
        self.lines.append(f"{indent}# {name}: {escape_unprintable(str(damage))}\n")

    @staticmethod
    def _payload(any_: Contents) -> Contents | None:
        from . import well_known

        version = any_.message.catalog.index.protobuf_version or 0
        prefix = _URL_PREFIX if version >= _FIRST_WITH_URL_PREFIXES else _GOOGLE_PREFIX
        try:
            if any_.unknown or not prefix.fullmatch(well_known.values_of(any_)[0].rpartition(b"/")[0]):
                return None
            return well_known.unpack(any_)
        except Damage:
            return None  # The bytes themselves are shown instead.

    def _map_entry(
        self,
        entry: tuple[Any, Any],
        show_key: Callable[[Any], str],
        show_value: Callable[[Any], str] | None,
        indent: str,
        unpacked: int,
    ) -> Nested:
        for name, part, show in zip(("key", "value"), entry, (show_key, show_value)):
            if isinstance(part, Damage):
                self._comment(indent, name, part)
            elif isinstance(part, Stretch):
                yield self._long_text(indent, name, part)
            elif show is not None:
                self.lines.append(f"{indent}{name}: {show(part)}\n")
            else:
                self.lines.append(f"{indent}{name} {{\n")
                yield self.message(part, indent + _INDENT, unpacked)
                self.lines.append(f"{indent}}}\n")

    def unknown(self, fields: list[wire.WireField], indent: str, guesses: int) -> Nested:
        for field in fields:
            is_group, is_delimited = field.wire_type == wire.GROUP, field.wire_type == wire.DELIMITED
            inner = wire.try_fields(field.value) if is_group or (is_delimited and guesses > 0) else []
            if inner or is_group:
                self.lines.append(f"{indent}{field.number} {{\n")
                yield self.unknown(inner, indent + _INDENT, guesses - 1)
                self.lines.append(f"{indent}}}\n")
            elif is_delimited:
                self.lines.append(f"{indent}{field.number}: {_quoted(bytes(field.value))}\n")
            else:
                text = field.value if field.wire_type == wire.VARINT else wire.fixed_as_hex(field)
                self.lines.append(f"{indent}{field.number}: {text}\n")
