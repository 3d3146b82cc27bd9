"""The type of the messages that have one vtable."""

from __future__ import annotations

from typing import TYPE_CHECKING, Union

from ..base.damage import Corrupt, Damage, Unavailable, Undescribed, or_damage
from ..catalog.dynamic_types import (
    class_and_bases,
    is_named_like_dynamic,
    is_outside_protobuf,
    is_vtable_of,
    message_class,
)
from ..catalog.types import Type
from .protobuf_copies import Copies, Copy, no_known_tables
from .table_types import TableCatalog

if TYPE_CHECKING:
    from ..catalog.registry import Registry
    from ..target.modules import Module

# Every DynamicMessage has the same vtable, which tells only its copy of protobuf.
Found = Union[Type, Copy, Damage]

_FULL_BASE, _LITE_BASE = "protobuf::Message", "protobuf::MessageLite"
_GENERATE = "run `dbgviz generate` with its header"
_NAMELESS = "the message"


class Vtables:
    def __init__(self, copies: Copies, registry: Registry) -> None:
        self._copies, self._modules, self._registry = copies, copies.modules, registry
        self._found: dict[int, Found] = {}

    def type_of(self, vptr: int, declared: Type | None = None) -> Found:
        """A declared type spares the search, and also serves a class that is derived from it."""
        if vptr not in self._found:
            catalog = None if declared is None else declared.catalog
            if declared is not None and isinstance(catalog, TableCatalog) and self._is_of(declared, catalog, vptr):
                self._found[vptr] = _confirmed(catalog, declared)
            else:
                self._found[vptr] = self._learn(vptr)
        return self._found[vptr]

    def _is_of(self, declared: Type, catalog: TableCatalog, vptr: int) -> bool:
        if catalog.vtable_of(declared) == vptr:
            return True
        is_namesake = or_damage(self._modules.abi.class_of_vtable, vptr) == declared.name  # In another module.
        return not is_namesake and or_damage(is_vtable_of, declared, vptr, self._modules) is True

    def _learn(self, vptr: int) -> Found:
        modules, owner = self._modules, self._modules.at(vptr)
        name = or_damage(message_class, modules.abi, vptr, self._registry)
        title, lack = name if isinstance(name, str) else _NAMELESS, owner and self._copies.why_unreadable(owner)
        if lack:
            return Undescribed(title, lack)
        if isinstance(name, Corrupt):
            return name
        bases = or_damage(class_and_bases, modules.abi, vptr)
        if not isinstance(bases, Damage) and not any(each.endswith(_FULL_BASE) for each in bases):
            if any(each.endswith(_LITE_BASE) for each in bases):
                return Undescribed(title, f"it is a lite message, whose names are not in the program; {_GENERATE}")
            return Corrupt(f"a {bases[0]}, which is no message")
        if owner is None:
            return Undescribed(title, f"the module that has its tables was not found; {_GENERATE}")
        homes = [owner, *modules.origins_of_vtable(owner, vptr, lambda _: False)]
        found = or_damage(self._in_tables, title, vptr, homes, bases)
        if isinstance(found, Unavailable) and not isinstance(found, Undescribed):
            self._copies.forget_failures()
            found = or_damage(self._in_tables, title, vptr, homes, bases)
        if isinstance(found, Undescribed) or not isinstance(found, Damage):
            return found
        return Undescribed(
            title, found.reason if isinstance(found, Unavailable) else f"its tables are damaged: {found}"
        )

    def _in_tables(self, title: str, vptr: int, homes: list[Module], bases: list[str] | Damage) -> Found:
        used = next(filter(None, map(self._copies.used_by, homes)), None)
        is_dynamic = is_named_like_dynamic(title) and not is_outside_protobuf(bases)
        # A plug-in may take protobuf from its host, without naming a library.
        for copy in [used] if used is not None else self._copies.all():
            if copy.types is None:
                raise Unavailable(copy.account)
            found = None if is_dynamic else copy.types.of_vtable(vptr, homes)
            if found is not None:
                return _confirmed(copy.types, found)
            if copy.home in homes and (is_dynamic or title == _NAMELESS):
                return copy
        lack = next(filter(None, map(self._copies.why_unreadable, homes)), "")
        if not isinstance(bases, Damage) and not lack:
            lack = no_known_tables(homes[-1]) if used is None else f"no table describes it; {_GENERATE}"
        raise Unavailable(lack or f"the program has no table for it, as for a lite message; {_GENERATE}")


def _confirmed(catalog: TableCatalog, type_: Type) -> Type | Damage:
    failure = or_damage(catalog.confirm, type_)
    if isinstance(failure, Unavailable):
        return Undescribed(type_.name, failure.reason)
    if isinstance(failure, Damage):
        return Undescribed(type_.name, f"its default instance does not read as empty: {failure}; {_GENERATE}")
    return type_
