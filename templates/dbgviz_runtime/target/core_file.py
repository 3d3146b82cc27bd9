"""An ELF core, read from its file. That tells what debuggers do not, and it is quicker than asking them."""

from __future__ import annotations

import os
import struct
from contextlib import suppress
from functools import cached_property
from typing import BinaryIO, Iterator

from ..base.damage import Corrupt, Damage, Unavailable
from .elf import LOAD, NOTE, WRITABLE, Segment, segments_of

_CORE = 4
_STATUS, _AUXV, _MAPPED_FILES = 1, 6, 0x46494C45
_HEADERS_ADDRESS, _HEADERS_COUNT, _ENTRY = 3, 5, 9  # In the auxiliary vector.
_SIGNAL_AT = 12  # In a thread's status.


class ElfFile:
    """Raises Unavailable for a file of another format. Any method raises Corrupt if it ends too soon."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.size = os.fstat(file.fileno()).st_size
        if self.size < 4 or self.read(0, 4) != b"\x7fELF":
            raise Unavailable("not an ELF file")
        width, order = self.read(4, 2)
        self.pointer_size, self.order = 8 if width == 2 else 4, ">" if order == 2 else "<"
        self.word = "Q" if width == 2 else "I"
        layout = struct.Struct(f"{self.order}16xHH4x{self.word}{self.word}")
        kind, self.machine, self.entry, self.headers_offset = layout.unpack(self.read(0, layout.size))
        self.is_core = kind == _CORE
        self.segments = segments_of(self.read, self.pointer_size, self.order)
        self.mapped = sorted((each for each in self.segments if each.kind == LOAD), key=lambda each: each.address)

    def read(self, offset: int, size: int) -> bytes:
        if offset + size > self.size:
            raise Corrupt("the file ends too soon")
        self._file.seek(offset)
        return self._file.read(size)


class ElfCore(ElfFile):
    @property
    def full_size(self) -> int:
        """That of the file, unless it has been cut short."""
        return max((each.offset + each.stored for each in self.segments if each.stored), default=0)

    @property
    def writable(self) -> list[Segment]:
        return [each for each in self.mapped if each.flags & WRITABLE and each.stored]

    @property
    def signal(self) -> int:
        """The one that ended the program, or 0."""
        status = self._notes.get(_STATUS, b"")[_SIGNAL_AT : _SIGNAL_AT + 2]
        return int.from_bytes(status, "little" if self.order == "<" else "big")

    @property
    def executable_path(self) -> str:
        """As it was on the machine where the program ran. It is empty if the core does not say."""
        note, address = self._notes.get(_MAPPED_FILES, b""), self._auxiliary.get(_HEADERS_ADDRESS, 0)
        count, _, *words = *self._words(note), 0, 0
        paths = note[(2 + 3 * count) * self.pointer_size :].split(b"\0")
        mappings = zip(words[::3], words[1::3], paths[:count])
        return next((os.fsdecode(path) for start, end, path in mappings if start <= address < end), "")

    def is_of(self, program: ElfFile) -> bool:
        """False if anything shows that another executable made it. The build's identifier is in its first page."""
        known = self._auxiliary
        if (program.machine, program.pointer_size) != (self.machine, self.pointer_size) or not program.mapped:
            return False
        if not {_HEADERS_ADDRESS, _HEADERS_COUNT, _ENTRY} <= known.keys():
            return True
        bias = known[_ENTRY] - program.entry
        headers = known[_HEADERS_ADDRESS] - bias
        places = [each.address + program.headers_offset - each.offset for each in program.mapped]
        if known[_HEADERS_COUNT] != len(program.segments) or headers not in places:
            return False
        notes = (each for each in program.segments if each.kind == NOTE)
        return all(
            self._memory(bias + each.address, each.stored) in (None, program.read(each.offset, each.stored))
            for each in notes
        )

    def _memory(self, address: int, size: int) -> bytes | None:
        with suppress(Damage):
            for each in self.mapped:
                if each.address <= address <= each.address + each.stored - size:
                    return self.read(each.offset + address - each.address, size)
        return None

    def _words(self, data: bytes) -> tuple[int, ...]:
        return struct.unpack_from(f"{self.order}{len(data) // self.pointer_size}{self.word}", data)

    @cached_property
    def _auxiliary(self) -> dict[int, int]:
        words = self._words(self._notes.get(_AUXV, b""))
        return dict(zip(words[::2], words[1::2]))

    @cached_property
    def _notes(self) -> dict[int, bytes]:
        """The first of each kind."""
        found: dict[int, bytes] = {}
        with suppress(Damage):
            for kind, content in self._each_note():
                found.setdefault(kind, content)
        return found

    def _each_note(self) -> Iterator[tuple[int, bytes]]:
        for segment in (each for each in self.segments if each.kind == NOTE):
            at = segment.offset
            while at < segment.offset + segment.stored:
                name_size, size, kind = struct.unpack(self.order + "III", self.read(at, 12))
                if not name_size:
                    break
                start = at + 12 + name_size + -name_size % 4
                if self.read(at + 12, name_size) == b"CORE\0":
                    yield kind, self.read(start, size)
                at = start + size + -size % 4
