"""What clDNN's format names mean, read from the names themselves and done with numpy: the oracle for its layouts."""

from __future__ import annotations

import re
from math import prod

import numpy as np

_BLOCK = re.compile(r"_([a-z])s[va](\d+)")


def meaning(name: str) -> tuple[list[int], list[tuple[int, int]]]:
    """The dimensions from the outermost, and each block's dimension and size."""
    outer = re.sub("[s_]", "", _BLOCK.sub("", name))
    logical = sorted(outer, key="gbofivuwzyx".index)
    return list(map(logical.index, outer)), [
        (logical.index(letter), int(size)) for letter, size in _BLOCK.findall(name)
    ]


def stored(array: np.ndarray, name: str, lower: list[int], upper: list[int], filler: int) -> np.ndarray:
    """The array as that format holds it, with the filler wherever it has no element."""
    order, blocks = meaning(name)
    array = array.reshape(array.shape + (1,) * (len(order) - array.ndim))
    sizes = [[size for blocked, size in blocks if blocked == dimension] for dimension in range(array.ndim)]
    ragged = [-(low + size + high) % prod(own) for low, size, high, own in zip(lower, array.shape, upper, sizes)]
    array = np.pad(array, list(zip(lower, np.add(upper, ragged))), constant_values=filler)
    split = array.reshape([part for size, own in zip(array.shape, sizes) for part in (size // prod(own), *own)])
    axes = iter(range(split.ndim))
    parts = [[next(axes) for _ in range(1 + len(own))] for own in sizes]
    return split.transpose([parts[dimension].pop(0) for dimension in (*order, *(blocked for blocked, _ in blocks))])
