"""Reads a message's contents from protobuf's text format, unknown fields included. A mistake raises Damage."""

from __future__ import annotations

import re
import warnings
from typing import Any, Callable, Iterator

from ..base import wire
from ..base.damage import Corrupt, Damage
from ..catalog.messages import ANY, Field, Message
from . import well_known
from .message_contents import Contents
from .spelt_values import checked_number, enum_number
from .text_writer import text_name
from .wire_reader import assembled, default_value, fields_by_number, message_of, read_message, type_of

# A string is matched lazily, since a repeated group would keep state for each of millions of escapes.
_TOKEN = re.compile(rb"""(?:\s|#.*)*(?:((["']).*?(?<!\\)(?:\\\\)*\2)|([-+.\w]+|\S)|\Z)""")
_UNICODE_ESCAPE = re.compile(rb"\\(?:u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|.)")
_CLOSING = {"{": "}", "<": ">"}
_TRUTH = {"true": 1, "True": 1, "t": 1, "1": 1, "false": 0, "False": 0, "f": 0, "0": 0}
_FIXED_DIGITS = {10: wire.FIXED32, 18: wire.FIXED64}


def read_text(message: Message, text: bytes) -> Contents:
    parser = _Parser(text)
    try:
        return parser.message(message, "", 0)
    except (Corrupt, ValueError) as error:
        reason = error.failed_check if isinstance(error, Corrupt) else error
        raise Damage(f"line {parser.line}: {reason}") from None


def _literal(quoted: bytes) -> bytes:
    def as_utf8(escape: re.Match[bytes]) -> bytes:
        return chr(int(escape[1] or escape[2], 16)).encode() if escape.lastindex else escape[0].replace(b"\\?", b"?")

    inside = quoted[1:-1]
    if re.search(rb"\\[uU?]", inside):
        inside = _UNICODE_ESCAPE.sub(as_utf8, inside)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return inside.decode("unicode_escape").encode("latin-1")


def _integer(word: str) -> int:
    return int(word, 8 if re.fullmatch(r"-?0\d+", word) else 0)


class _Parser:
    def __init__(self, text: bytes) -> None:
        self._text, self._tokens = text, _TOKEN.finditer(text)
        self._names: dict[Message, dict[str, Field]] = {}
        self._token = self._last = next(self._tokens)

    @property
    def line(self) -> int:
        return self._text.count(b"\n", 0, self._last.end()) + 1

    def message(self, message: Message, closing: str, depth: int) -> Contents:
        wire.check_depth(depth)
        values: dict[Field, Any] = {}
        numbered = []
        for name in self._each_name(closing):
            field = self._fields_of(message).get(name)
            if name.isdecimal():
                numbered.append(self._numbered(int(name), depth))
            elif field is None and message.name == ANY and "/" in name:
                url = name.strip("[]").encode()
                values.update(well_known.packed(message, url, lambda inner: self._nested(inner, depth)).fields)
            elif field is None:
                raise Corrupt(f"{message.name} has no field {name}")
            elif field.label != "single":
                values.setdefault(field, []).extend(self._elements(field, depth))
            elif field in values or any(field.oneof and field.oneof == each.oneof for each in values):
                raise Corrupt(f"{name}, or its oneof, is set twice")
            else:
                values[field] = self._value(field, field.type, depth)
        values.update({field: sorted(dict(value).items()) for field, value in values.items() if field.key})
        return assembled(message, values, b"".join(numbered))

    def _fields_of(self, message: Message) -> dict[str, Field]:
        if message not in self._names:
            fields = fields_by_number(message).values()
            self._names[message] = {name: f for f in fields for name in (f.name, text_name(f, message.name))}
        return self._names[message]

    def _each_name(self, closing: str) -> Iterator[str]:
        """The caller takes each one's value."""
        while not (self._accept(closing) if closing else self._token.lastindex is None):
            name = self._word()
            while name.startswith("[") and not name.endswith("]"):
                name += self._word()
            self._accept(":")
            yield name
            self._accept(",")
            self._accept(";")

    def _elements(self, field: Field, depth: int) -> Iterator[Any]:
        is_list = self._accept("[")
        while not (is_list and self._accept("]")):
            yield self._value(field, field.type, depth) if field.key is None else self._entry(field, field.key, depth)
            if not is_list:
                return
            self._accept(",")

    def _entry(self, field: Field, key_type: str, depth: int) -> tuple[Any, Any]:
        read: dict[str, Callable[[], Any]] = {
            "key": lambda: self._value(field, key_type, depth),
            "value": lambda: self._value(field, field.type, depth + 1),
        }
        parts = {}
        for name in self._each_name(self._opening()):
            if name not in read:
                raise Corrupt(f"an entry of {field.name} has no field {name}")
            parts[name] = read[name]()
        if "value" not in parts:
            parts["value"] = read_message(type_of(field), b"") if field.type == "message" else default_value(field.type)
        return parts.get("key", default_value(key_type)), parts["value"]

    def _value(self, field: Field, type_name: str, depth: int) -> Any:
        if type_name in ("message", "group"):
            return self._nested(message_of(type_of(field)), depth)
        if type_name in ("string", "bytes"):
            return self._string()
        word = self._word()
        if type_name == "bool":
            if word not in _TRUTH:
                raise Corrupt(f"{word} is no bool")
            return _TRUTH[word]
        if type_name == "enum" and word.isidentifier():
            return enum_number(field, word)
        is_real = type_name in ("float", "double")
        return checked_number(type_name, float(re.sub(r"(?<=[\d.])[fF]$", "", word)) if is_real else _integer(word))

    def _nested(self, message: Message, depth: int) -> Contents:
        return self.message(message, self._opening(), depth + 1)

    def _numbered(self, number: int, depth: int) -> bytes:
        """The text does not tell a group from a message, so both become the latter."""
        wire.check_depth(depth)
        if not 0 < number < 2**29:
            raise Corrupt(f"{number} is no field's number")
        if self._token[1]:
            return wire.framed(number, wire.DELIMITED, self._string())
        if (self._token[3] or b"").decode("latin-1") in _CLOSING:
            inner = [self._numbered(int(name), depth + 1) for name in self._each_name(self._opening())]
            return wire.framed(number, wire.DELIMITED, b"".join(inner))
        word = self._word()
        value = int(checked_number("uint64", _integer(word)))
        wire_type = _FIXED_DIGITS.get(len(word), wire.VARINT) if word.startswith("0x") else wire.VARINT
        content = wire.varint(value) if wire_type == wire.VARINT else value.to_bytes(len(word) // 2 - 1, "little")
        return wire.varint(number << 3 | wire_type) + content

    def _opening(self) -> str:
        word = self._word()
        if word not in _CLOSING:
            raise Corrupt(f"{word} stands where a message should start")
        return _CLOSING[word]

    def _string(self) -> bytes:
        if not self._token[1]:
            raise Corrupt(f"{self._word()} stands where a string should")
        pieces = []
        while self._token[1]:
            pieces.append(_literal(self._take()[1]))
        return b"".join(pieces)

    def _word(self) -> str:
        word = self._take()[3]
        if word is None:
            raise Corrupt("a string is out of place" if self._last[1] else "the text ends too soon")
        return word.decode("latin-1")

    def _accept(self, word: str) -> bool:
        return self._token[3] == word.encode() and bool(self._take())

    def _take(self) -> re.Match[bytes]:
        self._last, self._token = self._token, next(self._tokens, self._token)
        return self._last
