"""Reads the tables in which the full runtime describes each schema file, from the program's memory alone.

A file's DescriptorTable lies among its module's variables. It leads to the file's descriptor, and to each message's
size, offsets, has-bits and default instance. The catalog supplies only the shapes of the tables.
"""

from __future__ import annotations

from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import count
from typing import Callable, Iterator

from ..base import limits
from ..base.damage import Corrupt, Damage, Unavailable
from ..base.wire import varint
from ..catalog.table_structs import Struct
from ..catalog.types import Catalog
from ..target.modules import Module, Modules
from .descriptors import Enumerator, FieldDescriptor, MessageDescriptor
from .file_table import NONE, FileTable, Layout, read_layout

_TELLING = ("descriptor", "filename", "once", "size")  # The members by which a table is recognised.
_BIT_INDICES = 7  # Its place in a bitmap of bookkeeping entries.


class _DescriptorTable(FileTable):
    def __init__(self, module: Module, catalog: Catalog, shape: Struct, address: int) -> None:
        """Raises Damage unless such a table lies there."""
        self._catalog, self._shape, self._address = catalog, shape, address
        start, size = self._member("descriptor"), self._member("size")
        name = module.memory.c_string(self._member("filename"), limits.KEY_BYTES) if size < len(module.extent) else b""
        heading = b"\n" + varint(len(name)) + name
        if not name or size < len(heading) or module.memory.read(start, len(heading)) != heading:
            raise Corrupt("not a table")
        super().__init__(module, name.decode("utf-8", "replace"), range(start, start + size))

    def _member(self, name: str) -> int:
        return self._shape.read(self._address, name)

    def _struct(self, name: str) -> Struct:
        return Struct(self._catalog, name, self.module.memory)

    def is_registered(self) -> bool:
        flag = self._member("is_initialized")
        return (self.module.memory.read(flag, 1)[0] if self._shape.size_of("is_initialized") > 1 else flag) == 1

    def default_instance(self, message: MessageDescriptor) -> int:
        return self._instance_at(message.place)

    def default_instances(self) -> list[int]:
        count = self._member("num_messages")
        if count > len(self._text):
            raise Corrupt(f"a table of {count} messages")
        return [*map(self._instance_at, range(count))]

    @cached_property
    def _instances(self) -> int:
        return self._member("message_globals" if self._shape.has("message_globals") else "default_instances")

    def _instance_at(self, place: int) -> int:
        memory = self.module.memory
        instance = memory.pointer(self._instances + memory.pointer_size * place)
        return instance and instance + self._catalog.globals_prefix

    def _row(self, message: MessageDescriptor) -> tuple[Struct, int]:
        schema = self._struct("MigrationSchema")
        return schema, self._member("schemas") + message.place * schema.size

    def object_size(self, message: MessageDescriptor) -> int:
        schema, row = self._row(message)
        return schema.read(row, "object_size")

    def layout(self, message: MessageDescriptor) -> Layout:
        (schema, row), offsets = self._row(message), self._member("offsets")
        start, size = offsets + 4 * schema.read(row, "offsets_index"), self.object_size(message)
        if schema.has("has_bit_indices_index"):
            entries = 5 + schema.has("inlined_string_indices_index")
            entries += 2 * self._struct("ReflectionSchema").has("split_offset_")
            kept = [self._u32(start + 4 * index) for index in range(4)]
            bits = schema.read(row, "has_bit_indices_index")
            first = start + 4 * entries
            return read_layout(self._u32, message, size, kept, first, 0 if bits == NONE else offsets + 4 * bits)
        bitmap, following = self._u32(start), count(start + 4, 4)
        kept = [self._u32(next(following)) if bitmap >> bit & 1 else NONE for bit in range(32)]
        bits = 0 if kept[_BIT_INDICES] == NONE else start + 4 * kept[_BIT_INDICES]
        return read_layout(self._u32, message, size, [kept[0], NONE, *kept[1:3]], next(following), bits)


