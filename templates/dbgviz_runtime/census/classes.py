"""Which words lead to the vtable of a message, and what each such message is."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Iterator, NamedTuple

from ..base.damage import Damage, Mismatch, Unavailable, Undescribed, or_damage
from ..catalog.dynamic_types import dynamic_message_type, is_named_like_base, is_named_like_dynamic, is_outside_protobuf
from ..universal.reader import ProgramReader

if TYPE_CHECKING:
    from ..catalog.types import Type
    from ..target.modules import Module
    from ..verification.file_table import FileTable
    from ..verification.verifier import Verifier

_MAP_ENTRY = "_DoNotUse"


class Kind(NamedTuple):
    title: str  # The name in the schema, or else that of the class.
    type: Type | None
    why_unread: str = ""  # Without a type, a kind that has no such reason is of objects that are garbage.


class MessageClasses:
    """A class is looked at only once something is found to point at its vtable, so their number hardly matters."""

    def __init__(self, base: Type, verifier: Verifier) -> None:
        self.base, self._verifier, self.registry = base, verifier, base.catalog.registry
        self.modules = verifier.modules(base.catalog)
        self._names: dict[int, str] = {}
        self._kinds: dict[int, Kind] = {}

    def possible_vtables(self) -> set[int]:
        """Those of all classes, and some other constants. A stripped program does not list its lite messages."""
        modules = list(self.modules)
        span = range(min(each.extent.start for each in modules), max(each.extent.stop for each in modules))
        return {vptr for module in modules for vptr in self._like_vtables(module, span)}.union(self._in_tables)

    def _like_vtables(self, module: Module, span: range) -> Iterator[int]:
        word, header, low, high = module.memory.pointer_size, module.abi.vtable_header_words, span.start, span.stop
        regions = [module.relocated] if module.relocated else module.variables
        for start, data in module.pieces([*regions, *module.constants * module.is_at_fixed_address], 4 * word):
            words = module.memory.as_words(data or b"")
            places = range(start + header * word, start + len(words) * word, word)
            # A header starts with the offset to the whole object, and functions follow it.
            for place, offset, first, second in zip(places, words, words[header:], words[header + 1 :]):
                if not (header and offset) and low < first < high and low < second < high:
                    yield place

    def is_message(self, vptr: int) -> bool:
        """A bare base is what a destructor leaves, and a map's entry is no message of the program's."""
        names: list[str] = []
        try:
            names = [str(part.name) for part in self.modules.abi.subobjects(0, vptr) if not part.address]
            name = names[0] if any(map(is_named_like_base, names[1:])) else None
        except Unavailable:
            name = self._name_without_rtti(vptr)
        except Damage:
            name = None
        if name is None or name.endswith(_MAP_ENTRY):
            return False
        if (is_named_like_base(name) or "protobuf::internal::" in name) and not is_outside_protobuf(names):
            return False
        self._names[vptr] = name
        return True

    def name_of(self, vptr: int) -> str:
        return self._names[vptr]

    @property
    def has_seen_any(self) -> bool:
        """A default instance is enough."""
        return bool(self._names)

    def unseen_lite_files(self) -> list[str]:
        """Each type has a default instance, so these are not in the program, or it has neither RTTI nor symbols."""
        seen = set(self._names.values())
        lite = (each.index for each in self.registry.files if each.enabled and each.catalog.is_lite)
        return [each.title for each in lite if each.messages and seen.isdisjoint(each.messages.values())]

    def kind_at(self, address: int, vptr: int) -> Kind:
        kind = self._kinds.get(vptr)
        if kind is None:
            kind = self._new_kind(address, vptr)
            if not is_named_like_dynamic(self._names[vptr]):
                self._kinds[vptr] = kind
        return kind

    @cached_property
    def tables(self) -> list[FileTable]:
        if isinstance(self._verifier, ProgramReader):
            sources = [each.types.tables for each in self._verifier.copies.all() if each.types is not None]
        else:
            catalogs = {each.index.table_shape: each.catalog for each in self.registry.files if each.index.own_schema}
            sources = [self._verifier.evidence(catalog).tables for catalog in catalogs.values()]
        return [table for source in sources for table in source.all_files()]

    def _new_kind(self, address: int, vptr: int) -> Kind:
        name = self._names[vptr]
        try:
            type_ = (self.registry.find_generated(name) or dynamic_message_type(self.base, address)).fitting(address)
        except Unavailable as lack:
            return Kind(name, None, lack.cause if isinstance(lack, Undescribed) else lack.reason)
        except Mismatch:
            return Kind(name, None, "the loaded file was generated for another build; see `viz status`")
        except Damage:
            return Kind(name, None)
        if type_.message is None:
            return Kind(name, None, type_.why_opaque or "its view hides that it is a message")
        return Kind(type_.message.name, type_)

    def _name_without_rtti(self, vptr: int) -> str | None:
        if vptr in self._in_tables:
            with suppress(Damage, IndexError):
                table, place = self._in_tables[vptr]
                declared = [*table.descriptor.messages.values()][place]
                generated = self.registry.find_message(declared.name)
                return None if declared.is_map_entry else declared.name if generated is None else generated.name
        name = or_damage(self.modules.abi.class_of_vtable, vptr)
        if not isinstance(name, str):
            return None
        generated = self.registry.find_generated(name)
        return name if is_named_like_dynamic(name) or (generated is not None and generated.is_message) else None

    @cached_property
    def _in_tables(self) -> dict[int, tuple[FileTable, int]]:
        """Where each vtable's message is declared."""
        found = {}
        for table in self.tables:
            with suppress(Damage):
                found.update({vptr: (table, place) for place, vptr in enumerate(table.vtables()) if vptr})
        return found
