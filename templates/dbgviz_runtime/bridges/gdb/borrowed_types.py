"""Messages that borrow another class's type.

GDB calls an xmethod only on a class, and plain `-g` often describes none for a child. So an accessor returns the child
under the nearest type that GDB has, a base of its parent or the parent's own. That type is the lender, and the
real one is kept here. A child that is not set needs a readable address too: it gets an odd one inside its parent,
where no message can be.
"""

from __future__ import annotations

from contextlib import suppress

from ...base import limits
from ...base.damage import Damage
from ...catalog.types import Type

# By the lender's name, since GDB looks a method up before it knows the object.
borrowers: dict[str, list[Type]] = {}
_placed: dict[tuple[str, int], tuple[Type, int]] = {}


def _vtable(type_: Type, address: int) -> int:
    return type_.memory.pointer(address)


def announce(lender: str, type_: Type) -> None:
    borrowers[lender] = [type_, *(other for other in borrowers.get(lender, ()) if other is not type_)]


def place(lender: str, type_: Type, address: int) -> None:
    announce(lender, type_)
    if len(_placed) >= limits.PROXIES:
        del _placed[next(iter(_placed))]
    _placed[lender, address] = type_, _vtable(type_, address)


def address_for_unset(lender: str, type_: Type, parent: int) -> int:
    """One that no other type has taken, as the user may have kept an earlier result."""
    address = parent | 1
    while _placed.get((lender, address), (type_, 0))[0] is not type_:
        address += 2
    return address


def is_unset(declared: Type, address: int) -> bool:
    return address % 2 == 1 and (declared.name, address) in _placed


def real_type(declared: Type, address: int) -> Type:
    """What lies at an address that GDB takes for `declared`. The vtable tells if the memory has been reused since."""
    type_, vtable = _placed.get((declared.name, address), (None, 0))
    with suppress(Damage):
        if type_ is not None and _vtable(type_, address) == vtable:
            return type_
    return declared
