"""The census itself. Each candidate is an index into arrays, as there may be millions."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from typing import TYPE_CHECKING, Callable, ContextManager, Iterator

from ..base.damage import Corrupt, Damage, Unavailable, or_damage
from ..catalog.dynamic_types import any_message
from ..target.writable_memory import WritableMemory, writable_memory
from ..verification.platforms import address_mask
from ..verification.verifier import Verifier
from .classes import Kind, MessageClasses
from .default_instances import DefaultInstances
from .footprints import Footprints
from .scan import Scan
from .stacks import stacks_of

if TYPE_CHECKING:
    from ..catalog.registry import Registry

    Progress = Callable[[str, int], ContextManager[Callable[[int], None]]]

_NOBODY = -1
_STEP = 256


class Tally:
    def __init__(self, kind: Kind) -> None:
        self.title, self.why_unread = kind.title, kind.why_unread
        self.count = self.failed = 0
        self.bytes = 0  # What lies inside another message of this type is not counted again.


class Census:
    """Raises Damage if the program cannot be searched. `addresses` are in order."""

    def __init__(self, registry: Registry, progress: Progress, needs_frames: bool) -> None:
        base, verifier = any_message(registry), registry.verifier()
        if base is None or not isinstance(verifier, Verifier):
            raise Unavailable("no loaded file has a message; load the universal files")
        self.classes = MessageClasses(base, verifier)
        program = self.classes.modules.program
        self.address_mask = address_mask(program)
        self.addresses, self._kind_numbers = array("Q"), array("I")
        self.kinds: list[Kind] = []
        with writable_memory(program) as memory:
            if self.classes.modules.executable is None:
                raise Unavailable("the program's modules cannot be read; it must be an ELF or a Windows program")
            self.stacks = stacks_of(program, memory, needs_frames)
            self._defaults = DefaultInstances(self.classes)
            self._find(memory, progress)
        self.unread_bytes, self.too_large = memory.unread, memory.too_large
        self.sizes = array("Q", bytes(8 * len(self)))  # With all that each owns.
        self.is_live = bytearray(len(self))
        self._owners = array("i", [_NOBODY]) * len(self)
        self._footprints = Footprints(self._defaults.module_at)
        with progress("Measuring messages", len(self)) as advance:
            self._measure(advance)
        self._inner_first = self._add_up()

    def __len__(self) -> int:
        return len(self.addresses)

    def kind(self, index: int) -> Kind:
        return self.kinds[self._kind_numbers[index]]

    def size_of_object(self, index: int) -> int:
        type_ = self.kind(index).type
        return 1 if type_ is None else type_.size

    def top_of(self, index: int) -> int:
        """The top-level message that it is a part of, which may be itself."""
        while self._has_owner(index):
            index = self._owners[index]
        return index

    def rank(self, index: int) -> tuple[int, int]:
        """The largest comes first, and those that fail their checks last."""
        return -self.sizes[index] if self.is_live[index] else 1, index

    def why_failed(self, index: int) -> str:
        found = or_damage(self._parts_of, index)
        return str(found if isinstance(found, Damage) else Corrupt("a message inside it fails, or holds itself"))

    def tallies(self) -> list[Tally]:
        """One for each type, the largest first."""
        by_title = {(kind.title, kind.why_unread): Tally(kind) for kind in self.kinds}
        tallies = [by_title[kind.title, kind.why_unread] for kind in self.kinds]
        for index, is_live in enumerate(self.is_live):
            tallies[self._kind_numbers[index]].failed += not is_live
        # Each message has the number of the set of types that it lies in, its own among them.
        sets: list[frozenset[Tally]] = [frozenset()]
        numbers: dict[tuple[int, Tally], int] = {}
        within = array("I", bytes(4 * len(self)))
        for index in filter(self.is_live.__getitem__, reversed(self._inner_first)):
            tally = tallies[self._kind_numbers[index]]
            around = within[self._owners[index]] if self._has_owner(index) else 0
            tally.count += 1
            if tally not in sets[around]:
                tally.bytes += self.sizes[index]
                if (around, tally) not in numbers:
                    numbers[around, tally] = len(sets)
                    sets.append(sets[around] | {tally})
                around = numbers[around, tally]
            within[index] = around
        return sorted(by_title.values(), key=lambda each: (-each.bytes, -each.count, each.title))

    def top_level(self) -> Iterator[int]:
        return (index for index, is_live in enumerate(self.is_live) if is_live and not self._has_owner(index))

    def _has_owner(self, index: int) -> bool:
        owner = self._owners[index]
        return owner != _NOBODY and bool(self.is_live[owner])

    def _find(self, memory: WritableMemory, progress: Progress) -> None:
        scan = Scan(self.classes)
        numbers: dict[Kind, int] = {}
        left_behind: dict[int, int] = {}
        for dead in (each for stack in self.stacks for each in stack.dead):
            left_behind[dead.start] = min(dead.stop, left_behind.get(dead.start, dead.stop))
        parts = [(each, range(left_behind.get(each.start, each.start), each.stop)) for each in memory.regions]
        with progress("Searching memory", sum(len(part) for _, part in parts)) as advance:
            for region, part in parts:
                for piece, data in memory.pieces(region, part):
                    for address, vptr in scan.found_in(piece.start, data):
                        if not self._defaults.is_one(address, vptr):
                            self.addresses.append(address)
                            kind = self.classes.kind_at(address, vptr)
                            self._kind_numbers.append(numbers.setdefault(kind, len(numbers)))
                    advance(len(piece))
        self.kinds = list(numbers)

    def _measure(self, advance: Callable[[int], None]) -> None:
        for index in range(len(self)):
            if index % _STEP == _STEP - 1:
                advance(_STEP)
            try:
                self.sizes[index], parts = self._parts_of(index)
            except Damage:
                continue
            self.is_live[index] = True
            for part in parts:
                if self._owners[part] == _NOBODY:  # Arenas let two fields share a message.
                    self._owners[part] = index

    def _parts_of(self, index: int) -> tuple[int, list[int]]:
        kind, addresses = self.kind(index), self.addresses
        if kind.type is None:
            if not kind.why_unread:
                raise Corrupt("it does not lead to its type")
            return 0, []
        size, inner = self._footprints.of(kind.type, addresses[index])
        parts = []
        for pointer, field in inner:
            address = pointer & self.address_mask
            part = bisect_left(addresses, address)
            if part < len(addresses) and addresses[part] == address:
                found, declared = self.kind(part).type, field.of and field.of.message
                if found is not None and declared is not None and self.kind(part).title != declared.name:
                    raise Corrupt(f"{field.name} holds a {self.kind(part).title}")
                parts.append(part)
            elif address not in self._defaults and field.placeholder is None:
                raise Corrupt(f"{field.name} leads to no live message")
        return size, parts

    def _add_up(self) -> array[int]:
        """Gives each message the sizes and the failures of those inside it. One that holds itself is never reached."""
        owners, is_live, sizes = self._owners, self.is_live, self.sizes
        waiting = array("I", bytes(4 * len(self)))
        for owner in owners:
            if owner != _NOBODY:
                waiting[owner] += 1
        order = array("I", (index for index, count in enumerate(waiting) if not count))
        for index in order:  # It grows meanwhile.
            owner = owners[index]
            if owner != _NOBODY:
                sizes[owner] = min(sizes[owner] + sizes[index], 2**63)
                is_live[owner] &= is_live[index]
                waiting[owner] -= 1
                if not waiting[owner]:
                    order.append(owner)
        for index, count in enumerate(waiting):
            is_live[index] &= not count
        return order
