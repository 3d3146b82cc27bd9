"""Finds a type for each message that no loaded file describes. Generated files win for the types that they match."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Iterator

from ..base.damage import Corrupt, Damage, Mismatch, Unavailable, Undescribed, or_damage
from ..catalog.dynamic_types import is_named_like_base
from ..catalog.interception import not_intercepted
from ..catalog.learned import Placeholders
from ..catalog.stored import stored_catalogs
from ..target.modules import is_windows
from ..verification.findings import NO_EVIDENCE, Verdict
from ..verification.releases import linked_protobuf
from ..verification.verifier import Verifier
from .by_name import class_named, is_message_class
from .by_vtable import Vtables
from .protobuf_copies import Copies, Copy

if TYPE_CHECKING:
    from ..catalog.messages import Field
    from ..catalog.registry import Registry
    from ..catalog.types import Type
    from ..target.modules import Module, Modules
    from ..target.program import Program
    from .dynamic_messages import HeapCatalog
    from .libraries import Libraries
    from .table_types import TableCatalog


class ProgramReader(Verifier):
    """It is the registry's `ProgramTypes` too."""

    def __init__(self, program: Program, registry: Registry) -> None:
        super().__init__(program)
        self._registry = registry
        name, pointer_size, byte_order = program.machine() or ("", 8, "little")
        # A debugger does not tell mingw's ABI from Microsoft's, but a generated file does.
        triples = (file.index.triple for file in registry.files if is_windows(name) and is_windows(file.index.triple))
        self._placeholders = Placeholders(registry, next(triples, name), pointer_size, byte_order)
        self.any_message = self._placeholders.type("google::protobuf::MessageLite")
        self._by_name: dict[str, Type | None] = {}
        self._heaps: dict[Copy, HeapCatalog] = {}

    @property
    def _all_modules(self) -> Modules:
        return self.modules(self._placeholders)

    @cached_property
    def copies(self) -> Copies:
        files = (file for file in self._registry.files if file.enabled and file.index.own_schema)
        stored = stored_catalogs(self._registry.stored or "", self._registry)
        return Copies(self._all_modules, stored, [self.evidence(file.catalog) for file in files])

    @cached_property
    def _vtables(self) -> Vtables:
        return Vtables(self.copies, self._registry)

    @cached_property
    def libraries(self) -> Libraries:
        from .libraries import Libraries

        return Libraries(self._all_modules, self._registry)

    def forget_memory(self, program: Program) -> bool:
        self._heaps.clear()
        return super().forget_memory(program) and not ("copies" in vars(self) and self.copies.was_early)

    def find(self, name: str) -> Type | None:
        """A message that cannot be read gets a placeholder, which says why once there is an object."""
        if is_named_like_base(name):
            return self._placeholders.type(name)
        if name not in self._by_name:
            found = or_damage(class_named, name, self.copies, self._vtables)
            if found is None or isinstance(found, Damage) or found.kind == "opaque":
                found = self._placeholders.type(name) if is_message_class(name, self.copies) else None
            self._by_name[name] = found
        return self._by_name[name]

    def find_message(self, schema_name: str) -> Type | None:
        catalogs = (*self._heaps.values(), *self._table_catalogs())
        return next(filter(None, (each.message_type(schema_name) for each in catalogs)), None)

    def message_at(self, address: int, declared: Type | None = None) -> Type:
        found = self._vtables.type_of(self._placeholders.memory.pointer(address), declared)
        if isinstance(found, Damage):
            raise found.with_traceback(None)
        if isinstance(found, Copy):
            return self._dynamic_type(found, address)
        if (self._by_name.get(found.name) or found).is_message_base:  # It was sought too early.
            self._by_name[found.name] = found
        return found

    def extensions_of(self, schema_name: str) -> dict[int, Field]:
        """A generated type does not say which copy of protobuf it uses."""
        extended = [each for each in self._table_catalogs() if each.message_type(schema_name) is not None]
        return extended[0].program_extensions(schema_name) if len(extended) == 1 else {}

    def extension_at(self, record: int, like: Type) -> Field | None:
        copies = [each for each in self.copies.all() if each.types is not None]
        own = [each for each in copies if like.catalog in (each.types, self._heaps.get(each))] or copies
        with suppress(Damage):
            return self._heap(own[0]).extension_at(record) if len(own) == 1 else None
        return None

    def string_type(self, name: str) -> Type | None:
        return next((each.type(name) for each in self._table_catalogs() if name in each.teacher.names), None)

    def field_names(self) -> Iterator[str]:
        for file in (file for catalog in self._table_catalogs() for file in catalog.files()):
            with suppress(Damage):
                for field in (
                    *file.extensions,
                    *(each for message in file.messages.values() for each in message.fields),
                ):
                    yield from (field.name, field.full_name)

    def may_have_secrets(self) -> bool:
        return bool(self._heaps) or any(each.may_have_secrets for each in self._table_catalogs())

    def has_upb(self) -> bool:
        """Python's protobuf package brings it as a module, which does not use the C++ library."""
        return any(
            b"PyInit__message\0" in _exported_names(each) and not linked_protobuf(each) for each in self._all_modules
        )

    def is_mismatched(self, type_: Type) -> bool:
        return not type_.catalog.is_learned and super().is_mismatched(type_)

    def require_platform(self, type_: Type, vptr: int) -> None:
        if not type_.catalog.is_learned:
            super().require_platform(type_, vptr)

    def fitting(self, type_: Type, address: int | None) -> Type:
        if not type_.catalog.is_learned:
            fit = super().fitting(type_, address)
            if fit in self.doubts and "libraries" in vars(self) and self.libraries.has(fit.catalog):
                del self.doubts[fit]  # The library's code has told the build.
            return fit
        if type_.message is None:
            return type_
        found = type_ if address is None else self.message_at(address, type_)
        if found.message is None or found.message.name != type_.message.name:
            raise Corrupt(f"a {found.name}, where a {type_.name} should be")
        generated = None if found.is_dynamic else self._registry.find_generated(found.name)
        if generated is None or (address is None and self.is_mismatched(generated)):
            return found
        with suppress(Mismatch):
            return super().fitting(generated, address)
        return found

    def _instead_of(self, type_: Type, difference: str, vptr: int | None) -> tuple[Type, Verdict]:
        found = self.find(type_.name) if vptr is None or type_.message is None else self._vtables.type_of(vptr)
        if found is None or isinstance(found, (Copy, Damage)) or found.is_message_base or found.name != type_.name:
            return super()._instead_of(type_, difference, vptr)
        self._refusal(type_, difference, vptr, is_certain=True, outcome="read from the program's own tables")
        self._fitting[type_, vptr] = found, NO_EVIDENCE
        return found, NO_EVIDENCE

    def _dynamic_type(self, copy: Copy, address: int) -> Type:
        try:
            with not_intercepted(self._placeholders.memory):
                return self._heap(copy).type_at(address)
        except Unavailable as lack:
            raise Undescribed("a DynamicMessage", lack.reason) from None

    def _heap(self, copy: Copy) -> HeapCatalog:
        from .dynamic_messages import HeapCatalog

        assert copy.types is not None
        if copy not in self._heaps:
            self._heaps[copy] = HeapCatalog(copy.types.teacher, copy.types)
        return self._heaps[copy]

    def _table_catalogs(self) -> list[TableCatalog]:
        return list(filter(None, (each.types for each in self.copies.all())))


def _exported_names(module: Module) -> bytes:
    names = or_damage(getattr, module, "exported_names")
    return b"" if isinstance(names, Damage) else names
