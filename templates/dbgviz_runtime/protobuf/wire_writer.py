"""A message's contents in protobuf's wire format."""

from __future__ import annotations

import struct
from functools import lru_cache
from itertools import islice
from typing import Any, Callable, Iterable, Iterator

from ..base import limits
from ..base.damage import Unavailable
from ..base.nesting import Nested, flattened
from ..base.wire import DELIMITED, END_GROUP, FIXED32, FIXED64, FIXED_CODES, GROUP, ONE_BYTE_VARINTS, VARINT, varint
from ..catalog.messages import Field, Message
from ..target.memory import Numbers, Stretch
from .message_contents import Source
from .wire_buffer import WireBuffer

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
_LONGEST_TAIL = 256 * 1024
_SHORT = 0x80  # A length below this takes one byte.


@lru_cache(maxsize=4096)
def _tag(number: int, wire_type: int) -> bytes:
    return varint(number << 3 | wire_type)


def wire_pieces(source: Source) -> Iterator[bytes]:
    """The encoding, to be written one piece after another. Raises Damage.

    Until the whole has been gone through, an empty piece comes now and then, which lets the caller stop.
    """
    with WireBuffer() as buffer:
        yield from flattened(_Writer(buffer).message(source))
        if buffer.size > _LARGEST_MESSAGE:
            raise Unavailable(f"the message takes {buffer.size} bytes, and protobuf parses at most {_LARGEST_MESSAGE}")
        yield from buffer.pieces()


class _Writer:
    def __init__(self, buffer: WireBuffer) -> None:
        self._buffer = buffer
        self._plans: dict[Field, tuple[bytes, Callable[[Any], bytes] | None]] = {}

    def _plan(self, message: Message, field: Field) -> tuple[bytes, Callable[[Any], bytes] | None]:
        """The tag of one value, and how to encode it if it is a number."""
        if field.is_encoding_in_doubt:
            raise Unavailable(
                f"the header does not say how {message.name}.{field.name} is encoded; "
                "run `dbgviz generate` again with --descriptor-set"
            )
        wire_type, encode = _NUMBERS.get(field.type, (DELIMITED, None))
        self._plans[field] = _tag(field.number, wire_type), encode
        return self._plans[field]

    def message(self, source: Source) -> Nested:
        buffer, tail = self._buffer, self._buffer.tail
        for field, value in source.fields:
            tag, encode = self._plans.get(field) or self._plan(source.message, field)
            if field.packed and encode is not None and field.label == "repeated":
                yield self._packed(field, value)
                continue
            for each in (value,) if field.label == "single" else value:
                if each.__class__ is bytes and len(each) < _SHORT:  # The commonest value by far.
                    tail += tag + ONE_BYTE_VARINTS[len(each)] + each
                elif field.key is not None:
                    yield self._map_entry(field, *each)
                elif encode is not None:
                    tail += tag + encode(each)
                elif field.type in ("string", "bytes"):
                    self._text(tag, each)
                elif field.type == "message" and field.number < 2**29:
                    buffer.open()
                    yield self.message(each)
                    buffer.close_with(tag)
                else:
                    yield self._group(field, each)
                if len(tail) > _LONGEST_TAIL:
                    buffer.settle()
                    yield b""
        tail += source.unknown

    def _map_entry(self, field: Field, key: Any, value: Any) -> Nested:
        assert field.key is not None
        self._buffer.open()
        self._scalar(1, field.key, key)
        if field.type in ("message", "group"):
            yield self._delimited(2, value)
        else:
            self._scalar(2, field.type, value)
        self._buffer.close_with(_tag(field.number, DELIMITED))

    def _delimited(self, number: int, source: Source) -> Nested:
        self._buffer.open()
        yield self.message(source)
        self._buffer.close_with(_tag(number, DELIMITED))

    def _group(self, field: Field, source: Source) -> Nested:
        """A number that is too large for a tag is legal only in a MessageSet, whose items are groups."""
        number = field.number if field.type == "group" else 1
        self._buffer.tail += _tag(number, GROUP)
        if field.type == "group":
            yield self.message(source)
        else:
            self._scalar(2, "int32", field.number)
            yield self._delimited(3, source)
        self._buffer.tail += _tag(number, END_GROUP)

    def _scalar(self, number: int, type_: str, value: Any) -> None:
        if type_ in _NUMBERS:
            wire_type, encode = _NUMBERS[type_]
            self._buffer.tail += _tag(number, wire_type) + encode(value)
        else:
            self._text(_tag(number, DELIMITED), value)

    def _text(self, tag: bytes, data: bytes | Stretch) -> None:
        self._buffer.tail += tag + varint(len(data))
        if isinstance(data, Stretch) or len(data) > limits.CACHED_READ_BYTES:
            self._buffer.add_long(data)
        else:
            self._buffer.tail += data

    def _packed(self, field: Field, numbers: Iterable[Any]) -> Nested:
        tag, buffer, code = _tag(field.number, DELIMITED), self._buffer, FIXED_CODES.get(field.type)
        if code is not None and isinstance(numbers, Numbers) and numbers.memory.byte_order == "little":
            self._text(tag, numbers)  # They are their own encoding.
            return
        if not numbers:
            return
        buffer.open()
        remaining, encode = iter(numbers), _NUMBERS[field.type][1]
        while run := tuple(islice(remaining, _PACKED_AT_ONCE)):
            buffer.tail += b"".join(map(encode, run)) if code is None else struct.pack(f"<{len(run)}{code}", *run)
            if len(buffer.tail) > _LONGEST_TAIL:
                buffer.settle()
                yield b""
        buffer.close_with(tag)
