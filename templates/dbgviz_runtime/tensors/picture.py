"""A matrix as a PNG heat map."""

from __future__ import annotations

import math
import re
import struct
import zlib
from itertools import islice, product
from typing import Any, Callable, Iterator, Sequence

from .tensor import Tensor

_LARGEST_SIDE = 1024
_ENLARGED_SIDE = 512
_THINNEST_SIDE = 16
_RING = range(7, 11)  # Pixels from the middle of a cell that is smaller than this.
_MOST_RINGS = 200
# Lightness falls steadily on both sides of the middle, and blue against orange survives colour blindness.
_STOPS = ((24, 62, 130), (112, 160, 208), (245, 245, 242), (228, 148, 78), (122, 48, 10))
_MIDDLE = 126
_MINUS_INF, _PLUS_INF, _NAN = 253, 254, 255  # After the scale in the palette, and the greater wins a shared pixel.
_MARK_COLOURS = bytes((0, 0, 0, 0, 230, 0, 255, 0, 255))
MARKS_LEGEND = "NaN is magenta, +inf green and -inf black."


class Scale:
    """White is zero if the values have both signs, and otherwise the value nearest to it."""

    def __init__(self, low: Any, high: Any) -> None:
        self._white = low if low >= 0 else high if high <= 0 else 0
        self._reach = max(high - self._white, self._white - low)
        blue = f"{low if high <= 0 else -self._reach:.6g} (blue)" if low < self._white else ""
        brown = f"{high if low >= 0 else self._reach:.6g} (brown)" if high > self._white else ""
        self.legend = f"Scale: {' to '.join(filter(None, [blue, f'{self._white:.6g} (white)', brown]))}."

    def colour(self, value: Any) -> int:
        offset = (value - self._white) / self._reach if self._reach else 0
        return _MIDDLE + round(_MIDDLE * max(-1, min(offset, 1)))


class Picture:
    def __init__(self, rows: int, columns: int) -> None:
        self._rows, self._columns = rows, columns
        self._tall, self._wide = (-(-side // _LARGEST_SIDE) for side in (rows, columns))  # Elements in a cell.
        self._height, self._width = -(-rows // self._tall), -(-columns // self._wide)  # In cells.
        zoom = max(_ENLARGED_SIDE // max(self._height, self._width), 1)
        self._zoom_y, self._zoom_x = (max(zoom, -(-_THINNEST_SIDE // side)) for side in (self._height, self._width))

    @property
    def legend(self) -> str:
        cell = f"{self._rows} rows by {self._columns} columns; each {self._zoom_y}x{self._zoom_x} pixels show"
        if self._tall == self._wide == 1:
            return f"{cell} one element."
        return f"{cell} {self._tall}x{self._wide} elements: any NaN or inf, or else the largest in magnitude."

    def png(self, tensor: Tensor, scale: Scale, advance: Callable[[int], None]) -> Iterator[bytes]:
        lines: list[bytearray] = []
        cells = list(self._cell_rows(tensor, scale, advance))
        for colours in cells:
            line = bytearray(1 + self._width * self._zoom_x)
            for copy in range(self._zoom_x):
                line[1 + copy :: self._zoom_x] = colours
            lines += [line.copy() for _ in range(self._zoom_y)]
        if min(self._zoom_y, self._zoom_x) < _RING.start:
            self._ring_marks(b"".join(cells), lines)
        size = self._width * self._zoom_x, self._height * self._zoom_y
        yield b"\x89PNG\r\n\x1a\n"
        yield _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0))
        yield _chunk(b"PLTE", _palette())
        yield _chunk(b"IDAT", zlib.compress(b"".join(lines)))
        yield _chunk(b"IEND", b"")

    def _ring_marks(self, cells: bytes, lines: list[bytearray]) -> None:
        """The eye misses one pixel in a million. Many marks show by themselves, and rings would hide their pattern."""
        marks = list(islice(re.finditer(b"[%c-%c]" % (_MINUS_INF, _NAN), cells), _MOST_RINGS + 1))
        square = product(range(1 - _RING.stop, _RING.stop), repeat=2)
        ring = [(down, right) for down, right in square if round(math.hypot(down, right)) in _RING]
        for mark in marks if len(marks) <= _MOST_RINGS else ():
            row, column = divmod(mark.start(), self._width)
            for down, right in ring:
                y = row * self._zoom_y + self._zoom_y // 2 + down
                x = column * self._zoom_x + self._zoom_x // 2 + right + 1  # A line starts with its filter's byte.
                if 0 <= y < len(lines) and 0 < x < len(lines[y]) and lines[y][x] < _MINUS_INF:
                    lines[y][x] = cells[mark.start()]

    def _cell_rows(self, tensor: Tensor, scale: Scale, advance: Callable[[int], None]) -> Iterator[bytes]:
        peaks, marks = [0] * self._width, bytearray(self._width)
        row = column = 0
        for values in tensor.values():
            start = 0
            while start < len(values):
                part = values[start : start + self._columns - column]
                self._absorb(part, column, peaks, marks)
                start, column = start + len(part), (column + len(part)) % self._columns
                row += not column
                if not column and (row % self._tall == 0 or row == self._rows):
                    yield bytes(mark or scale.colour(peak) for peak, mark in zip(peaks, marks))
                    peaks, marks = [0] * self._width, bytearray(self._width)
            advance(len(values))

    def _absorb(self, part: Sequence[Any], column: int, peaks: list[Any], marks: bytearray) -> None:
        """Adds part of one row. A marked cell's peak is never used."""
        if not math.isfinite(sum(part)):
            for position, value in enumerate(part, column):
                if not math.isfinite(value):
                    mark = _NAN if math.isnan(value) else _PLUS_INF if value > 0 else _MINUS_INF
                    marks[position // self._wide] = max(marks[position // self._wide], mark)
        first, skipped = divmod(column, self._wide)
        for cell, start in enumerate(range(-skipped, len(part), self._wide), first):
            peaks[cell] = max(peaks[cell], *part[max(start, 0) : start + self._wide], key=abs)


def _palette() -> bytes:
    channels = []
    for colour in range(2 * _MIDDLE + 1):
        position = colour / (2 * _MIDDLE) * (len(_STOPS) - 1)
        stop = min(int(position), len(_STOPS) - 2)
        channels += [round(a + (b - a) * (position - stop)) for a, b in zip(_STOPS[stop], _STOPS[stop + 1])]
    return bytes(channels) + _MARK_COLOURS


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
