"""The type that a debugger names. Only a module that links to protobuf, or has the class's vtable, is searched."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from ..base.damage import Damage
from ..catalog.dynamic_types import class_and_bases, is_named_like_base
from ..catalog.types import Type
from ..verification.releases import linked_protobuf

if TYPE_CHECKING:
    from ..target.modules import Module
    from .by_vtable import Vtables
    from .protobuf_copies import Copies


def class_named(name: str, copies: Copies, vtables: Vtables) -> Type | None:
    """A message, or one of protobuf's containers or descriptors. Raises Damage."""
    template, arguments, _ = name.partition("<")
    namespace = template.rpartition("::")[0]
    if arguments and not namespace.endswith("protobuf"):
        return None
    is_own = bool(arguments) or (namespace.endswith("protobuf") and name.endswith("Descriptor"))
    found = _among(name, [each for each in copies.modules if linked_protobuf(each)], copies)
    for module in copies.modules if found is None else ():
        vptr = module.find_vtable(f"{namespace}::MessageLite" if is_own else name)
        if vptr is not None and (is_own or _may_be_message(module, vptr)):
            # Its vtable also finds a message whose namespace is not its package.
            learned = _among(name, [module], copies) or (None if is_own else vtables.type_of(vptr))
            return learned if isinstance(learned, Type) else None
    return found


def is_message_class(name: str, copies: Copies) -> bool:
    """By its bases, in debug info or in RTTI. An incomplete class may be one of a library that was not found."""
    modules = copies.modules
    declared = modules.debug_type(name, None)
    members = None if declared is None else declared.members()
    if members is not None:
        return any(each.is_base and is_named_like_base(each.type.name) for each in members)
    with suppress(Damage):
        vptr = next(filter(None, (each.find_vtable(name) for each in modules)), None)
        names = [] if vptr is None else class_and_bases(modules.abi, vptr)
        if names:
            return any(map(is_named_like_base, names[1:2]))
    is_incomplete = (declared is None or declared.kind == "record") and all(map(str.isidentifier, name.split("::")))
    return is_incomplete and bool(modules.without_files())


def _among(name: str, modules: list[Module], copies: Copies) -> Type | None:
    for copy in dict.fromkeys(filter(None, map(copies.used_by, modules))):
        users = [each for each in modules if copies.used_by(each) is copy]
        found = None if copy.types is None else copy.types.class_named(name, users)
        if found is not None:
            return found
    return None


def _may_be_message(module: Module, vptr: int) -> bool:
    try:
        return any(map(is_named_like_base, class_and_bases(module.abi, vptr)))
    except Damage:  # Without RTTI, it may be one if the module has any sign of protobuf.
        return bool(linked_protobuf(module)) or module.symbols.has_text(b"MessageLite")
