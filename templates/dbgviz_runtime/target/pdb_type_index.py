"""Finds the records of a PDB's types, by number or by name, without reading them all."""

from __future__ import annotations

import struct
from bisect import bisect_right
from contextlib import suppress
from functools import reduce
from operator import xor
from typing import Iterator

from .pdb_streams import Streams
from .symbols import occurrences

_TYPES = 2
_HEADER = struct.Struct("<4xI8xIH6xI4I")
_MARK = struct.Struct("<II")
FIRST_RECORD = 0x1000  # A lower number stands for a fundamental type, or a pointer to one.


def _hash(name: bytes) -> int:
    whole = len(name) // 4
    rest = name[4 * whole :]
    words = [*struct.unpack_from(f"<{whole}I", name), int.from_bytes(rest[:2], "little"), *rest[2:]]
    mixed: int = reduce(xor, words) | 0x20202020
    mixed ^= mixed >> 11
    return mixed ^ mixed >> 16


class TypeIndex:
    """Another stream has the hash of each record, and marks where a record starts every few kilobytes."""

    def __init__(self, streams: Streams) -> None:
        self._streams = streams
        self._hashes, self._buckets = b"", 1
        self._marks: list[tuple[int, int]] = []  # A record's number and its place. The last place is the end.
        self._runs: dict[int, list[bytes]] = {}
        with suppress(struct.error):
            start, size, stream, buckets, *places = _HEADER.unpack(streams.read(_TYPES, 0, _HEADER.size))
            self._hashes, self._buckets = streams.read(stream, *places[:2]), buckets or 1
            marks = [(number, start + at) for number, at in _MARK.iter_unpack(streams.read(stream, *places[2:]))]
            marks = [*(marks or [(FIRST_RECORD, start)]), (2**32, start + size)]
            if all(first[0] < second[0] and first[1] <= second[1] for first, second in zip(marks, marks[1:])):
                self._marks = marks

    def record(self, number: int) -> bytes:
        """It starts with its kind, and is empty if there is none."""
        mark = bisect_right(self._marks, (number, 2**64)) - 1
        if not 0 <= mark < len(self._marks) - 1:
            return b""
        if mark not in self._runs:
            self._runs[mark] = list(_records(self._run(mark)))
        run, index = self._runs[mark], number - self._marks[mark][0]
        return run[index] if index < len(run) else b""

    def hashed_like(self, name: bytes) -> Iterator[int]:
        """The definitions of that name are among them."""
        wanted = (_hash(name) % self._buckets).to_bytes(4, "little")
        return (FIRST_RECORD + at // 4 for at in occurrences(self._hashes, wanted, step=4))

    def containing(self, text: bytes) -> Iterator[int]:
        """This does go through the whole stream."""
        for mark, (first, _) in enumerate(self._marks[:-1]):
            run = self._run(mark)
            if text in run:
                yield from (number for number, record in enumerate(_records(run), first) if text in record)

    def _run(self, mark: int) -> bytes:
        start, stop = self._marks[mark][1], self._marks[mark + 1][1]
        return self._streams.read(_TYPES, start, stop - start)


def _records(run: bytes) -> Iterator[bytes]:
    at = 0
    while at < len(run):
        end = at + 2 + int.from_bytes(run[at : at + 2], "little")
        yield run[at + 2 : end]
        at = end
