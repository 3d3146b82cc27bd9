"""Where each logical index of a tensor is stored: strides, padding and blocks.

In all of these, an element's place is a sum of one term for each dimension.
"""

from __future__ import annotations

import re
from math import prod
from typing import NamedTuple, Sequence

from ..base.damage import Corrupt, Unavailable

_BLOCK = re.compile(r"([1-9][0-9]{0,5})([a-z])")
_TAG = re.compile(rf"([A-Za-z]+)((?:{_BLOCK.pattern})*)")


class Axis(NamedTuple):
    indices: range  # Counted from the start of the padding.
    stride: int  # Of whole blocks.
    blocks: tuple[tuple[int, int], ...] = ()  # Size and stride, innermost first.

    def place(self, index: int) -> int:
        place = 0
        for size, stride in self.blocks:
            index, within = divmod(index, size)
            place += within * stride
        return place + index * self.stride

    def places(self) -> Sequence[int]:
        indices, stride = self.indices, self.stride
        if self.blocks or not stride:
            return [self.place(index) for index in indices]
        return range(indices.start * stride, indices.stop * stride, indices.step * stride)


class Arrangement(NamedTuple):
    """The `tensor` role's entries of these names. Each is empty when the view leaves it out."""

    strides: Sequence[int] = ()
    order: Sequence[int] = ()
    padding_before: Sequence[int] = ()
    padding_after: Sequence[int] = ()
    block_dimensions: Sequence[int] = ()
    block_sizes: Sequence[int] = ()

    def describe(self) -> str:
        given = [
            f"{key.replace('_', ' ')} {list(value)}"
            for key, value in self._asdict().items()
            if (any(value) if key.startswith("padding") else value)
        ]
        return ", ".join(given) or "row-major"

    def axes(self, shape: Sequence[int]) -> list[Axis]:
        self._check(len(shape))
        before, after = (padding or [0] * len(shape) for padding in (self.padding_before, self.padding_after))
        blocks: list[list[tuple[int, int]]] = [[] for _ in shape]
        stride = 1
        for dimension, size in reversed(list(zip(self.block_dimensions, self.block_sizes))):
            blocks[dimension].append((size, stride))
            stride *= size
        strides = list(self.strides or shape)
        for dimension in () if self.strides else reversed(self.order or range(len(shape))):
            strides[dimension] = stride
            extent = before[dimension] + shape[dimension] + after[dimension]
            stride *= -(-extent // prod(size for size, _ in blocks[dimension]))
        return [Axis(range(before[d], before[d] + size), strides[d], tuple(blocks[d])) for d, size in enumerate(shape)]

    def _check(self, rank: int) -> None:
        for key in ("strides", "padding_before", "padding_after"):
            if len(getattr(self, key)) not in (0, rank):
                raise Corrupt(f"{key} {list(getattr(self, key))} for rank {rank}")
        if self.order and sorted(self.order) != list(range(rank)):
            raise Corrupt(f"order {list(self.order)} for rank {rank}")
        if min((*self.padding_before, *self.padding_after), default=0) < 0:
            raise Corrupt("negative padding")
        in_range = all(0 <= dimension < rank for dimension in self.block_dimensions)
        if len(self.block_dimensions) != len(self.block_sizes) or not in_range or min(self.block_sizes, default=1) < 1:
            raise Corrupt(f"blocks {list(self.block_sizes)} on dimensions {list(self.block_dimensions)}")


def with_tag(arrangement: Arrangement, tag: str, shape_rank: int, name: str) -> tuple[Arrangement, int]:
    """Applies a oneDNN format tag such as `aBcd16b`. The tag's rank, which is also returned, may exceed the shape's."""
    parsed = _TAG.fullmatch(tag)
    order = [_dimension(letter) for letter in parsed[1].lower()] if parsed else []
    rank = len(order)
    if parsed is None or sorted(order) != list(range(rank)):
        raise Unavailable(f"the order of the elements in the layout {name} is unknown")
    if shape_rank > rank or any(arrangement.padding_before[rank:]) or any(arrangement.padding_after[rank:]):
        raise Unavailable(f"the shape or padding has more than the {rank} dimensions of the layout {name}")
    blocks = _BLOCK.findall(parsed[2])
    tagged = arrangement._replace(
        order=() if order == sorted(order) else order,
        padding_before=_resized(arrangement.padding_before, rank),
        padding_after=_resized(arrangement.padding_after, rank),
        block_dimensions=[_dimension(letter) for _, letter in blocks],
        block_sizes=[int(size) for size, _ in blocks],
    )
    return tagged, rank


def _dimension(letter: str) -> int:
    return ord(letter) - ord("a")


def _resized(padding: Sequence[int], rank: int) -> list[int]:
    return [*padding, *[0] * rank][:rank]
