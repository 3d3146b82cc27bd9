"""What a program says of one schema file: its descriptor, and where each message keeps its fields."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..base.damage import Corrupt
from ..catalog.messages import HasBit, Oneof
from .descriptors import FileDescriptor, MessageDescriptor

if TYPE_CHECKING:
    from ..target.memory import ReadAt
    from ..target.modules import Module

NONE = 0xFFFFFFFF
_HIGH_TAGS, _POINTER_TAGS, _MICRO_STRING_TAGS = 0xF0000000, 3, 0x20000002
_HAS_BITS, _METADATA, _EXTENSIONS, _ONEOF_CASES = range(4)  # Among the bookkeeping entries.


class Place(NamedTuple):
    """Where a field is. Its bit is only a hint unless the field has presence."""

    offset: int
    bit: HasBit | None
    oneof: Oneof | None
    is_micro_string: bool
    is_unusual: bool  # It is split off, inlined or lazy, which only Google's own builds do.


class Layout(NamedTuple):
    size: int | None
    metadata: int | None  # Newer releases leave it out, as it is the same in every message.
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

    def object_size(self, message: MessageDescriptor) -> int:
        """It is 0 where the tables do not tell."""
        return 0

    def layout(self, message: MessageDescriptor) -> Layout | None:
        return None

    def default_instances(self) -> list[int]:
        """That of each message in the order of the tables, without a look at the descriptor."""
        return []

    def vtables(self) -> list[int]:
        return [instance and self.module.memory.pointer(instance) for instance in self.default_instances()]


def read_layout(
    u32: ReadAt, message: MessageDescriptor, size: int | None, kept: list[int], first: int, bits: int
) -> Layout:
    """`kept` has the offsets of the bookkeeping members. The other two are addresses of the fields' entries."""
    places = {}
    for index, field in enumerate(message.fields):
        entry, oneof = u32(first + 4 * index), None
        is_text = field.type in ("string", "bytes")
        is_micro_string = is_text and bool(entry & _MICRO_STRING_TAGS)
        if field.oneof is not None:  # The offset of each oneof's union follows those of the fields.
            if field.oneof >= len(message.oneofs):
                raise Corrupt("not a descriptor")
            entry = u32(first + 4 * (len(message.fields) + field.oneof))
            oneof = Oneof(kept[_ONEOF_CASES] + 4 * field.oneof, message.oneofs[field.oneof])
        bit = u32(bits + 4 * index) if bits and oneof is None else NONE
        tags = entry & (_HIGH_TAGS | (_POINTER_TAGS if is_text or field.type == "message" else 0))
        has_bit = None if bit == NONE else HasBit(kept[_HAS_BITS] + bit // 32 * 4, 1 << bit % 32)
        is_unusual = bool(tags & ~(_MICRO_STRING_TAGS if is_text else 0))
        places[field.number] = Place(entry & ~tags, has_bit, oneof, is_micro_string, is_unusual)
    metadata, extensions = (None if kept[each] == NONE else kept[each] for each in (_METADATA, _EXTENSIONS))
    return Layout(size, metadata, extensions, places)
