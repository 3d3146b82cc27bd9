"""A PNG file: a matrix as a heat map, or three as the channels of a picture in colour."""

from __future__ import annotations

import math
import re
import struct
import zlib
from itertools import islice, product
from typing import Any, Callable, Iterator, Sequence

from .colour_scales import MIDDLE
from .tensor import Tensor

Colouring = Callable[[Any], int]

_LARGEST_SIDE = 1024
_ENLARGED_SIDE = 512
_THINNEST_SIDE = 16
_RING = range(7, 11)  # Pixels from the middle of a cell that is smaller than this.
_MOST_RINGS = 200
# Lightness falls steadily on both sides of the middle, and blue against orange survives colour blindness.
_STOPS = ((24, 62, 130), (112, 160, 208), (245, 245, 242), (228, 148, 78), (122, 48, 10))
_MINUS_INF, _PLUS_INF, _NAN = 253, 254, 255  # After the scale in the palette, and the greater wins a shared pixel.
_MARK_COLOURS = bytes((0, 0, 0, 0, 230, 0, 255, 0, 255))
_ANY_MARK = b"[%c-%c]" % (_MINUS_INF, _NAN)
_TRUE_COLOUR, _INDEXED = 2, 3
MARKS_LEGEND = "NaN is magenta, +inf green and -inf black."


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

    def heat_map(self, tensor: Tensor, colour: Colouring, advance: Callable[[int], None]) -> Iterator[bytes]:
        rows = self._cell_rows(tensor, colour, advance)
        lines = self._marked([bytes(mark or shade for shade, mark in zip(*row)) for row in rows])
        return self._png(_INDEXED, lines, _chunk(b"PLTE", _palette()))

    def in_colour(self, channels: list[Tensor], colour: Colouring, advance: Callable[[int], None]) -> Iterator[bytes]:
        planes = [list(self._cell_rows(each, colour, advance)) for each in channels]
        marks = self._marked([bytes(map(max, *(each for _, each in row))) for row in zip(*planes)])
        lines = [bytearray(len(planes) * len(line)) for line in marks]
        for channel, plane in enumerate(planes):
            for line, shades in zip(lines, self._enlarged([shades for shades, _ in plane])):
                line[channel :: len(planes)] = shades
        for line, marked in zip(lines, marks):
            for mark in re.finditer(_ANY_MARK, marked):
                at, shade = 3 * mark.start(), 3 * (mark[0][0] - _MINUS_INF)
                line[at : at + 3] = _MARK_COLOURS[shade : shade + 3]
        return self._png(_TRUE_COLOUR, lines, b"")

    def _png(self, kind: int, lines: list[bytearray], palette: bytes) -> Iterator[bytes]:
        size = self._width * self._zoom_x, self._height * self._zoom_y
        yield b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, kind, 0, 0, 0)) + palette
        yield _chunk(b"IDAT", zlib.compress(b"\0".join([b"", *lines])))  # Each line starts with its filter's byte.
        yield _chunk(b"IEND", b"")

    def _enlarged(self, cells: list[bytes]) -> list[bytearray]:
        lines: list[bytearray] = []
        for colours in cells:
            line = bytearray(self._width * self._zoom_x)
            for copy in range(self._zoom_x):
                line[copy :: self._zoom_x] = colours
            lines += [line.copy() for _ in range(self._zoom_y)]
        return lines

    def _marked(self, cells: list[bytes]) -> list[bytearray]:
        lines = self._enlarged(cells)
        if min(self._zoom_y, self._zoom_x) < _RING.start:
            self._ring_marks(b"".join(cells), lines)
        return lines

    def _ring_marks(self, cells: bytes, lines: list[bytearray]) -> None:
        """The eye misses one pixel in a million. Many marks show by themselves, and rings would hide their pattern."""
        marks = list(islice(re.finditer(_ANY_MARK, cells), _MOST_RINGS + 1))
        square = product(range(1 - _RING.stop, _RING.stop), repeat=2)
        ring = [(down, right) for down, right in square if round(math.hypot(down, right)) in _RING]
        marked = {mark.start() for mark in marks}
        for mark in marks if len(marks) <= _MOST_RINGS else ():
            if any({mark.start() - step, mark.start() + step} <= marked for step in (1, self._width)):
                continue  # A line has rings only at its ends, or it would look thicker than it is.
            row, column = divmod(mark.start(), self._width)
            for down, right in ring:
                y = row * self._zoom_y + self._zoom_y // 2 + down
                x = column * self._zoom_x + self._zoom_x // 2 + right
                if 0 <= y < len(lines) and 0 <= x < len(lines[y]) and lines[y][x] < _MINUS_INF:
                    lines[y][x] = cells[mark.start()]

    def _cell_rows(
        self, tensor: Tensor, colour: Colouring, advance: Callable[[int], None]
    ) -> Iterator[tuple[bytes, bytes]]:
        """The colours of each row, and its marks."""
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
                    yield bytes(0 if mark else colour(peak) for peak, mark in zip(peaks, marks)), bytes(marks)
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
    for colour in range(2 * MIDDLE + 1):
        position = colour / (2 * MIDDLE) * (len(_STOPS) - 1)
        stop = min(int(position), len(_STOPS) - 2)
        channels += [round(a + (b - a) * (position - stop)) for a, b in zip(_STOPS[stop], _STOPS[stop + 1])]
    return bytes(channels) + _MARK_COLOURS


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
