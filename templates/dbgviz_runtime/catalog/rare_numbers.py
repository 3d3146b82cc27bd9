"""What a catalog's code calls for the numbers that `struct` cannot read. Few programs have any, so it loads late."""

from __future__ import annotations

import operator
from functools import partial

from ..base import rare_floats
from ..base.rare_floats import STORED_BYTES, Real, exactly
from ..target.memory import Memory

_INTEGER_BYTES = 16


class RareNumbers:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.nearest = rare_floats.nearest
        self.add = partial(exactly, operator.add)
        self.subtract = partial(exactly, operator.sub)
        self.multiply = partial(exactly, operator.mul)
        self.divide = partial(exactly, operator.truediv)

    def real(self, address: int, digits: int) -> Real:
        return rare_floats.decode(self._little_endian(address, STORED_BYTES[digits]), digits)

    def i128(self, address: int) -> int:
        return int.from_bytes(self._little_endian(address, _INTEGER_BYTES), "little", signed=True)

    def u128(self, address: int) -> int:
        return int.from_bytes(self._little_endian(address, _INTEGER_BYTES), "little")

    def _little_endian(self, address: int, size: int) -> bytes:
        data = self._memory.read(address, size)
        return data if self._memory.byte_order == "little" else data[::-1]
