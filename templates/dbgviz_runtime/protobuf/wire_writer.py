"""A message's contents in protobuf's wire format."""

from __future__ import annotations

import struct
from functools import lru_cache
from typing import Any, Callable, Iterator, Sequence

from ..base.damage import Unavailable
from ..base.nesting import Nested, run_nested
from ..base.wire import DELIMITED, END_GROUP, FIXED32, FIXED64, FIXED_CODES, GROUP, ONE_BYTE_VARINTS, VARINT, varint
from ..catalog.messages import Field
from ..target.memory import Stretch
from .message_contents import Contents

_LARGEST_MESSAGE = 2**31 - 1


def _zigzag(number: int) -> bytes:
    return varint(number << 1 ^ number >> 63)


_NUMBERS: dict[str, tuple[int, Callable[[Any], bytes]]] = {
    **dict.fromkeys(("int32", "int64", "uint32", "uint64", "enum", "bool"), (VARINT, varint)),
    **dict.fromkeys(("sint32", "sint64"), (VARINT, _zigzag)),
    **{
        name: (FIXED32 if code in "Iif" else FIXED64, struct.Struct("<" + code).pack)
        for name, code in FIXED_CODES.items()
    },
}
_PACKED_AT_ONCE = 65536
_SHORT = 0x80  # A length below this takes one byte.


@lru_cache(maxsize=4096)
def _tag(number: int, wire_type: int) -> bytes:
    return varint(number << 3 | wire_type)


def wire_pieces(contents: Contents) -> Iterator[bytes]:
    """The encoding, to be written one piece after another. Long strings are not copied, and may yet raise Damage."""
    writer = _Writer()
    run_nested(writer.message(contents))
    if writer.size > _LARGEST_MESSAGE:
        raise Unavailable(f"the message takes {writer.size} bytes, and protobuf parses at most {_LARGEST_MESSAGE}")
    return _gathered(writer.pieces, writer.long_pieces)


def _gathered(pieces: list[Any], long_pieces: list[int]) -> Iterator[bytes]:
    start = 0
    for place in long_pieces:
        yield b"".join(pieces[start:place])
        yield from pieces[place].pieces() if isinstance(pieces[place], Stretch) else (pieces[place],)
        start = place + 1
    yield b"".join(pieces[start:])


class _Writer:
    def __init__(self) -> None:
        self.pieces: list[bytes | Stretch] = []
        self.long_pieces: list[int] = []  # Their places.
        self.size = 0

    def message(self, contents: Contents) -> Nested:
        for field, value in contents.fields:
            number, type_ = field.number, field.type
            if field.is_encoding_in_doubt:
                raise Unavailable(
                    f"the header does not say how {contents.message.name}.{field.name} is encoded; "
                    "run `dbgviz generate` again with --descriptor-set"
                )
            if field.label == "map":
                yield self._map(field, value)
            elif type_ in ("message", "group"):
                for element in (value,) if field.label == "single" else value:
                    yield self._nested(number, type_, element)
            elif field.label == "single":
                self._scalar(number, type_, value)
            elif isinstance(value, Stretch):
                self._scalar(number, "bytes", value)
            elif field.packed and type_ in _NUMBERS and len(value):
                self._packed(number, type_, value)
            else:
                for element in value:
                    self._scalar(number, type_, element)
        if contents.unknown:
            self._add(contents.unknown)

    def _map(self, field: Field, entries: Sequence[tuple[Any, Any]]) -> Nested:
        assert field.key is not None
        for key, value in entries:
            opened = self._open()
            self._scalar(1, field.key, key)
            if field.type in ("message", "group"):
                yield self._nested(2, "message", value)
            else:
                self._scalar(2, field.type, value)
            self._close(field.number, *opened)

    def _nested(self, number: int, type_: str, contents: Contents) -> Nested:
        if type_ == "group":
            self._add(_tag(number, GROUP))
            yield self.message(contents)
            self._add(_tag(number, END_GROUP))
        elif number >= 2**29:  # Too large for a tag, and legal only in a MessageSet, whose items are groups.
            self._add(_tag(1, GROUP))
            self._scalar(2, "int32", number)
            yield self._nested(3, "message", contents)
            self._add(_tag(1, END_GROUP))
        else:
            opened = self._open()
            yield self.message(contents)
            self._close(number, *opened)

    def _scalar(self, number: int, type_: str, value: Any) -> None:
        if type_ in _NUMBERS:
            wire_type, encode = _NUMBERS[type_]
            piece = _tag(number, wire_type) + encode(value)
        elif value.__class__ is bytes and len(value) < _SHORT:
            piece = _tag(number, DELIMITED) + ONE_BYTE_VARINTS[len(value)] + value
        else:
            self._add(_tag(number, DELIMITED) + varint(len(value)))
            self.long_pieces.append(len(self.pieces))
            piece = value
        self.pieces.append(piece)
        self.size += len(piece)

    def _packed(self, number: int, type_: str, values: Sequence[Any]) -> None:
        opened = self._open()
        for start in range(0, len(values), _PACKED_AT_ONCE):
            run = values[start : start + _PACKED_AT_ONCE]
            if type_ in FIXED_CODES:
                self._add(struct.pack(f"<{len(run)}{FIXED_CODES[type_]}", *run))
            else:
                self._add(b"".join(map(_NUMBERS[type_][1], run)))
        self._close(number, *opened)

    def _add(self, piece: bytes) -> None:
        self.pieces.append(piece)
        self.size += len(piece)

    def _open(self) -> tuple[int, int]:
        """Keeps a place for a tag and a length, which is known only once what follows has been added."""
        self.pieces.append(b"")
        return len(self.pieces) - 1, self.size

    def _close(self, number: int, place: int, size_before: int) -> None:
        self.pieces[place] = header = _tag(number, DELIMITED) + varint(self.size - size_before)
        self.size += len(header)
