"""What a program says of one schema file: its descriptor, and where each message keeps its fields."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..base.damage import Corrupt
from ..catalog.messages import HasBit, Oneof
from .descriptors import FileDescriptor, MessageDescriptor

if TYPE_CHECKING:
    from ..target.modules import Module

NONE = 0xFFFFFFFF
_HIGH_TAGS, _POINTER_TAGS, _MICRO_STRING_TAGS = 0xF0000000, 3, 0x20000002
_HAS_BITS, _EXTENSIONS, _ONEOF_CASES = range(3)  # Among the bookkeeping entries.


class Place(NamedTuple):
    """Where a field is. Its bit is only a hint unless the field has presence."""

    offset: int
    bit: HasBit | None
    oneof: Oneof | None
    is_micro_string: bool


class Layout(NamedTuple):
    size: int | None
    extensions: int | None
    places: dict[int, Place]  # By field number.


class FileTable:
    """Every method may raise Damage."""

    def __init__(self, module: Module, name: str, text: range) -> None:
        self.module, self.name, self._text = module, name, text
        self._u32 = module.memory.readers["u32"]

    @cached_property
    def serialized(self) -> bytes:
        return self.module.memory.read(self._text.start, len(self._text))

    @cached_property
    def descriptor(self) -> FileDescriptor:
        return FileDescriptor(self.serialized)

    def is_registered(self) -> bool:
        """Whether the file's static constructors are known to have run."""
        return False

    def default_instance(self, message: MessageDescriptor) -> int:
        """It is 0 where the tables do not tell."""
        return 0

    def vtable(self, message: MessageDescriptor) -> int:
        """What the first word of each such message holds. It is 0 until the default instance has been constructed."""
        instance = self.default_instance(message)
        return instance and self.module.memory.pointer(instance)

    def layout(self, message: MessageDescriptor) -> Layout | None:
        return None

    def _layout(self, message: MessageDescriptor, size: int | None, kept: list[int], first: int, bits: int) -> Layout:
        """`kept` has the offsets of the bookkeeping members. The other two are addresses of the fields' entries."""
        places = {}
        for index, field in enumerate(message.fields):
            entry, oneof = self._u32(first + 4 * index), None
            is_micro_string = field.type in ("string", "bytes") and bool(entry & _MICRO_STRING_TAGS)
            if field.oneof is not None:  # The offset of each oneof's union follows those of the fields.
                if field.oneof >= len(message.oneofs):
                    raise Corrupt("not a descriptor")
                entry = self._u32(first + 4 * (len(message.fields) + field.oneof))
                oneof = Oneof(kept[_ONEOF_CASES] + 4 * field.oneof, message.oneofs[field.oneof])
            bit = self._u32(bits + 4 * index) if bits and oneof is None else NONE
            offset = entry & ~_HIGH_TAGS & ~(_POINTER_TAGS if field.type in ("string", "bytes", "message") else 0)
            has_bit = None if bit == NONE else HasBit(kept[_HAS_BITS] + bit // 32 * 4, 1 << bit % 32)
            places[field.number] = Place(offset, has_bit, oneof, is_micro_string)
        return Layout(size, None if kept[_EXTENSIONS] == NONE else kept[_EXTENSIONS], places)
