"""Finds a type for each message that no loaded file describes. Generated files win for the types that they match."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Iterator

from ..base.damage import Corrupt, Damage, Mismatch, Unavailable, Undescribed, or_damage
from ..catalog.dynamic_types import MESSAGE_BASES, is_vtable_of, message_class
from ..catalog.interception import not_intercepted
from ..catalog.learned import StandIns
from ..catalog.stored import stored_catalogs
from ..target.modules import is_windows
from ..verification.findings import NO_EVIDENCE, Verdict
from ..verification.releases import linked_protobuf
from ..verification.verifier import Verifier
from .protobuf_copies import Copies, Copy
from .table_types import TableCatalog

if TYPE_CHECKING:
    from ..catalog.messages import Field
    from ..catalog.registry import Registry
    from ..catalog.types import Type
    from ..target.modules import Module, Modules
    from ..target.program import DebugType, Program
    from .dynamic_messages import HeapCatalog

_FULL_BASE, _LITE_BASE, _DYNAMIC = (f"protobuf::{name}" for name in ("Message", "MessageLite", "DynamicMessage"))
_GENERATE = "run `dbgviz generate` with its header"
_LITE = f"it is a lite message, whose names are not in the program; {_GENERATE}"


class ProgramReader(Verifier):
    """It is the registry's `ProgramTypes` too."""

    def __init__(self, program: Program, registry: Registry) -> None:
        super().__init__(program)
        self._registry = registry
        name, pointer_size, byte_order = program.machine() or ("", 8, "little")
        # A debugger does not tell mingw's ABI from Microsoft's, but a generated file does.
        triples = (file.index.triple for file in registry.files if is_windows(name) and is_windows(file.index.triple))
        self._stand_ins = StandIns(registry, next(triples, name), pointer_size, byte_order)
        self.any_message = self._stand_ins.type(f"google::{_LITE_BASE}")
        self._by_name: dict[str, Type | None] = {}
        self._by_vtable: dict[int, Type | Copy | Damage] = {}  # A DynamicMessage's gives only its copy of protobuf.
        self._heaps: dict[Copy, HeapCatalog] = {}

    @property
    def _all_modules(self) -> Modules:
        return self.modules(self._stand_ins)

    @cached_property
    def _copies(self) -> Copies:
        files = (file for file in self._registry.files if file.enabled and file.index.own_schema)
        stored = stored_catalogs(self._registry.stored or "", self._registry)
        return Copies(self._all_modules, stored, [self.evidence(file.catalog) for file in files])

    def forget_memory(self, program: Program) -> bool:
        self._heaps.clear()
        return super().forget_memory(program) and not ("_copies" in vars(self) and self._copies.was_early)

    def copies(self) -> list[Copy]:
        """This searches the executable even if nothing says that it has protobuf."""
        return self._copies.known(lambda module: module is self._all_modules.executable)

    def find(self, name: str) -> Type | None:
        """A message that cannot be read gets a stand-in, which says why once there is an object."""
        if name not in self._by_name:
            found = None if name.endswith(MESSAGE_BASES) else or_damage(self._class_named, name)
            if found is None or isinstance(found, Damage) or found.kind == "opaque":
                found = self._stand_ins.type(name) if self._is_message_class(name) else None
            self._by_name[name] = found
        return self._by_name[name]

    def find_message(self, schema_name: str) -> Type | None:
        catalogs = (*self._heaps.values(), *self._table_catalogs())
        return next(filter(None, (each.message_type(schema_name) for each in catalogs)), None)

    def message_at(self, address: int) -> Type:
        vptr = self._stand_ins.memory.pointer(address)
        if vptr not in self._by_vtable:
            self._by_vtable[vptr] = self._learn(vptr)
        found = self._by_vtable[vptr]
        if isinstance(found, Damage):
            raise found.with_traceback(None)
        return self._dynamic_type(found, address) if isinstance(found, Copy) else found

    def extensions_of(self, schema_name: str) -> dict[int, Field]:
        """A generated type does not say which copy of protobuf it uses."""
        extended = [each for each in self._table_catalogs() if each.message_type(schema_name) is not None]
        return extended[0].program_extensions(schema_name) if len(extended) == 1 else {}

    def extension_at(self, record: int, like: Type) -> Field | None:
        copies = [each for each in self.copies() if each.types is not None]
        own = [each for each in copies if like.catalog in (each.types, self._heaps.get(each))] or copies
        with suppress(Damage):
            return self._heap(own[0]).extension_at(record) if len(own) == 1 else None
        return None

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
            return super().fitting(type_, address)
        if type_.message is None:
            return type_
        found = type_ if address is None else self._learned_at(type_, address)
        generated = None if found.is_dynamic else self._registry.find_generated(found.name)
        if generated is None or (address is None and self.is_mismatched(generated)):
            return found
        with suppress(Mismatch):
            return super().fitting(generated, address)
        return found

    def _instead_of(self, type_: Type, difference: str, vptr: int | None) -> tuple[Type, Verdict]:
        is_of_object = vptr is not None and type_.message is not None
        found = self._by_vtable.setdefault(vptr or 0, self._learn(vptr or 0)) if is_of_object else self.find(type_.name)
        if found is None or isinstance(found, (Copy, Damage)) or found.is_message_base or found.name != type_.name:
            return super()._instead_of(type_, difference, vptr)
        self._refusal(type_, difference, vptr, is_certain=True, outcome="read from the program's own tables")
        self._fitting[type_, vptr] = found, NO_EVIDENCE
        return found, NO_EVIDENCE

    def _learned_at(self, declared: Type, address: int) -> Type:
        assert declared.message is not None
        vptr = declared.memory.pointer(address)
        if vptr not in self._by_vtable:
            catalog = declared.catalog
            # This is much quicker than a search, and also serves a class that is derived from the message's.
            if isinstance(catalog, TableCatalog) and self._is_instance(declared, catalog, vptr):
                self._by_vtable[vptr] = self._confirmed(catalog, declared)
            else:
                or_damage(self.message_at, address)
        found = self.message_at(address)
        if found.message is None or found.message.name != declared.message.name:
            raise Corrupt(f"a {found.name}, where a {declared.name} should be")
        return found

    def _is_instance(self, declared: Type, catalog: TableCatalog, vptr: int) -> bool:
        own = catalog.vtable_of(declared)
        if own == vptr:
            return True
        if or_damage(self._all_modules.abi.class_of_vtable, vptr) == declared.name:
            return False  # It is another module's class of this name.
        return is_vtable_of(declared, vptr, self._all_modules)

    def _confirmed(self, catalog: TableCatalog, type_: Type) -> Type | Damage:
        failure = or_damage(catalog.confirm, type_)
        if isinstance(failure, Unavailable):
            return Undescribed(type_.name, failure.reason)
        if isinstance(failure, Damage):
            return Undescribed(type_.name, f"its tables do not fit the stored containers, {failure}; {_GENERATE}")
        return type_

    def _learn(self, vptr: int) -> Type | Copy | Damage:
        modules = self._all_modules
        name = or_damage(message_class, modules.abi, vptr, self._registry)
        bases = or_damage(lambda: [str(part.name) for part in modules.abi.subobjects(0, vptr)])
        title = name if isinstance(name, str) else "the message"
        if not isinstance(bases, Damage) and not any(each.endswith(_FULL_BASE) for each in bases):
            is_lite = any(each.endswith(_LITE_BASE) for each in bases)
            return Undescribed(title, _LITE) if is_lite else Corrupt(f"a {bases[0]}, which is no message")
        owner = modules.at(vptr)
        if isinstance(name, Damage) and not isinstance(name, Unavailable) and (owner is None or owner.has_constants()):
            return name
        if owner is None:
            return Undescribed(title, f"the module that has its tables was not found; {_GENERATE}")
        self._copies.forget_failures()
        try:
            return self._in_tables(title, vptr, [owner, *modules.origins_of_vtable(owner, vptr, lambda _: False)])
        except Damage as damage:
            return Undescribed(
                title, damage.reason if isinstance(damage, Unavailable) else f"its tables are damaged: {damage}"
            )

    def _in_tables(self, title: str, vptr: int, homes: list[Module]) -> Type | Copy | Damage:
        used = next(filter(None, map(self._copies.used_by, homes)), None)
        # A plug-in may take protobuf from its host, without naming a library.
        for copy in [used] if used is not None else self._copies.known(lambda _: True):
            if copy.types is None:
                raise Unavailable(copy.account)
            found = None if title.endswith(_DYNAMIC) else copy.types.of_vtable(vptr, homes)
            if found is not None:
                return self._confirmed(copy.types, found)
            if title.endswith(_DYNAMIC) or (title == "the message" and copy.home in homes):
                return copy
        lack = self._copies.unreadable(homes[0])
        raise Unavailable(lack or f"the program has no table for it, as for a lite message; {_GENERATE}")

    def _dynamic_type(self, copy: Copy, address: int) -> Type:
        try:
            with not_intercepted(self._stand_ins.memory):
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
        return list(filter(None, (each.types for each in self.copies())))

    def _class_named(self, name: str) -> Type | None:
        """Only a module that names protobuf as a library, or has one of its symbols, is searched."""
        users = [each for each in self._all_modules if linked_protobuf(each)]
        found = self._among(name, users)
        if found is not None:
            return found
        wanted = f"{name.partition('<')[0].rpartition('::')[0]}::MessageLite" if "<" in name else name
        for module in self._all_modules:
            vptr = module.find_vtable(wanted)
            if vptr is not None and ("<" in name or self._may_be_message(vptr)):
                found = self._among(name, [module]) if module not in users else None
                learned = found or (None if "<" in name else self._learn(vptr))
                return None if isinstance(learned, (Copy, Damage)) else learned
        return None

    def _among(self, name: str, modules: list[Module]) -> Type | None:
        for copy in dict.fromkeys(filter(None, map(self._copies.used_by, modules))):
            users = [each for each in modules if self._copies.used_by(each) is copy]
            found = None if copy.types is None else copy.types.class_named(name, users)
            if found is not None:
                return found
        return None

    def _may_be_message(self, vptr: int) -> bool:
        """Without RTTI, it may be one if the module has a symbol of protobuf's."""
        modules = self._all_modules
        try:
            return any(str(part.name).endswith(MESSAGE_BASES) for part in modules.abi.subobjects(0, vptr))
        except Damage:
            owner = modules.at(vptr)
            return owner is not None and (bool(linked_protobuf(owner)) or owner.symbols.has_text(b"MessageLite"))

    def _is_message_class(self, name: str) -> bool:
        if name.endswith(MESSAGE_BASES) or _derives_from_message(self._all_modules.debug_type(name, None)):
            return True
        with suppress(Damage):
            vptr = next(filter(None, (each.find_vtable(name) for each in self._all_modules)), None)
            parts = () if vptr is None else self._all_modules.abi.subobjects(0, vptr)
            return len(parts) > 1 and str(parts[1].name).endswith(MESSAGE_BASES)
        return False


def _exported_names(module: Module) -> bytes:
    names = or_damage(getattr, module, "exported_names")
    return b"" if isinstance(names, Damage) else names


def _derives_from_message(type_: DebugType | None) -> bool:
    members = None if type_ is None else type_.members()
    return any(each.is_base and each.type.name.endswith(MESSAGE_BASES) for each in members or ())
