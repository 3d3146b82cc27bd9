"""The copies of protobuf in a program. There may be several, since any module may link one statically."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Iterator, Sequence

from ..base.damage import Damage, Unavailable
from ..verification.releases import linked_protobuf
from ..verification.static_runtime import OWN_SCHEMA
from ..verification.tables import ProgramTables
from .choice import CURE, Choice
from .table_types import TableCatalog

if TYPE_CHECKING:
    from ..catalog.stored import StoredCatalog
    from ..catalog.types import Catalog
    from ..target.modules import Module, Modules
    from ..verification.evidence import Evidence
    from ..verification.file_table import FileTable


class Copy:
    """`home` is the module that holds it, and `own` its descriptor.proto, if that was found."""

    def __init__(self, copies: Copies, home: Module, own: FileTable | None) -> None:
        self._copies, self.home, self.own = copies, home, own
        self.account = ""  # Where its containers come from, or why it has none.

    @cached_property
    def types(self) -> TableCatalog | None:
        copies, home = self._copies, self.home
        try:
            if self.own is None or home.may_have_foreign_constants():
                raise Unavailable(copies.why_unreadable(home) or no_known_tables(home))
            choice = Choice(home, self.own, copies.stored, copies.generated, self._tables_for)
            teacher = choice.teacher()
        except Damage as damage:
            self.account = (
                damage.reason if isinstance(damage, Unavailable) else f"protobuf's tables are damaged: {damage}"
            )
            return None
        self.account = choice.account
        copies.was_early |= choice.was_early
        return TableCatalog(teacher, self._tables_for(teacher), home)

    def _tables_for(self, catalog: Catalog) -> ProgramTables:
        tables = self._copies.tables_for(catalog)

        def users(near: Module | None) -> Iterator[Module]:
            """Another copy's messages may have the same names."""
            for module in sorted(tables.modules, key=lambda each: (each is not near, not linked_protobuf(each))):
                linked = linked_protobuf(module)
                home = tables.modules.named(linked, module) if linked else module
                if home is self.home or (not linked and _own_table(tables, module) is None):
                    yield module

        return tables.narrowed(users)


class Copies:
    def __init__(self, modules: Modules, stored: Sequence[StoredCatalog], generated: Sequence[Evidence]) -> None:
        self.modules, self.stored, self.generated = modules, stored, generated
        self.was_early = False  # Something was read before the program had set it up.
        self._tables: dict[int, ProgramTables] = {}
        self._held_by: dict[Module, Copy | None] = {}

    def tables_for(self, catalog: Catalog) -> ProgramTables:
        shape = catalog.index.table_shape
        if shape not in self._tables:
            self._tables[shape] = ProgramTables(catalog, self.modules)
        return self._tables[shape]

    def used_by(self, module: Module) -> Copy | None:
        """The full runtime that a module links to or holds."""
        name = linked_protobuf(module)
        home = self.modules.named(name, module) if name else module
        return None if home is None or "-lite" in name else self._held(home)

    def all(self) -> list[Copy]:
        """This searches every module, even if nothing says that it has protobuf."""
        return list(dict.fromkeys(filter(None, map(self.used_by, self.modules))))

    def why_unreadable(self, module: Module) -> str:
        """Why a module's tables cannot be trusted, or may have been missed. It is empty if there is no such reason."""
        if module.may_have_foreign_constants():
            return f"{module.paths[0]} is not the build that made this core"
        if not module.has_constants():
            return f"the debugger has not found {module.file_name}, which holds its tables; tell it where that is"
        searches = (each.files(module) for each in self._tables.values())
        if any(each.has_gaps and not each.found for each in searches) and module.program.core_file() is not None:
            return "the core lacks the memory that holds its tables"
        return ""

    def forget_failures(self) -> None:
        """A module seems to have no tables until the loader has relocated it."""
        self._held_by = {module: copy for module, copy in self._held_by.items() if copy and copy.own}
        for tables in self._tables.values():
            tables.forget_memory()

    def _held(self, module: Module) -> Copy | None:
        if module not in self._held_by:
            own = next(filter(None, (_own_table(tables, module) for tables in self._each_way_to_search())), None)
            self._held_by[module] = Copy(self, module, own) if own is not None or linked_protobuf(module) else None
        return self._held_by[module]

    def _each_way_to_search(self) -> Iterator[ProgramTables]:
        newest_first = {each.table_shape: each for each in reversed(self.stored)}
        tried, memory = set(), self.modules.memory
        sources: list[Evidence | StoredCatalog] = [*self.generated, *newest_first.values()]
        for source in sources:
            index = source.catalog.index
            if (index.pointer_size, index.byte_order) != (memory.pointer_size, memory.byte_order):
                continue
            tables = self.tables_for(source.catalog)
            if tables.are_tied and tables.search_key not in tried:
                tried.add(tables.search_key)
                yield tables


def no_known_tables(module: Module) -> str:
    _, pointer_size, byte_order = module.program.machine() or ("", 8, "little")
    if pointer_size != 8 or byte_order != "little":
        machine = "32-bit" if pointer_size != 8 else "big-endian"
        return f"no catalog is stored for a {machine} program, and no loaded file fits {module.file_name}; {CURE}"
    return (
        f"{module.file_name} has no tables of a known kind; before protobuf 3.8, run `dbgviz generate` with the "
        f"message's header, and otherwise {CURE}"
    )


def _own_table(tables: ProgramTables, module: Module) -> FileTable | None:
    return next((table for table in tables.files(module) if table.name == OWN_SCHEMA), None)
