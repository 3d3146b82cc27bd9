"""The evidence about a message of the full runtime, which all comes from the program's tables."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator

from ..base.damage import Corrupt
from ..catalog.types import Catalog, Type
from ..target.modules import Module, Modules
from .declarations import Comparison
from .file_table import FileTable
from .findings import LAYOUT, SCHEMA, Finding, difference, doubt
from .releases import is_protobuf, version_text
from .tables import ProgramTables

if TYPE_CHECKING:
    from .descriptors import MessageDescriptor


class FullMessages:
    def __init__(self, catalog: Catalog, modules: Modules) -> None:
        self._catalog = catalog
        self.tables = ProgramTables(catalog, modules)

    def copies(self, type_: Type, near: Module | None) -> Iterator[tuple[Module, int]]:
        """Each module that describes the message, with the vtable if the tables tell it."""
        assert type_.message is not None
        for table in self.tables.all_files(near):
            declared = table.descriptor.messages.get(type_.message.name) if table.name == type_.message.file else None
            if declared is not None:
                yield table.module, table.vtable(declared)

    def findings(self, type_: Type, homes: list[Module], vptr: int, is_named: bool) -> Iterator[Finding]:
        """`is_named` says that the vtable is known to be that of a class of this name, or of one derived from it."""
        message = type_.message
        assert message is not None
        found = self._declaration(type_, homes, vptr, is_named)
        if found is None:
            searches = [self.tables.files(module) for module in homes]
            if any(search.has_gaps for search in searches):
                yield doubt("the memory that holds its tables cannot be read")
            elif not self.tables.are_tied:
                yield doubt("its descriptor was not found")
            elif not is_named and any(
                table.name == message.file or is_protobuf(table.module.name)
                for each in searches
                for table in each.found
            ):
                raise Corrupt(f"{vptr:#x} is not the vtable of a {type_.name}; the message may have been destroyed")
            else:
                release = version_text(self._catalog.index.protobuf_version or 0)
                yield difference(f"it has no tables of the kind that the full runtime of protobuf {release} has")
            return
        table, declared = found
        if declared.name != message.name:
            raise Corrupt(f"a {declared.name}, where a {message.name} should be")
        comparison = Comparison(message, declared, table, self.tables)
        yield from comparison.of_fields()
        yield from comparison.of_extensions()
        yield Finding("the descriptor has the same fields, enums, defaults and extensions", SCHEMA)
        layout = table.layout(declared)
        if layout is None:
            yield doubt("without symbols, this release does not tell where its fields are")
        else:
            yield from comparison.of_layout(type_, layout)
            yield Finding("the tables have the same offsets and has-bits", LAYOUT)

    def _declaration(
        self, type_: Type, homes: list[Module], vptr: int, is_named: bool
    ) -> tuple[FileTable, MessageDescriptor] | None:
        message = type_.message
        assert message is not None
        for table in (table for module in homes for table in self.tables.files(module)):
            declared = table.descriptor.messages.get(message.name) if table.name == message.file else None
            if declared is not None and (is_named or table.vtable(declared) in (vptr, 0)):
                return table, declared
        # The message has moved to another file, or this is another message.
        for table in (table for module in homes for table in self.tables.files(module)):
            for declared in table.descriptor.messages.values():
                if table.vtable(declared) == vptr or (is_named and declared.name == message.name):
                    return table, declared
        return None
