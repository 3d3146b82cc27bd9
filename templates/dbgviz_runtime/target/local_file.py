"""A binary or a debug file on this machine, which a build may replace at any time."""

from __future__ import annotations

import mmap
import os
import struct
from contextlib import contextmanager
from typing import Iterator

# What reading a missing, malformed or rewritten file raises.
UNUSABLE = (OSError, ValueError, IndexError, OverflowError, struct.error)


class LocalFile:
    def __init__(self, path: str) -> None:
        self._path = path
        self._stamp: tuple[int, int] | None = None

    @contextmanager
    def mapped(self) -> Iterator[mmap.mmap]:
        """For one question only: touching a mapping after a linker has truncated its file kills the debugger."""
        with open(self._path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            status = os.fstat(file.fileno())
            self._stamp = self._stamp or (status.st_mtime_ns, status.st_size)
            if self._stamp != (status.st_mtime_ns, status.st_size):
                raise OSError("the file has changed")
            yield data
