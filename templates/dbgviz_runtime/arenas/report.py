"""The text of `viz memory`."""

from __future__ import annotations

from typing import Iterator

from ..base.damage import Damage
from ..base.formatting import quoted_name
from ..base.report_text import collapsed, indented, table_lines
from ..catalog.role_keys import MemoryRole
from ..roles.objects import Item
from .arena import Arena
from .lifetimes import Lifetimes, busiest_steps
from .owner import Allocation, Owner
from .totals import total_lines

_HEADINGS = ["id", "name", "type", "allocation", "bytes", "shape", "offsets"]


def report_lines(top: Owner) -> Iterator[str]:
    yield from _owner(top)
    yield from total_lines(top)


def _owner(owner: Owner) -> Iterator[str]:
    yield owner.title
    yield from indented(_contents(owner))


def _contents(owner: Owner) -> Iterator[str]:
    for heading, key in (("inputs", MemoryRole.INPUTS), ("outputs", MemoryRole.OUTPUTS)):
        if owner.source.has(key):
            yield f"{heading}: {_listed(owner, owner.source.items(key))}"
    occupants = owner.arenas()
    arenas = {pool: Arena(tensors) for pool, tensors in occupants.items() if tensors}
    lifetimes = Lifetimes(owner.source)
    if owner.tensors:
        rows = [_row(number, tensor, arenas, lifetimes) for number, tensor in owner.tensors.items()]
        yield from table_lines([[*_HEADINGS, "steps" * bool(lifetimes.steps)], *rows], right_aligned=(0, 4))
    if lifetimes.damage is not None:
        yield f"steps: {lifetimes.damage}"
    for pool in occupants:
        yield from _arena(pool, arenas[pool], lifetimes) if pool in arenas else [f"arena {pool}: nothing is allocated"]
    dynamic = owner.dynamic()
    if dynamic:
        yield f"dynamic: {_listed(owner, [tensor.number for tensor in dynamic])}"
        yield f"  {_largest(dynamic)}"
    for part in owner.parts:
        yield from _owner(part) if isinstance(part, Owner) else [str(part)]


def _listed(owner: Owner, numbers: list[Item]) -> str:
    # A negative number stands for an omitted tensor.
    tensors = [owner.tensors.get(number) for number in numbers if not (isinstance(number, int) and number < 0)]
    sizes = [tensor.size for tensor in tensors if isinstance(tensor, Allocation)]
    unknown = len(tensors) - len(sizes)
    return f"{collapsed(numbers)}, {sum(sizes)} bytes{f' and {unknown} of unknown size' * (unknown > 0)}"


def _row(number: Item, tensor: Allocation | Damage, arenas: dict[str, Arena], lifetimes: Lifetimes) -> list[str]:
    if isinstance(tensor, Damage):
        return [str(number), str(tensor)]
    is_placed = tensor.in_arena and tensor.address and tensor.size
    offsets = arenas[tensor.pool].span_of(tensor) if is_placed else "-"
    texts = [tensor.name and quoted_name(tensor.name), tensor.type, tensor.pool]
    steps = lifetimes.text_of(number) if is_placed else ""
    return [str(number), *(text or "-" for text in texts), str(tensor.size), tensor.shape, offsets, steps]


def _largest(tensors: list[Allocation]) -> str:
    largest = max(tensors, key=lambda tensor: tensor.size)
    return f"largest: #{largest.number}, {largest.size} bytes"


def _arena(pool: str, arena: Arena, lifetimes: Lifetimes) -> Iterator[str]:
    size = arena.end - arena.start
    yield f"arena {pool}: [{arena.start:#x}, {arena.end:#x}), {size} bytes"
    yield f"  {_largest(arena.tensors)}"
    chain = arena.chain()
    covered = sum(tensor.size for tensor in chain)
    yield f"  chain: {' -> '.join(f'#{tensor.number}' for tensor in chain)}, covering {covered} bytes"
    for step, live in busiest_steps(arena.tensors, lifetimes.steps):
        used = sum(tensor.size for tensor in live)
        yield (
            f"  busy step {step}, operation [{lifetimes.order[step]}]: {used} bytes, {100 * used / size:.2f}%,"
            f" in {collapsed(tensor.number for tensor in live)}"
        )
    yield from indented(arena.map_lines())
