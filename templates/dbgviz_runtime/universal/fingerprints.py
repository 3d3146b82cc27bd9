"""What a program's copy of descriptor.proto tells of its release. scripts/store_releases.py records the same."""

from __future__ import annotations

from typing import Iterable
from zlib import crc32


def bytes_mark(serialized: bytes) -> int:
    return crc32(serialized)


def layout_mark(messages: Iterable[tuple[str, int, Iterable[tuple[int, int]]]]) -> int:
    """Of each message's name and size, and the number and offset of each of its fields."""
    return crc32(repr(sorted((name, size, sorted(places)) for name, size, places in messages)).encode())
