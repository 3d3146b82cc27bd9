"""The messages of one copy of protobuf, as the tables of the modules that use it describe them."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Iterable, Iterator

from ..base.damage import Corrupt, Damage, Unavailable, or_damage
from ..base.type_names import STRING, normalise
from ..catalog.interception import not_intercepted
from ..catalog.specimens import Held
from .class_names import class_name, is_schema_name, last_name, without_escapes
from .layout_checks import check_default_instance
from .message_specs import SchemaCatalog

if TYPE_CHECKING:
    from ..catalog.messages import Field
    from ..catalog.specs import TypeSpec
    from ..catalog.types import Catalog, Type
    from ..target.modules import Module
    from ..verification.descriptors import FieldDescriptor, FileDescriptor, MessageDescriptor
    from ..verification.file_table import FileTable
    from ..verification.tables import ProgramTables

_CONTAINER = re.compile(r"RepeatedPtrField<(.+)>|Map<(std::basic_string<.*?>|[\w ]+),([\w: ]+|std::basic_string<.*>)>")
_SECRET_OPTION = b"\x80\x01\x01"  # How a descriptor has `debug_redact = true`.


class TableCatalog(SchemaCatalog):
    def __init__(self, teacher: Catalog, tables: ProgramTables, home: Module) -> None:
        super().__init__(teacher)
        self.tables, self.home = tables, home
        self._table_of: dict[FileDescriptor, FileTable] = {}
        self._messages: dict[str, MessageDescriptor] = {}  # By the name of the type.
        self._held: dict[MessageDescriptor, Held] = {}
        self._enums: dict[str, str] = {}
        self._by_schema_name: dict[str, Type | None] = {}
        self._program_extensions: dict[str, dict[int, Field]] = {}
        self._confirmed: set[Type] = set()
        self._places: dict[FileTable, dict[int, list[int]]] = {}

    def type_of(self, declared: MessageDescriptor, table: FileTable) -> Type:
        self._table_of[declared.file] = table
        return self.type(self.held_message(declared).of)

    def of_vtable(self, vptr: int, homes: list[Module]) -> Type | None:
        """Raises Damage if several messages share it."""
        for tables in (chain.from_iterable(map(self.tables.files, homes)), self.tables.all_files(self.home)):
            found = [(table, place) for table in tables for place in self._places_in(table).get(vptr, ())]
            if len(found) > 1:
                raise Unavailable("the linker has given several messages one vtable")
            for table, place in found:
                declared = list(table.descriptor.messages.values())
                if len(declared) != sum(map(len, self._places_in(table).values())):
                    raise Corrupt("the descriptor has another number of messages than its table")
                return self.type_of(declared[place], table)
        return None

    def _places_in(self, table: FileTable) -> dict[int, list[int]]:
        """By vtable. They are kept once every default instance has been constructed."""
        places = self._places.get(table)
        if not places or 0 in places:
            places = self._places[table] = {}
            with suppress(Damage):
                for place, vptr in enumerate(table.vtables()):
                    places.setdefault(vptr, []).append(place)
        return places

    def vtable_of(self, type_: Type) -> int:
        """It is 0 if that is not known."""
        declared = self._messages.get(type_.name)
        return 0 if declared is None else self._table_of[declared.file].vtable(declared)

    def confirm(self, type_: Type) -> None:
        """Raises Damage unless the type reads its own default instance as empty."""
        if type_.message is None:
            raise Unavailable(type_.why_opaque)
        if type_ not in self._confirmed:
            declared = self._messages[type_.name]
            table = self._table_of[declared.file]
            if not table.vtable(declared):
                raise Unavailable("its default instance has not been constructed")
            with not_intercepted(self.memory):
                check_default_instance(type_.message, table.default_instance(declared))
            self._confirmed.add(type_)

    def message_type(self, schema_name: str) -> Type | None:
        if schema_name not in self._by_schema_name:
            tables = self._mentioning(schema_name.rpartition(".")[2], self.tables.all_files(self.home))
            table = next((each for each in tables if schema_name in each.descriptor.messages), None)
            found = None if table is None else or_damage(self.type_of, table.descriptor.messages[schema_name], table)
            self._by_schema_name[schema_name] = None if isinstance(found, Damage) else found
        return self._by_schema_name[schema_name]

    def class_named(self, name: str, modules: list[Module]) -> Type | None:
        """A message, or one of protobuf's containers or descriptors, as a debugger spells it. Raises Damage."""
        if name.startswith(self.specimens.namespace) and "<" in name:
            return self._container(name, modules)
        if name.startswith(self.specimens.namespace) and name.endswith("Descriptor") and name in self.teacher.names:
            return self.type(name)
        held = self._held_named(name, modules)
        return None if held is None or not held.is_message else self.type(held.of)

    def program_extensions(self, extendee: str) -> dict[int, Field]:
        if extendee not in self._program_extensions:
            found = self._program_extensions[extendee] = {}
            with suppress(Damage):  # The rest then go by their numbers.
                for declared, table in self.tables.extensions(extendee, self.home):
                    self._table_of[declared.file] = table
                    found[declared.number] = self.extension(declared)
        return self._program_extensions[extendee]

    def extensions_of(self, schema_name: str) -> dict[int, Field]:
        return {**self.generated_extensions(schema_name), **self.program_extensions(schema_name)}

    @cached_property
    def may_have_secrets(self) -> bool:
        return any(_SECRET_OPTION in _serialized(table) for table in self.tables.all_files(self.home))

    def files(self) -> Iterator[FileDescriptor]:
        return (table.descriptor for table in self._mentioning("", self.tables.all_files(self.home)))

    def message_of(self, field: FieldDescriptor) -> MessageDescriptor:
        for table in self.tables.visible_from(self._table_of[field.file]):
            if field.type_name in table.descriptor.messages:
                self._table_of[table.descriptor] = table
                return table.descriptor.messages[field.type_name]
        raise Corrupt(f"no table has the type of field {field.name}")

    def held_message(self, declared: MessageDescriptor) -> Held:
        if declared not in self._held:
            table = self._table_of[declared.file]
            name = self._class_of(declared, table)
            if self._messages.setdefault(name, declared) is not declared:
                raise Unavailable(f"two tables describe a {name}")
            self.declare(name, partial(self._describe, declared, table))
            self._held[declared] = Held("message", name, table.object_size(declared))
        return self._held[declared]

    def enum_of(self, field: FieldDescriptor) -> str:
        if field.type_name not in self._enums:
            for table in self.tables.visible_from(self._table_of[field.file]):
                if table.descriptor.enumerators(field.type_name) is not None:
                    return self._enum(field.type_name, table.descriptor)
            raise Corrupt(f"no table has the enum of field {field.name}")
        return self._enums[field.type_name]

    def _enum(self, schema_name: str, file: FileDescriptor) -> str:
        name, values = class_name(schema_name, file.scope), file.enumerators(schema_name)
        self._enums[schema_name] = self.declare_enum(name, schema_name, values or (), file.is_closed(schema_name))
        return name

    def _describe(self, declared: MessageDescriptor, table: FileTable) -> TypeSpec:
        if table.module.may_have_foreign_constants():
            raise Unavailable(f"{table.module.paths[0]} is not the build that made this core")
        return self.describe(declared, table.layout(declared))

    def _class_of(self, declared: MessageDescriptor, table: FileTable) -> str:
        """RTTI knows of escaped names and of renamed namespaces."""
        if not is_schema_name(declared.name):
            raise Corrupt("not the descriptor of a message")
        usual, vptr = class_name(declared.name, declared.file.scope), table.vtable(declared)
        real = or_damage(self.tables.modules.abi.class_of_vtable, vptr) if vptr else None
        if not isinstance(real, str) or declared.is_map_entry:
            return usual
        if last_name(real) != last_name(usual):
            raise Corrupt(f"the default instance of {declared.name} is a {real}")
        return real

    def _mentioning(self, word: str, tables: Iterable[FileTable]) -> Iterator[FileTable]:
        """A search of its bytes spares most descriptors the parsing. Those that do not parse are left out."""
        for table in tables:
            if word.encode() in _serialized(table) and not isinstance(or_damage(getattr, table, "descriptor"), Damage):
                yield table

    def _held_named(self, name: str, modules: list[Module]) -> Held | None:
        wanted = without_escapes(name)
        for table in self._mentioning(wanted.replace(":", "_").rpartition("_")[2], self._tables_of(modules)):
            file = table.descriptor
            for declared in file.messages.values():
                if without_escapes(class_name(declared.name, file.scope)) == wanted:
                    self._table_of[file] = table
                    return self.held_message(declared)
            for enum in file.enums:
                if without_escapes(class_name(enum, file.scope)) == wanted:
                    return Held("enum", self._enum(enum, file))
        return None

    def _tables_of(self, modules: list[Module]) -> Iterator[FileTable]:
        return chain.from_iterable(map(self.tables.files, modules))

    def _container(self, name: str, modules: list[Module]) -> Type | None:
        specimens = self.specimens

        def held(argument: str) -> Held | None:
            scalar = "string" if argument.startswith(STRING[:-1]) else specimens.schema_type_of(argument)
            return self._held_named(argument, modules) if scalar is None else Held(scalar)

        own = self.index.own_name(name)
        if own is not None and own.startswith(f"{specimens.namespace}RepeatedField<"):
            return self.type(own)
        match = _CONTAINER.fullmatch(normalise(name, self.index.inline_namespaces)[len(specimens.namespace) :])
        parts = [held(each) for each in match.groups() if each] if match else []
        if len(parts) == 1 and parts[0] is not None:
            return self.type(specimens.repeated(parts[0]))
        if len(parts) == 2 and parts[0] is not None and parts[1] is not None:
            return self.type(specimens.table_of(specimens.map(parts[0], parts[1])))
        return None


def _serialized(table: FileTable) -> bytes:
    found = or_damage(getattr, table, "serialized")
    return b"" if isinstance(found, Damage) else found
