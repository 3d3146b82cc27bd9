"""Finds the real class of a message or another polymorphic object."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Iterator

from ..base.damage import BrokenInvariant, Corrupt, Damage, Mismatch, NotGenerated, Unavailable
from ..base.type_names import normalise
from ..target.itanium import class_name, class_of_vtable, demangled_class, mentions, subobjects

if TYPE_CHECKING:
    from ..target.memory import Memory
    from ..target.modules import Modules
    from .registry import Registry
    from .types import Type

_BASES = ("protobuf::Message", "protobuf::MessageLite", "protobuf::internal::ZeroFieldsBase")


def message_class(memory: Memory, vptr: int, registry: Registry) -> str:
    """Raises Unavailable for a vtable without a name, and Corrupt for what cannot be a living message's."""
    name = class_of_vtable(memory, vptr)
    if name is None:
        raise _no_vtable(vptr)
    if name.endswith(_BASES) and not any(each.message for each in registry.find_all(name)):
        raise Corrupt(f"a bare {name}, not yet constructed or already destroyed")
    return name


def _no_vtable(vptr: int) -> Corrupt:
    return Corrupt(f"{vptr:#x} is not a message's vtable, as in one not yet constructed or already destroyed")


def dynamic_message_type(base: Type, address: int) -> Type:
    try:
        name = message_class(base.memory, base.memory.pointer(address), base.catalog.registry)
    except Unavailable:
        raise Unavailable("the message's class is unknown, with neither a vtable symbol nor RTTI") from None
    found = base.catalog.registry.find(name)
    if found is None and name.endswith("protobuf::DynamicMessage"):
        raise NotGenerated("a DynamicMessage has no generated layout")
    if found is None:
        raise NotGenerated(f"{name} was not generated; pass its header to dbgviz generate")
    return found


def is_vtable_of(type_: Type, vptr: int, modules: Modules) -> bool:
    """True if the program names it as that of the message's class or a derived one, and False if it does not say.

    Raises Damage if it is something else.
    """
    owner, memory = modules.at(vptr), modules.memory
    with suppress(Damage):
        if class_of_vtable(memory, vptr) == type_.name:
            return True
    with suppress(Damage):
        names = [demangled_class(part.mangled) or "" for part in subobjects(memory, 0, vptr)]
        if type_.name in [normalise(name, type_.catalog.index.inline_namespaces) for name in names]:
            return True
    # Without modules, the program may have another ABI. A core may lack the file that has the names.
    if not (memory.can_read(vptr) if modules.executable is None else owner is not None):
        raise _no_vtable(vptr)
    try:
        if (owner is None or not owner.has_constants()) and class_of_vtable(memory, vptr) is None:
            return False
        name = message_class(memory, vptr, type_.catalog.registry)
    except Unavailable:
        return False
    raise Corrupt(f"a {name}, where a {type_.name} should be; or the loaded files are for another schema")


def dynamic_object(static: Type, address: int, owner: int) -> tuple[Type, int]:
    """The most derived class of a polymorphic object that was generated, if it says at least as much.

    An object reached from inside the whole, at `owner`, stays a part: that is how a class shows its bases.
    """
    is_described = static.view is not None and static.view.is_described
    for derived, start in derived_objects(static, address):
        if start <= owner < start + derived.size:
            break
        if not is_described or (derived.view is not None and derived.view.is_described):
            return derived, start
    return static, address


def derived_objects(static: Type, address: int) -> Iterator[tuple[Type, int]]:
    """The generated classes that a polymorphic object is a base of, and where each lies. The most derived is first."""
    try:
        parts = subobjects(static.memory, address)
    except Unavailable:
        return
    except Damage:
        raise BrokenInvariant(f"no vtable where a {static.name} has one") from None
    wanted = _identifier(static)
    places = [part for part in parts if part.address == address and mentions(part.mangled, wanted)]
    if not places:
        raise BrokenInvariant(f"RTTI names {parts[0].display_name}, which is no {static.name}")
    for part in sorted((each for place in places for each in place.within), key=lambda each: len(each.within)):
        name = demangled_class(part.mangled) or ""
        derived = static.catalog.find_type(normalise(name, static.catalog.index.inline_namespaces))
        if derived is not None and derived.kind == "record" and derived.view is not None:
            yield derived, part.address


def dynamic_class_name(static: Type, address: int) -> str:
    return class_name(static.memory, address) if static.is_polymorphic else _identifier(static)


def _identifier(type_: Type) -> str:
    return type_.name.partition("<")[0].rpartition("::")[2]


def is_mismatched(type_: Type, address: int | None) -> bool:
    """Whether a variable must be left to the debugger, since its class is not the one that was generated."""
    try:
        is_base = type_.is_message_base and address is not None
        (dynamic_message_type(type_, address or 0) if is_base else type_).fitting(address)
    except Damage as damage:
        return isinstance(damage, Mismatch)
    return False
