"""Evidence from the table that drives a message's parser in newer releases. It is the only one that lite code has."""

from __future__ import annotations

import struct
from functools import cached_property
from itertools import islice
from typing import Iterator

from ..base import limits
from ..catalog.messages import Message
from ..catalog.table_structs import Struct
from ..catalog.types import Catalog
from ..target.memory import Memory
from ..target.modules import Module
from .findings import LAYOUT, Finding, difference, number_differences

_END_OF_BLOCKS = 0xFFFFFFFF
_FAST_ENTRY_BYTES = (12, 16)


class ParseTables:
    """Finds them without symbols: a vtable leads to the default instance, and a table leads back to that."""

    def __init__(self, catalog: Catalog, module: Module) -> None:
        self._catalog, self._module, self._memory = catalog, module, module.memory
        self._header = Struct(catalog, "TcParseTableBase", module.memory)

    def of_vtable(self, vptr: int) -> int | None:
        owners, member = self._pointers_to(vptr), "default_instance"
        if not self._header.has(member):
            member, prefix = "class_data", self._catalog.globals_prefix
            owners = [at for each in owners for at in ([each - prefix] if prefix else self._pointers_to(each))]
        tables = (at - self._header.offset_of(member) for each in owners for at in self._pointers_to(each))
        return next(filter(self._is_table, tables), None)

    @cached_property
    def _pieces(self) -> list[tuple[int, bytes]]:
        module, most = self._module, limits.SCAN_BYTES // limits.SCAN_PIECE_BYTES
        found = (
            each for part in ([module.relocated], module.variables) for each in islice(module.pieces(part, 0), most)
        )
        return [(start, data) for start, data in found if data is not None]

    def _pointers_to(self, address: int) -> list[int]:
        size = self._memory.pointer_size
        found: list[int] = []
        wanted = struct.pack(self._memory.struct_prefix + ("Q" if size == 8 else "I"), address)
        for start, data in self._pieces:
            at = data.find(wanted) if wanted.strip(b"\0") in data else -1  # Zeros would slow a search among zeros.
            while at >= 0 and len(found) < limits.UNPROBED_ELEMENTS:
                found += [] if at % size else [start + at]
                at = data.find(wanted, at + 1)
        return found

    def _is_table(self, address: int) -> bool:
        """The entries for the fastest fields lie between the header and the list of numbers."""
        mask, end = (self._header.read(address, name) for name in ("fast_idx_mask", "lookup_table_offset"))
        return mask % 8 == 0 and (end - self._header.size) / (mask // 8 + 1) in _FAST_ENTRY_BYTES


def _field_numbers(memory: Memory, header: Struct, table: int) -> Iterator[int]:
    """A clear bit is a field: in one word for 1 to 32, and then in blocks of 16-bit words."""
    u16 = memory.readers["u16"]
    skipped = header.read(table, "skipmap32")
    yield from (bit + 1 for bit in range(32) if not skipped >> bit & 1)
    at = table + header.read(table, "lookup_table_offset")
    end = table + min(header.read(table, "field_entries_offset"), limits.SCAN_PIECE_BYTES)
    while at < end:
        first = u16(at) | u16(at + 2) << 16
        if first == _END_OF_BLOCKS:
            return
        words = range(at + 6, min(at + 6 + 4 * u16(at + 4), end), 4)
        for index, word in enumerate(words):
            yield from (first + 16 * index + bit for bit in range(16) if not u16(word) >> bit & 1)
        at = words.stop


def compare_parse_table(message: Message, memory: Memory, table: int) -> Iterator[Finding]:
    header, entry = (
        Struct(message.catalog, name, memory) for name in ("TcParseTableBase", "TcParseTableBase::FieldEntry")
    )
    numbers = dict.fromkeys(_field_numbers(memory, header, table), "")
    yield from number_differences({field.number: field for field in message.fields}, numbers)
    entries = table + header.read(table, "field_entries_offset")
    for index, field in enumerate(message.fields):
        offset, presence = (entry.read(entries + index * entry.size, member) for member in ("offset", "has_idx"))
        if field.has_offset and offset != field.offset:
            yield difference(f"field {field.name} is at offset {offset}, not {field.offset}")
        if field.oneof is not None and presence != field.oneof.offset:
            yield difference(f"the oneof of field {field.name} has moved")
        bit = field.has_bit or field.hint_bit
        if bit is not None and presence != 8 * bit.offset + bit.bit:
            yield difference(f"field {field.name} has another has-bit")
    yield Finding("the parse table has the same numbers, offsets and has-bits", LAYOUT)
