"""Which range of values a picture's colours span."""

from __future__ import annotations

import math
from typing import Any, Callable, NamedTuple

from .statistics import Statistics
from .tensor import Tensor

MIDDLE = 126  # Of the heat map's palette.
_SAMPLE = 50_000
_TAIL = 200  # One value in so many, at each end, may be an outlier.
_FENCE = 2  # An outlier lies farther from the bulk than so many times its width.
_FEWEST = 8  # Among fewer values, none is.


class Span(NamedTuple):
    low: Any
    high: Any


def usual_span(tensor: Tensor, found: Statistics, advance: Callable[[int], None]) -> Span:
    """From the least value to the greatest, less any outliers."""
    low, high = found.low or 0, found.high or 0
    step, skipped = tensor.count // _SAMPLE | 1, 0
    sample: list[Any] = []
    while math.gcd(step, tensor.count) > 1:  # Otherwise the sample might keep to a few columns.
        step += 2
    for values in tensor.values():
        # Zeros are left out, or a sparse tensor would have no bulk.
        sample += filter(math.isfinite, filter(None, values[skipped::step]))
        skipped = (skipped - len(values)) % step
        advance(len(values))
    if len(sample) < _FEWEST:
        return Span(low, high)
    sample.sort()
    tail = max(len(sample) // _TAIL, 1)
    least, greatest = sample[tail], sample[-1 - tail]
    least, greatest = least if low else 0, greatest if high else 0
    width = _FENCE * (greatest - least) or math.inf
    inside = [each for each in (low, *sample, high) if least - width <= each <= greatest + width]
    return Span(inside[0], inside[-1])


class HeatScale:
    """White is zero if the values have both signs, and otherwise the value nearest to it."""

    def __init__(self, span: Span) -> None:
        low, high = span
        self._white = low if low >= 0 else high if high <= 0 else 0
        self._reach = max(high - self._white, self._white - low)
        self.span = Span(-self._reach, self._reach) if low < 0 < high else span
        blue = f"{self.span.low:.6g} (blue)" if low < self._white else ""
        brown = f"{self.span.high:.6g} (brown)" if high > self._white else ""
        self.legend = f"Scale: {' to '.join(filter(None, [blue, f'{self._white:.6g} (white)', brown]))}."

    def colour(self, value: Any) -> int:
        offset = (max(self.span.low, min(value, self.span.high)) - self._white) / self._reach if self._reach else 0
        return MIDDLE + round(MIDDLE * offset)


class ChannelScale:
    def __init__(self, span: Span) -> None:
        self._low, self._high = self.span = span
        self.legend = f"Scale: {span.low:.6g} (dark) to {span.high:.6g} (bright)."

    def colour(self, value: Any) -> int:
        above: float = max(self._low, min(value, self._high)) / 2 - self._low / 2  # The whole difference may overflow.
        return round(255 * (above / (self._high / 2 - self._low / 2))) if above else 0
