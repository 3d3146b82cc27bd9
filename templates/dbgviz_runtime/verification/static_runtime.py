"""Evidence about a protobuf that is linked statically, and so has no name to tell its release or its library."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterable, Iterator

from ..catalog.types import Catalog
from ..target.abi import LIBCXX
from ..target.modules import Module
from .findings import Finding, difference
from .platforms import compare_library, library_of
from .releases import version_text

if TYPE_CHECKING:
    from .file_table import FileTable
    from .tables import ProgramTables

OWN_SCHEMA = "google/protobuf/descriptor.proto"
_STRING_TAGS = 3


def empty_string(tables: Iterable[FileTable]) -> int | None:
    """Protobuf keeps one, which each default instance points at."""
    for table in tables:
        for message in table.descriptor.messages.values():
            strings = [each for each in message.fields if each.type == "string" and each.default is None]
            plain = [each for each in strings if not each.is_repeated and each.oneof is None]
            layout = table.layout(message) if plain and table.vtable(message) and not message.is_map_entry else None
            place = None if layout is None else layout.places[plain[0].number]
            if place is not None and not place.is_micro_string:
                address = table.module.memory.pointer(table.default_instance(message) + place.offset)
                if address:
                    return address & ~_STRING_TAGS
    return None


def schema_summary(table: FileTable) -> list[int]:
    """The count and the sum of a file's field numbers."""
    numbers = [field.number for message in table.descriptor.messages.values() for field in message.fields]
    return [len(numbers), sum(numbers)]


def library_findings(catalog: Catalog, home: Module) -> Iterator[Finding]:
    """A lite program has no tables, but it may have symbols."""
    found = library_of(home, is_shared=False)
    if found is not None:
        yield compare_library(found, catalog.index, tells_mode=False)


def table_findings(catalog: Catalog, tables: ProgramTables, home: Module) -> Iterator[Finding]:
    own = next((table for table in tables.all_files(home) if table.name == OWN_SCHEMA), None)
    if own is None:
        return
    if catalog.index.own_schema not in (None, schema_summary(own)):
        release = version_text(catalog.index.protobuf_version or 0)
        yield difference(f"the protobuf that is linked into it has another descriptor.proto than {release} has")
    users = tables.files(home).found
    empty = empty_string([*users, own])
    found = None if empty is None else home.abi.library_of_empty_string(empty)
    if found == LIBCXX and not any(table.is_registered() for table in users):
        tables.is_premature = True  # Any string is all zeros until it has been constructed.
    elif found is not None:
        yield compare_library(found, catalog.index, tells_mode=False)
