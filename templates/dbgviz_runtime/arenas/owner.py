"""An object with the `memory` role, read as plain values."""

from __future__ import annotations

from typing import Callable, Iterator, NamedTuple

from ..base import limits
from ..base.damage import Corrupt, CutShort, Damage, Unavailable
from ..base.formatting import clipped
from ..catalog.role_keys import AllocationRole, MemoryRole
from ..roles.objects import Item, Object, with_role

_NUMBERS = (AllocationRole.BYTES, AllocationRole.ADDRESS, AllocationRole.ARENA, AllocationRole.DYNAMIC)
_TEXTS = (AllocationRole.NAME, AllocationRole.TYPE, AllocationRole.POOL)


class Allocation(NamedTuple):
    number: Item
    name: str
    type: str
    pool: str
    shape: str
    size: int
    address: int  # Zero until it is allocated.
    in_arena: bool
    is_dynamic: bool

    @property
    def end(self) -> int:
        return self.address + self.size


class Owner:
    """Damage to one tensor or part takes its place, and leaves the others as they are."""

    def __init__(self, source: Object, advance: Callable[[int], None], seen: set[Object], depth: int = 0) -> None:
        seen.add(source)
        self.source = source
        self.title = clipped(source.shown(MemoryRole.NAME) or source.summary())
        self.tensors: dict[Item, Allocation | Damage] = {}
        for number, item in source.numbered(MemoryRole.TENSORS).items():
            advance(1)
            if item is not None:
                self.tensors[number] = read_allocation(number, item)
        self.healthy = [each for each in self.tensors.values() if isinstance(each, Allocation)]
        self.parts: list[Owner | Damage] = []
        for item in source.items(MemoryRole.PARTS):
            part = None if item is None else with_role(item, MemoryRole.ROLE)
            if isinstance(part, Damage):
                self.parts.append(part)
            elif part is not None and part in seen:
                self.parts.append(Unavailable(f"the part at {part.address:#x} is listed already"))
            elif part is not None and depth >= limits.GRAPH_DEPTH:
                self.parts.append(CutShort(f"parts nested more than {limits.GRAPH_DEPTH} deep"))
            elif part is not None:
                self.parts.append(Owner(part, advance, seen, depth + 1))

    def with_parts(self) -> Iterator[Owner]:
        yield self
        for part in self.parts:
            if isinstance(part, Owner):
                yield from part.with_parts()

    def arenas(self) -> dict[str, list[Allocation]]:
        """The tensors that occupy each arena, by its pool."""
        found: dict[str, list[Allocation]] = {}
        for tensor in self.healthy:
            if tensor.in_arena:
                found.setdefault(tensor.pool, []).extend([tensor] if tensor.address and tensor.size else [])
        return found

    def dynamic(self) -> list[Allocation]:
        return [tensor for tensor in self.healthy if tensor.is_dynamic and tensor.address]


def read_allocation(number: Item, item: Item) -> Allocation | Damage:
    source = with_role(item, AllocationRole.ROLE)
    if isinstance(source, Damage):
        return source
    try:
        size, address, in_arena, is_dynamic = [source.number(key) or 0 for key in _NUMBERS]
        if size < 0 or (address + size) >> 8 * source.type.memory.pointer_size or size >> 62:
            raise Corrupt(f"{size} bytes at {address:#x}")
    except Damage as damage:
        return damage
    name, type_, pool = [clipped(source.shown(key)) for key in _TEXTS]
    return Allocation(number, name, type_, pool, _shape(source), size, address, bool(in_arena), bool(is_dynamic))


def _shape(source: Object) -> str:
    dimensions = source.items(AllocationRole.SHAPE)
    if not dimensions and not source.applies(AllocationRole.SHAPE):
        return "-"
    if len(dimensions) > limits.RANK:
        return str(Corrupt(f"rank {len(dimensions)}"))
    return "-" if None in dimensions else f"[{','.join(map(str, dimensions))}]"
