"""The container of a PDB file: numbered streams, each scattered over blocks. And the numbers that its records hold."""

from __future__ import annotations

import struct
from contextlib import suppress
from itertools import accumulate
from typing import TYPE_CHECKING, Iterator, Sequence

from ..base import limits
from .local_file import UNUSABLE, LocalFile
from .symbols import occurrences

if TYPE_CHECKING:
    import mmap

_MAGIC = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0"
_HEADER = struct.Struct("<32sI8xI4x")
_SMALLEST_BLOCK = 512
_ABSENT = 0xFFFFFFFF
_FIRST_WIDE_NUMBER = 0x8000
_WIDE_NUMBERS = {0x8000: "<b", 0x8001: "<h", 0x8002: "<H", 0x8003: "<i", 0x8004: "<I", 0x8009: "<q", 0x800A: "<Q"}
NUMBER_SIZES = (2, 3, 4, 6, 10)


def read_number(data: bytes, at: int) -> tuple[int, int]:
    """It and its end. A small number stands for itself, and any other follows a code for its type."""
    (first,) = struct.unpack_from("<H", data, at)
    if first < _FIRST_WIDE_NUMBER:
        return first, at + 2
    if first not in _WIDE_NUMBERS:
        raise ValueError("not an integer of up to 64 bits")
    return struct.unpack_from(_WIDE_NUMBERS[first], data, at + 2)[0], at + 2 + struct.calcsize(_WIDE_NUMBERS[first])


class Streams:
    """A file that is missing, malformed or rewritten meanwhile has only empty streams."""

    def __init__(self, path: str) -> None:
        self._file = LocalFile(path)
        self._block_size: int = _SMALLEST_BLOCK
        self._places: list[tuple[int, int]] = []  # The size of each, and the index of its first block.
        with suppress(*UNUSABLE), self._file.mapped() as data:
            magic, self._block_size, size = _HEADER.unpack_from(data)
            if magic != _MAGIC or self._block_size < _SMALLEST_BLOCK or size > len(data):
                return
            # The header lists the blocks that list the blocks of the directory.
            listed = 4 * self._block_count(size)
            blocks = struct.unpack_from(f"<{self._block_count(listed)}I", data, _HEADER.size)
            directory = _numbers(self._gather(data, _numbers(self._gather(data, blocks, 0, listed)), 0, size))
            sizes = [0 if each == _ABSENT else each for each in directory[1 : 1 + directory[0]]]
            self._blocks = directory[1 + len(sizes) :]
            if sum(sizes) <= len(data):
                self._places = list(zip(sizes, accumulate(map(self._block_count, sizes), initial=0)))

    def size(self, stream: int) -> int:
        return self._places[stream][0] if stream < len(self._places) else 0

    def read(self, stream: int, start: int, size: int) -> bytes:
        """As much of that as there is."""
        size = min(size, self.size(stream) - start)
        if start >= 0 and size > 0:
            with suppress(*UNUSABLE), self._file.mapped() as data:
                return self._gather(data, self._blocks, self._places[stream][1] * self._block_size + start, size)
        return b""

    def search(self, stream: int, wanted: bytes) -> Iterator[int]:
        step = limits.READ_PIECE_BYTES
        for start in range(0, self.size(stream), step):
            yield from (start + at for at in occurrences(self.read(stream, start, step + len(wanted) - 1), wanted))

    def _block_count(self, size: int) -> int:
        return -(-size // self._block_size)

    def _gather(self, data: mmap.mmap, blocks: Sequence[int], start: int, size: int) -> bytes:
        step = self._block_size
        wanted = blocks[start // step : self._block_count(start + size)]
        return b"".join(data[block * step : (block + 1) * step] for block in wanted)[start % step :][:size]


def _numbers(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)
