"""The type of a DynamicMessage, from its Reflection. That holds the same offsets as a generated message's tables."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Iterator

from ..base import limits
from ..base.damage import Corrupt, Damage, Unavailable
from ..catalog.role_keys import DescriptorRole
from ..catalog.specimens import EntryPlaces, Held
from ..catalog.table_structs import Struct
from ..catalog.types import Type
from ..verification.file_table import NONE, read_layout
from .class_names import is_schema_name
from .heap_descriptors import Described, HeapEnumerator, HeapField, HeapFile, HeapMessage
from .message_specs import SchemaCatalog

if TYPE_CHECKING:
    from ..catalog.messages import Field
    from ..catalog.specs import TypeSpec
    from ..catalog.types import Catalog

_TYPE_INFO_WORDS = 40
_BOOKKEEPING = ("has_bits_offset_", "metadata_offset_", "extensions_offset_", "oneof_case_offset_")


class HeapCatalog(SchemaCatalog):
    """Pools and factories may be destroyed and others take their place, so it serves only until memory changes."""

    def __init__(self, teacher: Catalog, tables: Catalog) -> None:
        super().__init__(teacher)
        self._tables = tables
        self._descriptor = self.type(self.specimens.own("Descriptor"))
        self._schema, self._reflection = (
            Struct(self, name, self.memory) for name in ("ReflectionSchema", "Reflection")
        )
        if not self._reflection.has("schema_"):  # Before 3.9, that class is only an interface.
            self._reflection = Struct(self, "GeneratedMessageReflection", self.memory)
        self.prototypes: set[int] = set()
        self._by_type_info: dict[int, Type] = {}
        self._messages: dict[int, HeapMessage] = {}
        self._names: dict[int, str] = {}  # Of the types, by the address of their descriptors.
        self._files: dict[int, HeapFile] = {}
        self._pools: dict[int, list[HeapFile]] = {}

    def type_at(self, address: int) -> Type:
        """The first member of its own leads to a structure that no header declares, and that to the Reflection."""
        type_info_at = self.type(self.specimens.own("Message")).size
        type_info = self.memory.pointer(address + type_info_at)
        if type_info not in self._by_type_info:
            reflection, offsets_at = self._find_reflection(type_info, type_info_at)
            self._by_type_info[type_info] = self._type_of(reflection, EntryPlaces(type_info_at, offsets_at))
        return self._by_type_info[type_info]

    def extension_at(self, record: int) -> Field | None:
        address = Struct(self, "ExtensionSet::Extension", self.memory).read(record, "descriptor")
        if not address:
            return None
        declared: Any = HeapField(Described(self.type(self.specimens.own("FieldDescriptor")), address))
        return self.extension(declared)

    def message_type(self, schema_name: str) -> Type | None:
        """Looks in the pools of the messages that have been met."""
        for file in self._all_files():
            with suppress(Damage):
                found = _find(file.described, schema_name)
                if found is not None:
                    return self.type(self.held_message(self._message(found)).of)
        return None

    def extensions_of(self, schema_name: str) -> dict[int, Field]:
        return self._tables.extensions_of(schema_name)

    def message_of(self, field: HeapField) -> HeapMessage:
        return self._message(field.of)

    def held_message(self, declared: HeapMessage) -> Held:
        return Held("message", self.declare(self._name(declared.described), partial(self._unplaced, declared)))

    def enum_of(self, field: HeapField) -> str:
        values: Any = [HeapEnumerator(each) for each in field.of.parts(DescriptorRole.MEMBERS)]
        return self.declare_enum(self._name(field.of), field.of.full_name, values)

    def _name(self, described: Described) -> str:
        """It is no C++ name, or a debugger would take the object for one of the generated class."""
        if described.address not in self._names:
            if not is_schema_name(described.full_name):
                raise Corrupt("not the name of a descriptor")
            name = f"{described.full_name} (dynamic)"
            self._names[described.address] = f"{name} {len(self._names)}" if name in self._names.values() else name
        return self._names[described.address]

    def _message(self, described: Described) -> HeapMessage:
        if described.address not in self._messages:
            message = self._messages[described.address] = HeapMessage(described)
            self._files[message.file.described.address] = message.file
        return self._messages[described.address]

    def _all_files(self) -> Iterator[HeapFile]:
        files = list(self._files.values())
        yield from files
        for file in files:
            with suppress(Damage):
                if file.pool not in self._pools:
                    self._pools[file.pool] = file.with_its_pool()
        yield from chain.from_iterable(self._pools.values())

    def _unplaced(self, declared: Any) -> TypeSpec:
        return {**self.describe(declared, None), "dynamic": True}

    def _find_reflection(self, type_info: int, type_info_at: int) -> tuple[int, int]:
        """It is the one that shares its offsets with this structure, and whose prototype leads back here.

        The second result is where the structure has those offsets.
        """
        word, pointer = self.memory.pointer_size, self.memory.pointer
        reflection, schema = self._reflection, self._schema
        members: list[int] = []
        for index in range(_TYPE_INFO_WORDS):
            members.append(pointer(type_info + word * index))
            with suppress(Damage):
                start = members[-1] + reflection.offset_of("schema_")
                offsets = schema.read(start, "offsets_")
                if offsets in members and pointer(schema.read(start, "default_instance_") + type_info_at) == type_info:
                    return members[-1], word * members.index(offsets)
        raise Corrupt("a DynamicMessage without its Reflection")

    def _type_of(self, address: int, places: EntryPlaces) -> Type:
        reflection, schema = self._reflection, self._schema
        read = partial(schema.read, address + reflection.offset_of("schema_"))
        declared: Any = self._message(Described(self._descriptor, reflection.read(address, "descriptor_")))
        self.prototypes.add(read("default_instance_"))
        kept = [read(name) if schema.has(name) else NONE for name in _BOOKKEEPING]
        bits = 0 if kept[0] == NONE else read("has_bit_indices_")
        layout = read_layout(self.memory.readers["u32"], declared, read("object_size_"), kept, read("offsets_"), bits)
        spec: TypeSpec = {**self.describe(declared, layout, places), "dynamic": True}
        return Type(self, self._name(declared.described), spec)


def _find(scope: Described, schema_name: str, depth: int = 0) -> Described | None:
    if depth > limits.WIRE_DEPTH:
        raise Unavailable("the messages nest too deeply")
    for each in scope.parts(DescriptorRole.MESSAGES):
        name = each.full_name
        if schema_name == name or schema_name.startswith(f"{name}."):
            return each if schema_name == name else _find(each, schema_name, depth + 1)
    return None
