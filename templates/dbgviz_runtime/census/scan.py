"""Finds the words that point at a message's vtable, in one pass whose cost does not grow with the number of types."""

from __future__ import annotations

import sys
from array import array
from itertools import compress, count
from typing import Callable, Iterator

from ..base import limits
from ..target.memory import STRUCT_CODES
from .classes import MessageClasses

_BLOCK_WORDS = 512


class Scan:
    def __init__(self, classes: MessageClasses) -> None:
        memory = classes.modules.memory
        self._is_message: Callable[[int], bool] = classes.is_message
        self._word, self._code = memory.pointer_size, STRUCT_CODES[f"u{8 * memory.pointer_size}"]
        self._is_swapped = memory.byte_order != sys.byteorder
        self._wanted = classes.possible_vtables()
        self._confirmed: set[int] = set()
        self._zeros = bytes(limits.READ_PIECE_BYTES)

    def found_in(self, start: int, data: bytes) -> Iterator[tuple[int, int]]:
        """The address and the value of each such word."""
        if data == self._zeros:
            return
        words, wanted = self._as_words(data), self._wanted
        for first in range(0, len(words), _BLOCK_WORDS):
            block = words[first : first + _BLOCK_WORDS]
            if not wanted.isdisjoint(block):
                for index in compress(count(first), map(wanted.__contains__, block)):
                    if words[index] in self._confirmed or self._confirm(words[index]):
                        yield start + index * self._word, words[index]

    def _confirm(self, vptr: int) -> bool:
        if self._is_message(vptr):
            self._confirmed.add(vptr)
            return True
        self._wanted.remove(vptr)
        return False

    def _as_words(self, data: bytes) -> memoryview:
        whole = memoryview(data)[: len(data) - len(data) % self._word]
        if not self._is_swapped:
            return whole.cast(self._code)  # type: ignore[call-overload, no-any-return]
        swapped = array(self._code, bytes(whole))
        swapped.byteswap()
        return memoryview(swapped)
