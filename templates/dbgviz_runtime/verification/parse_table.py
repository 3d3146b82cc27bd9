"""Evidence from `X::_table_`, which drives the parser in newer releases, lite too."""

from __future__ import annotations

from typing import Iterator

from ..base.damage import Corrupt
from ..catalog.messages import Message
from ..catalog.types import Struct
from ..target.elf import Symbol
from ..target.memory import Memory
from .findings import LAYOUT, Finding, difference

_END_OF_BLOCKS = 0xFFFFFFFF


def compare_numbers(generated: list[int], built: list[int]) -> Finding | None:
    added, removed = sorted(set(built) - set(generated)), sorted(set(generated) - set(built))
    if added:
        return difference(f"it has a field number {added[0]} that was not generated")
    return difference(f"it has no field number {removed[0]}") if removed else None


def _field_numbers(memory: Memory, header: Struct, table: Symbol) -> Iterator[int]:
    """A clear bit is a field: in one word for 1 to 32, and then in blocks of 16-bit words."""
    u16 = memory.readers["u16"]
    skipped = header.read(table.address, "skipmap32")
    yield from (bit + 1 for bit in range(32) if not skipped >> bit & 1)
    at, end = table.address + header.read(table.address, "lookup_table_offset"), table.address + table.size
    while at < end:
        first = u16(at) | u16(at + 2) << 16
        if first == _END_OF_BLOCKS:
            return
        words = range(at + 6, min(at + 6 + 4 * u16(at + 4), end), 4)
        for index, word in enumerate(words):
            yield from (first + 16 * index + bit for bit in range(16) if not u16(word) >> bit & 1)
        at = words.stop
    raise Corrupt("the field numbers do not end")


def compare_parse_table(message: Message, table: Symbol) -> Finding:
    header, entry = (Struct(message.catalog, name) for name in ("TcParseTableBase", "TcParseTableBase::FieldEntry"))
    fields = message.fields
    try:
        numbers = list(_field_numbers(message.catalog.memory, header, table))
    except Corrupt:
        return difference("its parse table has another shape")
    other_numbers = compare_numbers([field.number for field in fields], numbers)
    if other_numbers is not None:
        return other_numbers
    entries = table.address + header.read(table.address, "field_entries_offset")
    for index, field in enumerate(fields):
        offset, presence = (entry.read(entries + index * entry.size, member) for member in ("offset", "has_idx"))
        if offset != field.offset:
            return difference(f"field {field.name} is at offset {offset}, not {field.offset}")
        if field.oneof is not None and presence != field.oneof.offset:
            return difference(f"the oneof of field {field.name} has moved")
        if field.has_bit is not None and presence != 8 * field.has_bit.offset + field.has_bit.bit:
            return difference(f"field {field.name} has another has-bit")
    return Finding("the parse table has the same numbers, offsets and has-bits", proves=LAYOUT)