def _scan(module: Module, catalog: Catalog, shape: Struct) -> Iterator[FileTable | None]:
    """It gives None for each part of the module that could not be read."""
    memory, extent = module.memory, module.extent
    regions = module.variables
    if shape.size_of("is_initialized") > 1:  # Before 3.12, the flag is elsewhere and the table is a constant.
        regions += [module.relocated, *(module.constants if module.is_at_fixed_address else [])]
    # Most of a large array has no pointer at all, and a search for the upper half of one finds that out quickly.
    is_one_block = memory.pointer_size == 8 and extent.start >> 32 == extent.stop >> 32
    upper = (extent.start >> 32).to_bytes(4, catalog.index.byte_order) if is_one_block else b""
    upper, zeros = upper.strip(b"\0") or upper, bytes(limits.SCAN_PIECE_BYTES + shape.size)
    columns = [shape.offset_of(name) // memory.pointer_size for name in _TELLING]
    low, high = extent.start, extent.stop
    for start, data in module.pieces(regions, shape.size):
        if data is None:
            yield None
        elif data != zeros and upper in data:
            words = memory.as_words(data)
            places = range(start, start + limits.SCAN_PIECE_BYTES, memory.pointer_size)
            for address, text, name, once, size in zip(places, *(words[column:] for column in columns)):
                if low < once < high and low < text < high and low < name < high and size and not low < size < high:
                    try:
                        yield _DescriptorTable(module, catalog, shape, address)
                    except Damage as damage:
                        yield from () if isinstance(damage, Corrupt) else [None]


class _Search:
    """Goes only as far as it is asked to, and keeps what it has found."""

    def __init__(self, scan: Iterator[FileTable | None]) -> None:
        self._scan = scan
        self.found: list[FileTable] = []
        self.has_gaps = False

    def __iter__(self) -> Iterator[FileTable]:
        for index in count():
            while index == len(self.found):
                table = next(self._scan, False)
                if isinstance(table, bool):
                    return
                self.has_gaps |= table is None
                self.found += filter(None, [table])
            yield self.found[index]


class ProgramTables:
    def __init__(self, catalog: Catalog, modules: Modules) -> None:
        self._catalog, self.modules = catalog, modules
        self._searches: dict[Module, _Search] = {}
        self.is_premature = False  # Something was read before the program had set it up.
        self._listing: Callable[[Module | None], Iterator[Module]] = modules.starting_with
        self._shape = None
        with suppress(Unavailable):
            shape = Struct(catalog, "DescriptorTable", modules.memory)
            self._shape = shape if shape.has("schemas") else None

    @property
    def are_tied(self) -> bool:
        """Whether each file has one table that leads to all its parts."""
        return self._shape is not None

    @property
    def search_key(self) -> object:
        """Two that have the same one find the same tables, though they may read them differently."""
        return self._shape and (*map(self._shape.offset_of, _TELLING), self._shape.size_of("is_initialized"))

    def narrowed(self, listing: Callable[[Module | None], Iterator[Module]]) -> ProgramTables:
        """The same tables, with another list of the modules that `all_files` goes through."""
        narrowed = copy(self)
        narrowed._listing = listing
        return narrowed

    def forget_memory(self) -> bool:
        """Returns whether what was read still holds. A module seems empty until the loader has relocated it."""
        for module in [module for module, search in self._searches.items() if not search.found]:
            del self._searches[module]
        return not self.is_premature

    def files(self, module: Module) -> _Search:
        if module not in self._searches:
            if self._shape is not None:
                self._searches[module] = _Search(_scan(module, self._catalog, self._shape))
            else:
                from .loose_tables import scan

                self._searches[module] = _Search(scan(module, module is self.modules.executable))
        return self._searches[module]

    def all_files(self, near: Module | None = None) -> Iterator[FileTable]:
        """Those of one module come first, since another may hold its own version of a file."""
        for module in self._listing(near):
            yield from self.files(module)

    def enumerators(self, enum: str, user: FileTable) -> list[Enumerator] | None:
        found = (table.descriptor.enumerators(enum) for table in self.visible_from(user))
        return next((each for each in found if each is not None), None)

    def visible_from(self, user: FileTable) -> Iterator[FileTable]:
        """A file, and then those that it imports at any remove."""
        tables, seen = [user], {user.name}
        for table in tables:
            yield table
            wanted = set(table.descriptor.imports) - seen
            seen |= wanted
            for other in self.all_files(user.module) if wanted else ():
                if other.name in wanted:
                    tables.append(other)
                    wanted.remove(other.name)
                    if not wanted:
                        break

    def extensions(self, extendee: str, near: Module) -> Iterator[tuple[FieldDescriptor, FileTable]]:
        mention = b"\x12" + varint(len(extendee) + 1) + f".{extendee}".encode()
        for table in self.all_files(near):
            if mention in table.serialized:
                yield from ((each, table) for each in table.descriptor.extensions if each.extendee == extendee)
