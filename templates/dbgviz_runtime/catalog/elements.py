"""The elements of a container, read through its view. Damage is raised."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Sequence

from ..base.damage import Unavailable
from .child_groups import Array, Elements, Inline
from .wrappers import check_hops, innermost

if TYPE_CHECKING:
    from ..target.memory import Numbers
    from .types import Type


def element_groups(type_: Type, address: int, depth: int = 0) -> list[tuple[Elements, int]]:
    """A container's groups of elements, each with the `this` to pass to its methods."""
    check_hops(depth)
    type_, address = innermost(type_, address)
    if type_.view is None:
        raise Unavailable(type_.why_opaque or f"{type_.name} has no view as a container")
    found: list[tuple[Elements, int]] = []
    for group in type_.view.groups:
        if isinstance(group, Elements):
            if group.applies(address):
                found.append((group, address))
        elif isinstance(group, Inline) and group.value.in_memory and group.applies(address):
            found += element_groups(group.value.type, group.value.code(address), depth + 1)
    return found


def element_count(type_: Type, address: int) -> int:
    return sum([group.count(this) for group, this in element_groups(type_, address)])


def element_addresses(type_: Type, address: int) -> Sequence[int]:
    return _joined([group.addresses(this) for group, this in element_groups(type_, address)])


def scalars(type_: Type, address: int) -> Sequence[Any]:
    return _joined([group.scalars(this) for group, this in element_groups(type_, address)])


def _joined(runs: list[Sequence[Any]]) -> Sequence[Any]:
    return runs[0] if len(runs) == 1 else [element for run in runs for element in run]


def sole_array(type_: Type) -> Array | None:
    """The one run of elements that every object of a type has, if its view is that simple."""
    view = type_.view
    if view is None or view.value or len(view.groups) != 1:
        return None
    [group] = view.groups
    return group if isinstance(group, Array) and group.when is None else None


def whole_array(type_: Type, address: int, leaves_long: bool = False) -> Sequence[Any] | Numbers | None:
    """The numbers of a `sole_array`, or else its elements' addresses. None if it is empty."""
    array = sole_array(type_)
    assert array is not None
    assert type_.view is not None
    if not array.unchecked_count(address):
        return None
    type_.view.validate(address)
    unread = array.long_run(address) if leaves_long else None
    return unread or (array.scalars(address) if array.element.type.is_scalar else array.addresses(address))
