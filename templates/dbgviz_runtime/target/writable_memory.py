"""All the memory in which a program can have made objects, to be read once from end to end."""

from __future__ import annotations

from bisect import bisect
from contextlib import ExitStack, contextmanager, suppress
from typing import Iterator

from ..base import limits
from ..base.damage import Damage, Unavailable
from .core_file import ElfCore
from .memory import PAGE_SIZE
from .program import Program


class WritableMemory:
    def __init__(self, program: Program, core: ElfCore | None) -> None:
        self._program, self._core = program, core
        if core is None:
            listed = sorted(program.writable_regions(), key=lambda each: each.start)
            self._offsets = {}
        else:
            listed = [range(each.address, each.address + each.stored) for each in core.writable]
            self._offsets = {each.address: each.offset for each in core.writable}
        if not listed:
            raise Unavailable(
                "the debugger cannot list the program's memory; that takes a running program or a core, and some "
                "remote stubs do not tell it"
            )
        self.regions = [each for each in listed if each.stop - each.start <= limits.REGION_BYTES]
        self.too_large = len(listed) - len(self.regions)
        self.unread = 0  # The bytes that `pieces` has had to leave out.
        self._starts = [each.start for each in self.regions]

    def region_at(self, address: int) -> range | None:
        place = bisect(self._starts, address) - 1
        return self.regions[place] if place >= 0 and address in self.regions[place] else None

    def pieces(self, region: range, part: range) -> Iterator[tuple[range, bytes]]:
        """Each with as much of its start as can be read."""
        for piece in _divided(part, limits.READ_PIECE_BYTES):
            data = self._read(region, piece)
            # A few pages of a live mapping may be guards.
            pages = () if data or self._core is not None else _divided(piece, PAGE_SIZE)
            for each, content in [(page, self._read(region, page)) for page in pages] or [(piece, data)]:
                self.unread += len(each) - len(content)
                yield each, content

    def _read(self, region: range, piece: range) -> bytes:
        if self._core is None:
            return self._program.read(piece.start, len(piece)) or b""
        offset = self._offsets[region.start] + piece.start - region.start
        size = min(len(piece), self._core.size - offset)
        return self._core.read(offset, size) if size > 0 else b""


def _divided(whole: range, size: int) -> Iterator[range]:
    return (whole[at : at + size] for at in range(0, len(whole), size))


@contextmanager
def writable_memory(program: Program) -> Iterator[WritableMemory]:
    with ExitStack() as opened:
        core = None
        with suppress(OSError, Damage):
            core = ElfCore(opened.enter_context(open(program.core_file() or "", "rb")))
        yield WritableMemory(program, core)
