"""Finds the real class of a message or another polymorphic object."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Iterator

from ..base.damage import BrokenInvariant, Corrupt, Damage, Mismatch, NotGenerated, Unavailable, Undescribed, or_damage
from .generated_file import last_identifier

if TYPE_CHECKING:
    from ..target.abi import Abi, ClassName
    from ..target.modules import Modules
    from .registry import Registry
    from .types import Type

_MESSAGE_BASES = ("protobuf::Message", "protobuf::MessageLite", "protobuf::internal::ZeroFieldsBase")


def is_named_like_base(name: str) -> bool:
    """Like one of protobuf's bases of messages, whose outer namespace may have been renamed."""
    return name.endswith(_MESSAGE_BASES)


def is_named_like_dynamic(name: str) -> bool:
    return name.endswith("protobuf::DynamicMessage")


def class_and_bases(abi: Abi, vptr: int) -> list[str]:
    """By RTTI, with the class itself first. Raises Damage."""
    return [str(part.name) for part in abi.subobjects(0, vptr)]


def is_outside_protobuf(names: list[str] | Damage) -> bool:
    """Whether `class_and_bases` shows that a message is in another namespace than the root of its bases.

    A name alone cannot tell `peer::protobuf::Message` from the base class of a protobuf whose namespace was renamed.
    """
    if isinstance(names, Damage):
        return False
    roots = [name for name in names if name.endswith("protobuf::MessageLite")]
    return bool(roots) and not names[0].startswith(roots[-1][: -len("MessageLite")])


def message_class(abi: Abi, vptr: int, registry: Registry) -> str:
    """Raises Unavailable for a vtable without a name, and Corrupt for what cannot be a living message's."""
    name = abi.class_of_vtable(vptr)
    if name is None:
        raise _no_vtable(vptr)
    may_be_base = is_named_like_base(name) and not any(each.message for each in registry.find_all(name))
    if may_be_base and not is_outside_protobuf(or_damage(class_and_bases, abi, vptr)):
        raise Corrupt(f"a bare {name}, not yet constructed or already destroyed")
    return name


def _no_vtable(vptr: int) -> Corrupt:
    return Corrupt(f"{vptr:#x} is not a message's vtable, as in one not yet constructed or already destroyed")


def any_message(registry: Registry) -> Type | None:
    """A base of every message, from which `dynamic_message_type` finds the rest."""
    reader = registry.program_types()
    if reader is not None:
        return reader.any_message
    return next(
        filter(None, (each.catalog.message_base("MessageLite") for each in registry.files if each.enabled)), None
    )


def dynamic_message_type(base: Type, address: int) -> Type:
    vptr, registry = base.memory.pointer(address), base.catalog.registry
    name = or_damage(message_class, base.catalog.abi, vptr, registry)
    found = None if isinstance(name, Damage) else registry.find_generated(name)
    if found is not None:
        return found
    verifier, reader = registry.verifier(), registry.program_types()
    if isinstance(name, Damage) and verifier is not None:  # A healthy vtable of another ABI makes no sense either.
        verifier.require_platform(base, vptr)
    if reader is not None:
        return reader.message_at(address)
    if isinstance(name, Unavailable):
        raise Unavailable("the message's class is unknown, with neither a vtable symbol nor RTTI")
    if isinstance(name, Damage):
        raise name
    if is_named_like_dynamic(name):
        raise NotGenerated("a DynamicMessage has no generated layout; load the universal files too")
    raise NotGenerated(f"{name} was not generated; pass its header to dbgviz generate")


def is_vtable_of(type_: Type, vptr: int, modules: Modules) -> bool:
    """True if the program names it as that of the message's class or a derived one, and False if it does not say.

    Raises Damage if it is something else.
    """
    owner, memory, abi = modules.at(vptr), modules.memory, modules.abi
    with suppress(Damage):
        if abi.class_of_vtable(vptr) == type_.name:
            return True
    with suppress(Damage):
        if any(_normalised(part.name, type_) == type_.name for part in abi.subobjects(0, vptr)):
            return True
    # Without modules, the program may have another ABI. A core may lack the file that has the names.
    if not (memory.can_read(vptr) if modules.executable is None else owner is not None):
        raise _no_vtable(vptr)
    try:
        if (owner is None or not owner.has_constants()) and abi.class_of_vtable(vptr) is None:
            return False
        name = message_class(abi, vptr, type_.catalog.registry)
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
    abi = static.catalog.abi
    try:
        parts = abi.subobjects(address, size=static.size)
    except Unavailable:
        return
    except Damage:
        raise BrokenInvariant(f"no vtable where a {static.name} has one") from None
    wanted = last_identifier(static.name)
    places = [part for part in parts if part.address == address and abi.mentions(part.name, wanted)]
    if not places:
        raise BrokenInvariant(f"RTTI names {parts[0].name}, which is no {static.name}")
    for part in sorted((each for place in places for each in place.within), key=lambda each: len(each.within)):
        name, find = part.name.full or "", static.catalog.find_type
        derived = find(_normalised(part.name, static)) or (find(name) if "<" in name else None)
        if derived is not None and derived.kind == "record" and derived.view is not None:
            yield derived, part.address


def _normalised(name: ClassName, like: Type) -> str:
    from ..base.type_names import normalise

    return normalise(name.full or "", like.catalog.index.inline_namespaces)


def dynamic_class_name(static: Type, address: int) -> str:
    """Without its namespace."""
    if not static.is_polymorphic:
        return last_identifier(static.name)
    name = static.catalog.abi.class_of_object(address)
    return (name.parts or [name.mangled])[-1]


def is_mismatched(type_: Type, address: int | None) -> bool:
    """Whether a variable must be left to the debugger, since nothing that is loaded describes its class.

    The user is told of each cause once.
    """
    try:
        is_base = type_.is_message_base and address is not None
        (dynamic_message_type(type_, address or 0) if is_base else type_).fitting(address)
    except Undescribed as refusal:
        verifier = type_.catalog.registry.verifier()
        if verifier is not None:
            verifier.warn_once(type_.catalog.registry, refusal.cause, f"warning: {refusal.reason}.")
        return True
    except Damage as damage:
        is_placeholder = type_.is_message_base and not is_named_like_base(type_.name)
        return is_placeholder or isinstance(damage, Mismatch)
    return False
