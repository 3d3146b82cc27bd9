"""The top-level messages that a thread's registers and stack hold or point to."""

from __future__ import annotations

from bisect import bisect, bisect_left
from typing import Iterator, NamedTuple

from ..base.damage import Damage, or_damage
from .candidates import Census
from .stacks import Stack


class Holding(NamedTuple):
    message: int  # Its index in the census.
    frames: list[int]  # Those whose part of the stack has it, or a pointer into it. The registers count as frame 0.
    is_on_stack: bool


def holdings_of(census: Census, stack: Stack) -> list[Holding]:
    frames = sorted((frame.sp, number) for number, frame in enumerate(stack.thread.frames))
    found: dict[int, set[int]] = {}
    for place, index in _sightings(census, stack):
        frame = bisect(frames, (place, len(frames))) - 1
        found.setdefault(census.top_of(index), set()).add(frames[frame][1] if frame >= 0 else 0)
    holdings = (
        Holding(index, sorted(numbers), any(census.addresses[index] in each for each in stack.live))
        for index, numbers in found.items()
    )
    return sorted(holdings, key=lambda each: census.rank(each.message))


def _sightings(census: Census, stack: Stack) -> Iterator[tuple[int, int]]:
    """The place on the stack, or 0 for a register, and the message."""
    memory, addresses, mask = census.classes.modules.memory, census.addresses, census.address_mask
    if not addresses:
        return
    low, high = addresses[0], addresses[-1] + census.size_of_object(len(addresses) - 1)
    words = [(0, value & mask) for value in stack.thread.registers.values()]
    for part in stack.live:
        inside = range(bisect_left(addresses, part.start), bisect_left(addresses, part.stop))
        yield from ((addresses[index], index) for index in inside)
        content = or_damage(memory.words, part.start, len(part))
        places = part[:: memory.pointer_size]
        if not isinstance(content, Damage):
            words += (each for each in zip(places, map(mask.__and__, content)) if low <= each[1] < high)
    for place, value in words:
        index = bisect(addresses, value) - 1
        if index >= 0 and value < addresses[index] + census.size_of_object(index):
            yield place, index
