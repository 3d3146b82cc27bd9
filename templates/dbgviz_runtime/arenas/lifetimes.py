"""During which steps of the execution order a tensor needs its place."""

from __future__ import annotations

import heapq
from itertools import accumulate
from typing import Iterator, Mapping

from ..base import limits
from ..base.damage import Damage
from ..catalog.role_keys import LifetimeRole, MemoryRole
from ..roles.objects import Item, Object, with_role
from .owner import Allocation

_KEYS = (LifetimeRole.TENSOR, LifetimeRole.FIRST, LifetimeRole.LAST)


class Lifetimes:
    """Any damage discards them all, as a step's total would be wrong without one of them."""

    def __init__(self, source: Object) -> None:
        self.order = source.items(MemoryRole.ORDER)
        self.steps: dict[Item, range] = {}
        self.damage: Damage | None = None
        try:
            self.steps = dict(self._read(source))
        except Damage as damage:
            self.damage = damage

    def text_of(self, number: Item) -> str:
        steps = self.steps.get(number)
        if not steps:
            return ""
        return f"{steps[0]}-{steps[-1]}" if len(steps) > 1 else str(steps[0])

    def _read(self, source: Object) -> Iterator[tuple[Item, range]]:
        for step in self.order:
            if isinstance(step, Damage):
                raise step
        for item in filter(None, source.items(MemoryRole.LIFETIMES)):
            lifetime = with_role(item, LifetimeRole.ROLE)
            if isinstance(lifetime, Damage):
                raise lifetime
            tensor, first, last = (lifetime.number(key) or 0 for key in _KEYS)
            steps = range(first, min(last + 1, len(self.order)))
            if tensor >= 0 and first >= 0 and steps:
                yield tensor, steps


def busiest_steps(tensors: list[Allocation], steps: Mapping[Item, range]) -> list[tuple[int, list[Allocation]]]:
    """The steps with the most live bytes and their tensors. Of a run of steps with the same tensors, the first."""
    living = [(tensor, steps[tensor.number]) for tensor in tensors if tensor.number in steps]
    changes: dict[int, int] = {}
    for tensor, life in living:
        changes[life.start] = changes.get(life.start, 0) + tensor.size
        changes[life.stop] = changes.get(life.stop, 0) - tensor.size
    points = sorted(changes)
    used = dict(zip(points, accumulate(changes[point] for point in points)))
    busiest = heapq.nlargest(limits.BUSY_STEPS, filter(used.get, points), key=used.__getitem__)
    return [(step, [tensor for tensor, life in living if step in life]) for step in busiest]
