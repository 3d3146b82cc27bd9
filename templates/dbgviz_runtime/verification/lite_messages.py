"""The evidence about a lite message. It can reveal a mismatch, but a program without a schema never proves a match."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Iterator

from ..base.damage import Damage, Unavailable
from .debug_info import compare_message
from .findings import Finding, difference, doubt
from .releases import generated_release

if TYPE_CHECKING:
    from ..catalog.types import Catalog, Type
    from ..target.modules import Module, Modules
    from ..target.symbols import Symbol
    from .parse_table import ParseTables

_FIRST_BARE_DEFAULT_INSTANCE = 15  # Before this series, a default instance is followed by the defaults of its oneofs.
_FIRST_PARSE_TABLES = 24


def default_instance_symbol(class_name: str, module: Module, catalog: Catalog) -> Symbol | None:
    *scope, name = class_name.split("::")
    found = module.find_variable(*scope, f"_{name}_default_instance_")
    return found if found is not None or catalog.globals_prefix else module.find_variable(*scope, f"{name}_globals_")


class LiteMessages:
    def __init__(self, catalog: Catalog, modules: Modules) -> None:
        self._catalog, self._modules = catalog, modules
        self._series = generated_release(catalog.index.protobuf_version or 0).series
        self._parse_tables: dict[Module, ParseTables] = {}

    def findings(self, type_: Type, homes: list[Module], vptr: int) -> Iterator[Finding]:
        home = next((each for each in homes[1:] if each.find_vtable(type_.name)), homes[0])
        with suppress(Damage):
            bases = [part.name.parts[-2:] for part in home.abi.subobjects(0, vptr)[1:]]
            yield from (
                [difference("it uses the full runtime, not the lite one")] if ["protobuf", "Message"] in bases else ()
            )
        with suppress(Unavailable):
            yield from self._of_parse_table(type_, home, vptr) if self._series >= _FIRST_PARSE_TABLES else ()
        yield from self._of_default_instance(type_, home)
        yield from compare_message(type_, self._modules, home)
        yield doubt("a lite program has no schema to compare")

    def _of_parse_table(self, type_: Type, home: Module, vptr: int) -> Iterator[Finding]:
        from .parse_table import ParseTables, compare_parse_table

        assert type_.message is not None
        symbol = home.find_variable(*type_.name.split("::"), "_table_")
        if home not in self._parse_tables:
            self._parse_tables[home] = ParseTables(self._catalog, home)
        table = self._parse_tables[home].of_vtable(vptr) if symbol is None else symbol.address
        yield from () if table is None else compare_parse_table(type_.message, home.memory, table)

    def _of_default_instance(self, type_: Type, home: Module) -> Iterator[Finding]:
        assert type_.message is not None
        instance = default_instance_symbol(type_.name, home, self._catalog)
        if instance is None or not instance.size:
            return
        may_be_longer = self._series < _FIRST_BARE_DEFAULT_INSTANCE and any(each.oneof for each in type_.message.fields)
        if instance.size == type_.size:
            yield Finding("the default instance has the same size")
        elif instance.size < type_.size or not may_be_longer:
            yield difference(f"it has {instance.size} bytes, not {type_.size}")
