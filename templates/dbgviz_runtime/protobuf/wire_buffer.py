"""Holds an encoding until it is complete, since each message's length stands before it and is known only after it."""

from __future__ import annotations

from contextlib import ExitStack
from typing import IO, Iterator

from ..base import limits
from ..base.wire import varint
from ..target.memory import Stretch, pieces_of


class WireBuffer(ExitStack):
    """Add short pieces straight to `tail`, and call `settle` when that has grown long."""

    def __init__(self) -> None:
        super().__init__()
        self.tail = bytearray()
        self._pieces: list[bytes | Stretch | int] = []  # What precedes the tail. A number is so many bytes of the file.
        self._settled = 0  # Their size.
        self._held = 0
        self._file: IO[bytes] | None = None
        self._starts: list[int] = []  # Of the values that are open, the outermost first.
        self._places: list[int] = []  # For those that start before the tail, the piece that waits for the length.

    @property
    def size(self) -> int:
        return self._settled + len(self.tail)

    def open(self) -> None:
        self._starts.append(self._settled + len(self.tail))

    def close_with(self, tag: bytes) -> None:
        """Puts a tag and a length before all that has been added since the matching `open`."""
        start = self._starts.pop() - self._settled
        header = tag + varint(len(self.tail) - start)
        if len(self._starts) >= len(self._places):
            self.tail[start:start] = header
        else:
            self._pieces[self._places.pop()] = header
            self._settled += len(header)

    def add_long(self, piece: bytes | Stretch) -> None:
        """Without copying it."""
        self.settle()
        self._pieces.append(piece)
        self._settled += len(piece)

    def settle(self) -> None:
        done = 0
        for start in self._starts[len(self._places) :]:
            self._keep(self.tail[done : start - self._settled])
            done = start - self._settled
            self._places.append(len(self._pieces))
            self._pieces.append(b"")
        self._keep(self.tail[done:])
        self._settled += len(self.tail)
        self.tail.clear()

    def _keep(self, piece: bytearray) -> None:
        if self._held + len(piece) <= limits.HELD_ENCODING_BYTES:
            self._held += len(piece)
            self._pieces.append(bytes(piece))
            return
        if self._file is None:
            from tempfile import TemporaryFile

            self._file = self.enter_context(TemporaryFile())  # noqa: SIM115 - this is the context manager
        self._pieces.append(self._file.write(piece))

    def pieces(self) -> Iterator[bytes]:
        if self._file is not None:
            self._file.seek(0)
        for piece in self._pieces:
            if not isinstance(piece, int):
                yield from pieces_of(piece)
            elif self._file is not None:
                yield self._file.read(piece)
        yield bytes(self.tail)
