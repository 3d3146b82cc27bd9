"""Chooses, by evidence, the catalog that knows how one copy of protobuf lays out its containers."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Callable, Iterator, Sequence

from ..base.damage import Damage, Unavailable, or_damage
from ..target.abi import DEBUG_MODE, LIBCXX
from ..verification.findings import MISMATCHED
from ..verification.platforms import library_of, processor_family
from ..verification.releases import generated_release, linked_protobuf, shared_release, version_text
from ..verification.static_runtime import OWN_SCHEMA, empty_string, schema_summary
from .fingerprints import bytes_mark, layout_mark
from .table_types import TableCatalog

if TYPE_CHECKING:
    from ..catalog.stored import StoredCatalog
    from ..catalog.types import Catalog
    from ..target.modules import Module
    from ..verification.evidence import Evidence
    from ..verification.file_table import FileTable
    from ..verification.tables import ProgramTables

CURE = (
    "run `dbgviz generate --universal --protoc PROTOC -o DIR -- FLAGS` with that release's protoc and any cross "
    "compiler or flags such as -m32, and load the result too"
)
_MAP_OPTION = b"\x3a\x02\x38\x01"  # How a descriptor has `map_entry = true`.


class Choice:
    """`home` is the module that holds protobuf. Without a fit, `teacher` raises Unavailable."""

    def __init__(
        self,
        home: Module,
        own: FileTable,
        stored: Sequence[StoredCatalog],
        generated: Sequence[Evidence],
        tables_for: Callable[[Catalog], ProgramTables],
    ) -> None:
        self._home, self._own, self._tables_for = home, own, tables_for
        self._stored, self._generated = stored, generated
        name = linked_protobuf(home)
        self._release, self._file_name = shared_release(name, home) if name else (None, "")
        self._summary = schema_summary(own)
        self._library: str | None = None
        self.account = ""  # What was chosen, for the user.
        self.was_early = False  # The program has not yet made the string that tells its standard library.

    def teacher(self) -> Catalog:
        rivals = self._fitting_stored()
        taught = next((each.catalog for each in self._generated if self._is_taught_by(each, bool(rivals))), None)
        if taught is not None:
            from ..catalog.agreement import stores_alike

            self.account = f"as {taught.index.title} has them, for protobuf {version_text(_version(taught))}"
            series = generated_release(_version(taught)).series
            alike = (each for each in rivals if generated_release(each.version).series == series)
            return next((each.catalog for each in alike if stores_alike(taught, each.catalog)), taught)
        if not rivals:
            what = self._file_name or "the protobuf that is linked into the program"
            library = f" with {self._library}" if self._library else ""
            raise Unavailable(f"no stored catalog fits {what}{library} on this machine; {CURE}")
        versions = " or ".join(dict.fromkeys(version_text(each.version) for each in rivals))
        libraries = " or ".join(dict.fromkeys(each.library for each in rivals))
        self.account = f"as stored for protobuf {versions} with {libraries}"
        if len({each.texts[1] for each in rivals}) == 1:
            return rivals[0].catalog
        from ..catalog.agreement import merged

        self.account += ", as far as those agree"
        return merged([each.catalog for each in rivals])

    def _is_taught_by(self, evidence: Evidence, has_rivals: bool) -> bool:
        catalog, home = evidence.catalog, evidence.modules.at(self._home.extent.start)
        if home is None or catalog.index.own_schema != self._summary or evidence.of_machine.state == MISMATCHED:
            return False
        patch = None if self._release is None else self._release.patch
        if has_rivals and patch not in (None, generated_release(_version(catalog)).patch):
            return False
        if evidence.of_runtime(home, False).state == MISMATCHED:
            return False
        return any(self._own_tables(catalog)) and self._reads_empty(catalog, self._own_tables(catalog))

    def _fitting_stored(self) -> list[StoredCatalog]:
        machine = self._home.program.machine()
        rivals = [each for each in self._stored if each.own_schema == self._summary]
        if not rivals or machine is None or machine[1:] != (8, "little"):
            return []
        if not self._tables_for(rivals[0].catalog).modules.could_be_for(rivals[0].triple):
            return []
        if self._release is not None:
            series, patch = self._release
            rivals = [each for each in rivals if generated_release(each.version).series == series]
            rivals = _preferring(rivals, lambda each: generated_release(each.version).patch == patch)
        rivals = _preferring(rivals, lambda each: processor_family(each.triple) == processor_family(machine[0]))
        rivals = _preferring(rivals, lambda each: each.own_bytes == bytes_mark(self._own.serialized))
        marks = {shape: self._layout_mark(each) for shape, each in {each.table_shape: each for each in rivals}.items()}
        rivals = [each for each in rivals if marks[each.table_shape] == each.own_layout]
        if rivals:
            tables = self._tables_for(rivals[0].catalog)
            self._library = self._find_library(tables)
            self.was_early = not (self._library or any(each.is_registered() for each in tables.all_files(self._home)))
        rivals = [each for each in rivals if self._library in (None, each.library)]
        if len({each.texts[1] for each in rivals}) > 1:
            rivals = [each for each in rivals if self._reads_empty(each.catalog, self._with_maps(each.catalog))]
        return rivals

    def _layout_mark(self, stored: StoredCatalog) -> int | None:
        for table in self._own_tables(stored.catalog):
            with suppress(Damage):
                layouts = {name: table.layout(each) for name, each in self._own.descriptor.messages.items()}
                return layout_mark(
                    (name, each.size or 0, [(number, place.offset) for number, place in each.places.items()])
                    for name, each in layouts.items()
                    if each is not None
                )
        return None

    def _own_tables(self, catalog: Catalog) -> Iterator[FileTable]:
        return islice((each for each in self._tables_for(catalog).files(self._home) if each.name == OWN_SCHEMA), 1)

    def _with_maps(self, catalog: Catalog) -> Iterator[FileTable]:
        """Maps are what rivals differ in most, and descriptor.proto has none."""
        return (each for each in self._tables_for(catalog).all_files(self._home) if _MAP_OPTION in each.serialized)

    def _reads_empty(self, teacher: Catalog, tables: Iterator[FileTable]) -> bool:
        """Tries a catalog on the default instance of one message: one with a map, or else the first."""
        trial = TableCatalog(teacher, self._tables_for(teacher), self._home)
        try:
            for table in tables:
                messages = table.descriptor.messages
                entries = {name for name, each in messages.items() if each.is_map_entry}
                for declared in messages.values():
                    has_map = any(field.type_name in entries for field in declared.fields)
                    if (has_map or not entries) and table.vtable(declared):
                        trial.confirm(trial.type_of(declared, table))
                        return True
        except Damage:
            return False
        return True

    def _find_library(self, tables: ProgramTables) -> str | None:
        home = self._home
        found = library_of(home, is_shared=bool(self._file_name))
        if found is None:
            empty = or_damage(empty_string, tables.all_files(home))
            found = home.abi.library_of_empty_string(empty) if isinstance(empty, int) else None
        if found == LIBCXX:  # A string of any library is all zeros until it has been constructed.
            is_usual = home.abi.has_usual_libcxx(data or b"" for _, data in home.pieces(home.constants, 16))
            return None if is_usual is None else found if is_usual else f"{found} in another ABI"
        checked = home.abi.debug_mode_symbol("google::protobuf::UnknownField")
        is_checked = found and not self._file_name and checked and home.symbols.has_text(checked)
        return f"{found}{DEBUG_MODE}" if is_checked else found


def _version(catalog: Catalog) -> int:
    return catalog.index.protobuf_version or 0


def _preferring(rivals: list[StoredCatalog], test: Callable[[StoredCatalog], bool]) -> list[StoredCatalog]:
    return list(filter(test, rivals)) or rivals
