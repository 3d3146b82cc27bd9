"""Finds the tensors under a node, without opening what cannot hold one."""

from __future__ import annotations

from functools import lru_cache
from typing import Callable, Iterable, Iterator

from ..base import limits
from ..base.damage import CutShort, Cycle, Damage, GarbageList, or_damage
from ..base.nesting import Nested, flattened
from ..catalog.elements import element_addresses
from ..catalog.messages import Field
from ..catalog.role_keys import TensorRole
from ..catalog.types import Type
from ..roles.item_reader import ItemReaders
from ..tree.child_sections import Damaged
from ..tree.nodes import Node, Notice, searched_children
from ..tree.records import Record

_STEPS_PER_REPORT = 1024
_LOOK_AHEAD = 8  # Messages deep. Beyond it they are opened, which is what detects a cycle.


class TensorSearch:
    def __init__(self, advance: Callable[[int], None]) -> None:
        self._advance = advance
        self._steps = 0
        self._visited: set[tuple[Type, int]] = set()
        self._can_hold = lru_cache(None)(_can_hold)
        self._holds_more = lru_cache(None)(self._find_more)
        self._leads = lru_cache(None)(self._find_leads)

    def under(self, node: Node, path: str) -> Iterator[tuple[str, Record | Notice]]:
        """Each tensor once, with its path, and a Notice wherever one may have been missed."""
        try:
            yield from flattened(self._walk(node, path))
        except _StepsSpent:
            yield path, Notice(CutShort(f"the search stopped after {limits.settings.steps} values", "steps"))

    def _walk(self, node: Node, path: str, field: Field | None = None) -> Nested:
        self._count_step()
        node = node.pointee()
        if isinstance(node, Notice) and not isinstance(node.damage, Cycle):
            yield path, node
        if not isinstance(node, Record) or (node.type, node.address) in self._visited:
            return
        if not _is_tensor(node.type) and not self._holds_more(node.type):
            return
        self._visited.add((node.type, node.address))
        leads = self._leads(node.type)
        if _is_tensor(node.type):
            yield path, node
            yield self._walk_members(node, path)
        elif leads is not None:
            for lead in leads:
                child = node.child_named(lead.name)
                if child is not None:
                    yield self._walk(child, path + child.step(), lead)
        elif not node.child_count():
            yield from ((path, each.notice) for each in node.sections if isinstance(each, Damaged))
        else:
            try:
                for child in searched_children(node, self._promising_children(node, field)):
                    yield self._walk(child, path + child.step())
            except GarbageList as garbage:
                yield path, Notice(garbage)

    def _walk_members(self, tensor: Record, path: str) -> Nested:
        """A tensor may hold others, such as its gradient. Its own damage has been told with it."""
        if self._holds_more(tensor.type):
            buffer = _place_of_buffer(tensor)
            for child in map(tensor.child, range(tensor.child_count())):
                if not isinstance(child, Notice) and (child.pointee().type, child.pointee().address) != buffer:
                    yield self._walk(child, path + child.step())

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > limits.settings.steps:
            raise _StepsSpent
        if self._steps % _STEPS_PER_REPORT == 0:
            self._advance(_STEPS_PER_REPORT)

    def _find_more(self, type_: Type) -> bool:
        """Whether a tensor may be found under an object whose real class this is."""
        return any(map(self._can_hold, _inner_types(type_)))

    def _find_leads(self, type_: Type) -> list[Field] | None:
        """The fields through which a message can hold a tensor. None if its fields are not all that it shows."""
        if type_.message is None or any(map(self._can_hold, _beyond_fields(type_))):
            return None
        return [field for field in type_.message.fields if field.of is not None and self._can_hold(field.of)]

    def _promising_children(self, node: Record, field: Field | None) -> Iterable[int]:
        """Few of a graph's operations hold a tensor, and looking costs far less than opening each."""
        if field is not None and field.of is not None and field.label == "repeated":
            try:
                addresses = element_addresses(node.type, node.address)
                return [index for index, address in enumerate(addresses) if self._may_hold(field.of, address, 0)]
            except Damage:
                pass  # Opening the children puts the damage in its place.
        return range(node.child_count())

    def _may_hold(self, type_: Type, this: int, depth: int) -> bool:
        self._count_step()
        leads = self._leads(type_)
        if leads is None or depth > _LOOK_AHEAD or _is_tensor(type_):
            return True
        type_.require_match(this)
        for field in leads:
            if not field.is_set(this):
                continue
            if field.label != "repeated" or field.of is None:
                return True
            for address in element_addresses(field.storage, this + field.offset):
                if self._may_hold(field.of, address, depth + 1):
                    return True
        return False


class _StepsSpent(Exception):  # noqa: N818 - not Damage, so that it ends the whole search
    pass


def _is_tensor(type_: Type) -> bool:
    return type_.view is not None and type_.view.has_tensor_values


def _place_of_buffer(tensor: Record) -> tuple[Type, int] | None:
    """Of another tensor that supplies this one's data, and would count the same elements again."""
    buffer = or_damage(ItemReaders().object_of(tensor).other, TensorRole.DATA, TensorRole.ROLE)
    return None if buffer is None or isinstance(buffer, Damage) else (buffer.type, buffer.address)


def _can_hold(start: Type) -> bool:
    """Whether a tensor may be found in what is declared with this type. A base may stand for any derived class."""
    pending, seen = [start], {start}
    while pending:
        type_ = pending.pop()
        if _is_tensor(type_) or type_.is_message_base or type_.is_polymorphic:
            return True
        inner = _inner_types(type_)
        pending += inner - seen
        seen |= inner
    return False


def _inner_types(type_: Type) -> set[Type]:
    fields = type_.message.fields if type_.message is not None else []
    return {*_beyond_fields(type_), *(field.of for field in fields if field.of is not None)}


def _beyond_fields(type_: Type) -> list[Type]:
    """The types of a record's children that are not a message's own fields, and of what a pointer or array holds."""
    found = [] if type_.view is None else type_.view.child_types()
    if type_.message is not None and type_.message.extensions is not None:
        found += [each.of for each in type_.catalog.extensions_of(type_.message.name).values() if each.of is not None]
    return found if type_.target is None else [*found, type_.target]
