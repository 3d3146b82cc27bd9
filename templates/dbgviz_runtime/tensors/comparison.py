"""How far two tensors of one shape lie apart. Their element types may differ, since values are compared."""

from __future__ import annotations

import math
from cmath import isfinite
from itertools import compress
from operator import mul, ne, sub, truediv
from typing import Any, Callable, Iterator, Sequence

from .tensor import Tensor

_RUN = 65536
_SAFE_LENGTHS = (1e-150, 1e150)  # Between them, no product of two elements overflows or is lost.


class Comparison:
    """The figures cover the pairs in which both values are finite. The right side is the reference."""

    def __init__(self, left: Tensor, right: Tensor, advance: Callable[[int], None]) -> None:
        self.differing = self.not_finite = 0  # The second are those of the first with a NaN or an infinity.
        self.first: int | None = None
        self.worst: int | None = None  # Where `max_abs` is.
        self.max_abs: Any = None
        self.max_rel: float | None = None
        self._is_complex = "complex" in (left.element.kind, right.element.kind)
        self._is_text = left.element.kind == "string"
        self._angles: list[tuple[float, float, float]] = []  # Of each run: the two lengths, and the cosine.
        self._seen = 0
        for ours, theirs in _side_by_side(left, right):
            self._add(ours, theirs)
            self._seen += len(ours)
            advance(len(ours))

    @property
    def cosine(self) -> float | None:
        """None if either side is all zeros."""
        left, right = (math.hypot(*(each[side] for each in self._angles)) for side in (0, 1))
        if not left or not right or math.isinf(left) or math.isinf(right):
            return None
        total = math.fsum(ours / left * (theirs / right) * cosine for ours, theirs, cosine in self._angles)
        return 1.0 if not self.differing else max(-1.0, min(total, 1.0))

    def _add(self, ours: Sequence[Any], theirs: Sequence[Any]) -> None:
        unequal, places = bytes(map(ne, ours, theirs)), range(len(ours))
        kept: Sequence[int] = places
        if not self._is_text and not isfinite(sum(ours) + sum(theirs)):
            unequal = bytes(a != b and (a == a or b == b) for a, b in zip(ours, theirs))
            kept = [place for place in places if isfinite(ours[place]) and isfinite(theirs[place])]
            ours, theirs = [ours[place] for place in kept], [theirs[place] for place in kept]
            self.not_finite += unequal.count(1) - sum(map(unequal.__getitem__, kept))
        if self.first is None and 1 in unequal:
            self.first = self._seen + unequal.index(1)
        self.differing += unequal.count(1)
        if ours and not self._is_text:
            self._add_distances(ours, theirs, kept, 1 in unequal)
            self._add_angle(*(_parts(side) if self._is_complex else side for side in (ours, theirs)))

    def _add_distances(self, ours: Sequence[Any], theirs: Sequence[Any], places: Sequence[int], differs: bool) -> None:
        size: Callable[[Any], Any] = _magnitude if self._is_complex else abs
        distances = [*map(size, map(sub, ours, theirs))] if differs else [0]
        largest = max(distances)
        if self.max_abs is None or largest > self.max_abs:
            self.max_abs, self.worst = largest, self._seen + places[distances.index(largest)]
        if any(theirs):
            ratios = map(truediv, compress(distances, theirs), map(size, filter(None, theirs)))
            self.max_rel = max(self.max_rel or 0.0, max(ratios, default=0.0))

    def _add_angle(self, ours: Sequence[Any], theirs: Sequence[Any]) -> None:
        left, right = math.hypot(*ours), math.hypot(*theirs)
        if not left or not right:
            cosine = 0.0
        elif all(_SAFE_LENGTHS[0] < each < _SAFE_LENGTHS[1] for each in (left, right)):
            cosine = sum(map(mul, ours, theirs)) / left / right
        else:
            cosine = sum(a / left * (b / right) for a, b in zip(ours, theirs))
        self._angles.append((left, right, cosine))


def _side_by_side(left: Tensor, right: Tensor) -> Iterator[tuple[Sequence[Any], Sequence[Any]]]:
    """Two arrangements come in runs of different lengths."""
    others, used = right.values(), 0
    theirs: Sequence[Any] = ()
    for ours in left.values():
        start = 0
        while start < len(ours):
            if used == len(theirs):
                theirs, used = next(others), 0
            size = min(len(ours) - start, len(theirs) - used, _RUN)
            yield ours[start : start + size], theirs[used : used + size]
            start, used = start + size, used + size


def _parts(numbers: Sequence[complex]) -> list[float]:
    return [part for number in numbers for part in (number.real, number.imag)]


def _magnitude(number: complex) -> float:
    """Unlike `abs`, it does not raise an error on an overflow."""
    return math.hypot(number.real, number.imag)
