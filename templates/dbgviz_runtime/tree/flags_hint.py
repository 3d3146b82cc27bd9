"""A member that fails its checks may be healthy, and only have been moved by a compiler flag."""

from __future__ import annotations

from contextlib import contextmanager
from typing import Iterable, Iterator

from ..base.damage import BrokenInvariant, Damage, FailedCheck
from ..catalog.types import Type
from .nodes import Node


def owners(node: Node | None) -> Iterator[Type]:
    """The types of a node and of those around it."""
    return (each.type for each in ([] if node is None else [node, *node.ancestors()]) if each.type is not None)


def with_flags_hint(damage: Damage, types: Iterable[Type]) -> Damage:
    """`types` hold what is damaged, nearest first. A message's layout has checks of its own."""
    if isinstance(damage, FailedCheck):
        for type_ in types:
            if type_.message is not None:
                break
            if type_.view is not None and type_.view.depends_on_flags:
                return BrokenInvariant(damage.failed_check)
    return damage


@contextmanager
def hinting_at_flags(owner: Node) -> Iterator[None]:
    """For members that are read through a role, and so never opened as children."""
    try:
        yield
    except FailedCheck as damage:
        raise with_flags_hint(damage, owners(owner)) from None
