"""A tensor's extremes, mean and non-finite values, a piece at a time. numpy only makes it faster."""

from __future__ import annotations

import math
import signal
import struct
import sys
from fractions import Fraction
from functools import lru_cache
from importlib import import_module
from typing import Any, Callable, Sequence

from .element_types import ElementType
from .screening import possible_extremes
from .tensor import Tensor

_WORTH_IMPORTING_NUMPY = 4_000_000  # Elements. Fewer take less time without it than the import does.
_WORTH_CALLING_NUMPY = 256
_FLOAT_CODES = {"<f2": "e", "<f4": "f", "<f8": "d"}
_SHRINK = 2**32  # No piece is long enough to overflow once divided by this.
_TRUTH = bytes([0] + [1] * 255)


class Tally:
    """How many of one kind of value there are, and the flat position of the first."""

    count = 0
    first: int | None = None

    def add(self, count: int, find_first: Callable[[], int]) -> None:
        if count and self.first is None:
            self.first = find_first()
        self.count += count


class Statistics:
    """`low`, `high` and `mean` are over the finite values, and None if there are none."""

    def __init__(self) -> None:
        self.low: Any = None
        self.high: Any = None
        self.nan = Tally()
        self.inf = Tally()
        self._seen = 0
        self._total = Fraction()

    @property
    def mean(self) -> float | None:
        if self.low is None:
            return None
        mean = self._total / (self._seen - self.nan.count - self.inf.count)
        return float(min(max(mean, self.low), self.high))

    @property
    def tallies(self) -> dict[str, Tally]:
        return {"NaN": self.nan, "inf": self.inf}

    def texts(self, with_mean: bool = True) -> list[str]:
        """The cells of a table."""
        numbers = [self.low, self.high, *[self.mean] * with_mean, self.nan.count, self.inf.count]
        return ["-" if n is None else str(n) if isinstance(n, int) else f"{n:.6g}" for n in numbers]

    def firsts(self, tensor: Tensor) -> list[str]:
        places = {kind: tally.first for kind, tally in self.tallies.items() if tally.first is not None}
        return [f"first {kind} at [{','.join(map(str, tensor.index_of(at)))}]" for kind, at in places.items()]

    def add_piece(self, element: ElementType, piece: bytes, numpy: Any) -> None:
        count = len(piece) // element.size
        if element.kind == "complex":
            self._add_floats([_magnitude(number) for number in element.decode(piece)])
        elif numpy is not None and count >= _WORTH_CALLING_NUMPY:
            if element.kind == "bool":
                self._add_array(numpy, numpy.frombuffer(piece.translate(_TRUTH), "u1"))
            else:
                self._add_array(numpy, numpy.frombuffer(element.widen(piece), element.numpy))
        elif element.kind == "float":
            self._add_packed_floats(element.widen(piece), _FLOAT_CODES[element.numpy])
        else:
            integers = element.decode(piece)
            self._add_finite(min(integers), max(integers), sum(integers))
        self._seen += count

    def _add_finite(self, low: Any, high: Any, total: Any) -> None:
        # Adding 0 makes a bool a number, and -0.0 the 0.0 that it ties with.
        self.low = low + 0 if self.low is None else min(self.low, low + 0)
        self.high = high + 0 if self.high is None else max(self.high, high + 0)
        self._total += Fraction(total)

    def _add_packed_floats(self, data: bytes, code: str) -> None:
        values: Sequence[float]
        if code != "e" and sys.byteorder == "little":
            values = memoryview(data).cast(code)  # type: ignore[call-overload]
        else:
            values = struct.unpack(f"<{len(data) // struct.calcsize(code)}{code}", data)
        total = sum(values)
        if not math.isfinite(total):
            self._add_floats(list(values))
            return
        positions = None if self.low is None else possible_extremes(data, code, self.low, self.high)
        rivals = list(values) if positions is None else [self.low, *(values[position] for position in positions)]
        self._add_finite(min(rivals), max(rivals), total)

    def _add_floats(self, values: list[float]) -> None:
        finite = list(filter(math.isfinite, values))
        if len(finite) < len(values):
            is_nan = bytes(map(math.isnan, values))
            self.nan.add(is_nan.count(1), lambda: self._seen + is_nan.index(1))
            infinities = len(values) - len(finite) - is_nan.count(1)
            self.inf.add(infinities, lambda: self._seen + bytes(map(math.isinf, values)).index(1))
        if finite:
            total: Any = sum(finite)
            if not math.isfinite(total):
                total = Fraction(sum(value / _SHRINK for value in finite)) * _SHRINK
            self._add_finite(min(finite), max(finite), total)

    def _add_array(self, numpy: Any, array: Any) -> None:
        if array.dtype.kind != "f":
            if array.itemsize < 8:
                total = int(array.sum(dtype="i8"))
            else:
                half = array.dtype.type(32)
                total = (int((array >> half).sum()) << 32) + int(array.astype("u4").sum(dtype="u8"))
            self._add_finite(array.min().item(), array.max().item(), total)
            return
        with numpy.errstate(all="ignore"):
            array = array.astype("f4") if array.itemsize == 2 else array
            low, high = array.min().item(), array.max().item()
            if not (math.isfinite(low) and math.isfinite(high)):
                is_nan, is_inf = numpy.isnan(array), numpy.isinf(array)
                self.nan.add(int(numpy.count_nonzero(is_nan)), lambda: self._seen + int(is_nan.argmax()))
                self.inf.add(int(numpy.count_nonzero(is_inf)), lambda: self._seen + int(is_inf.argmax()))
                array = array[~(is_nan | is_inf)]
                if not array.size:
                    return
                low, high = array.min().item(), array.max().item()
            sum_: Any = array.sum(dtype="f8").item()
            if not math.isfinite(sum_):
                sum_ = Fraction((array / _SHRINK).sum().item()) * _SHRINK
        self._add_finite(low, high, sum_)


def statistics_of(tensor: Tensor, advance: Callable[[int], None]) -> Statistics:
    """Complex numbers count by their magnitudes. Raises Damage."""
    numpy = _import_numpy() if tensor.count >= _WORTH_IMPORTING_NUMPY else sys.modules.get("numpy")
    statistics = Statistics()
    for piece in tensor.pieces():
        statistics.add_piece(tensor.element, piece, numpy)
        advance(len(piece) // tensor.element.size)
    return statistics


def _magnitude(number: complex) -> float:
    """Unlike `abs`, this lets no infinity hide a NaN."""
    return math.nan if number != number else math.hypot(number.real, number.imag)


@lru_cache(None)
def _import_numpy() -> Any:
    # numpy starts threads, and GDB hangs if one of them takes a signal that was meant for it.
    can_mask = hasattr(signal, "pthread_sigmask")
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()) if can_mask else ()
    try:
        return import_module("numpy")
    except Exception:  # One built for another Python fails in many ways.
        return None
    finally:
        if can_mask:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
