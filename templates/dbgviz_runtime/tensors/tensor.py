"""A tensor, or a slice of one, read in logical order."""

from __future__ import annotations

from copy import copy
from itertools import chain
from math import prod
from typing import Any, Callable, Iterator, Sequence

from ..base import limits
from ..base.damage import Unavailable, or_damage
from .arrangement import Axis
from .element_types import ElementType
from .storage import Storage

_STRINGS_IN_A_PIECE = 1024
_GATHERED_AT_ONCE = 8192  # Each is briefly an object of its own, and its neighbours are read too.
_SPARSEST_READ = 64  # Reading past this many unwanted elements for each wanted one is slower than reading each alone.


class Tensor:
    """Making one reads no values. `open_storage` raises the Damage of any that cannot be had."""

    def __init__(
        self,
        name: str,
        element: ElementType,
        axes: Sequence[Axis],
        offset: int,
        arrangement: str,
        open_storage: Callable[[], Storage],
    ) -> None:
        self.name = name
        self.element = element
        self.arrangement = arrangement
        self.open_storage = open_storage
        self._axes = list(axes)
        self._offset = offset

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(axis.indices) for axis in self._axes)

    @property
    def count(self) -> int:
        return prod(self.shape)

    @property
    def title(self) -> str:
        return f"{self.element.name}[{','.join(map(str, self.shape))}]"

    @property
    def heading(self) -> str:
        """The name, which is already escaped, and the title."""
        return f'"{self.name}" {self.title}' if self.name else self.title

    def sliced(self, keys: Sequence[int | slice]) -> Tensor:
        if len(keys) > len(self._axes):
            raise Unavailable(f"{len(keys)} indices for {self.title}")
        part = copy(self)
        part._axes = []
        for dimension, (key, axis) in enumerate(zip(keys, self._axes)):
            if isinstance(key, slice):
                part._axes.append(axis._replace(indices=axis.indices[key]))
            elif -len(axis.indices) <= key < len(axis.indices):
                part._offset += axis.place(axis.indices[key])
            else:
                raise Unavailable(f"index {key} is outside dimension {dimension} of {self.title}")
        part._axes += self._axes[len(keys) :]
        return part

    def index_of(self, position: int) -> tuple[int, ...]:
        index = []
        for size in reversed(self.shape):
            position, within = divmod(position, size)
            index.append(within)
        return tuple(reversed(index))

    def at(self, index: Sequence[int]) -> Any:
        return next(self.sliced(index).values())[0]

    def text_at(self, index: Sequence[int]) -> str:
        """Damage to one element shows in its place."""
        return str(or_damage(lambda: self.element.format(self.at(index))))

    def values(self) -> Iterator[Sequence[Any]]:
        return self._runs() if self.element.kind == "string" else map(self.element.decode, self.pieces())

    def pieces(self) -> Iterator[bytes]:
        if self.element.kind == "string":
            raise Unavailable("strings are not numbers")
        gathered: list[bytes] = []
        size = 0
        for run in self._runs():
            gathered.append(run)
            size += len(run)
            if size >= limits.READ_PIECE_BYTES:
                yield b"".join(gathered)
                gathered, size = [], 0
        if gathered:
            yield b"".join(gathered)

    def _runs(self) -> Iterator[Any]:
        storage = self.open_storage()
        if not self.count:
            return
        offset, outer, inner = self._rows()
        longest = limits.READ_PIECE_BYTES // self.element.size if self.element.size else _STRINGS_IN_A_PIECE
        if inner.blocks or inner.stride * inner.indices.step != 1:
            longest = min(longest, _GATHERED_AT_ONCE)
        for row in _places(outer, offset):
            for start in range(0, len(inner.indices), longest):
                places = inner._replace(indices=inner.indices[start : start + longest]).places()
                yield self._gather(storage, row, places)

    def _rows(self) -> tuple[int, list[Axis], Axis]:
        """The outer axes, and an inner one that has absorbed all those that continue it without a gap."""
        offset = self._offset + sum(axis.place(axis.indices[0]) for axis in self._axes if len(axis.indices) == 1)
        outer = [axis for axis in self._axes if len(axis.indices) > 1]
        length = 1
        while outer and not outer[-1].blocks and outer[-1].stride * outer[-1].indices.step == length:
            axis = outer.pop()
            offset += axis.place(axis.indices[0])
            length *= len(axis.indices)
        inner = outer.pop() if length == 1 and outer else Axis(range(length), 1)
        return offset, outer, inner

    def _gather(self, storage: Storage, row: int, places: Sequence[int]) -> Any:
        if isinstance(places, range) and places.step == 1:
            return storage(row + places.start, len(places))
        size = self.element.size
        if not size:
            return list(chain.from_iterable(storage(row + place, 1) for place in places))
        first, last = min(places), max(places)
        if last - first > _SPARSEST_READ * len(places):
            return b"".join([storage(row + place, 1) for place in places])
        span = storage(row + first, last - first + 1)
        return b"".join([span[(place - first) * size : (place - first + 1) * size] for place in places])


def _places(axes: Sequence[Axis], offset: int) -> Iterator[int]:
    if not axes:
        yield offset
        return
    for index in axes[0].indices:
        yield from _places(axes[1:], offset + axes[0].place(index))


def parse_slice(text: str, rank: int) -> list[int | slice]:
    """`0,:,2:4` or `...,0`, with or without brackets, as numpy reads it."""
    keys: list[int | slice] = []
    parts = [part.strip() for part in text.strip("[]").split(",")]
    if len(parts) > 1 and not parts[-1]:
        parts.pop()
    if "..." in parts:
        position = parts.index("...")
        parts[position : position + 1] = [":"] * (rank - len(parts) + 1)
    for part in parts:
        try:
            bounds = [int(bound) if bound.strip() else None for bound in part.split(":")]
        except ValueError:
            bounds = []
        if len(bounds) == 1 and bounds[0] is not None:
            keys.append(bounds[0])
        elif len(bounds) in (2, 3) and bounds[2:] != [0]:
            keys.append(slice(*bounds))
        else:
            raise Unavailable(f"'{part}' is neither an index nor start:stop:step")
    return keys
