"""Turns a catalog's code into functions of `this`, `i`, `node` and `item`."""

from __future__ import annotations

import math
import struct
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Callable, Sequence

from ..base.damage import Corrupt, Unavailable
from ..target.memory import STRUCT_CODES, Memory

if TYPE_CHECKING:
    from .rare_numbers import RareNumbers
    from .specs import Code


Compiled = Callable[..., Any]

DISAGREEMENT = (
    "several protobuf releases fit this program, and they would read this differently; "
    "run `dbgviz generate --universal` with the right one's protoc"
)


def signed(value: int, bits: int) -> int:
    sign = 1 << (bits - 1)
    return ((value & (2 * sign - 1)) ^ sign) - sign


def divide(a: int, b: int) -> int:
    quotient = abs(a) // abs(b)
    return quotient if (a < 0) == (b < 0) else -quotient


def remainder(a: int, b: int) -> int:
    return a - b * divide(a, b)


def truncate(number: float) -> int:
    if isinstance(number, float) and not math.isfinite(number):
        raise Corrupt(f"{number} used as an integer")
    return int(number)


def single(number: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except OverflowError:
        return math.copysign(math.inf, number)


def same(first: object, *others: object) -> object:
    if any(other != first for other in others):
        raise Unavailable(DISAGREEMENT)
    return first


def reject_arithmetic(error: Exception) -> None:
    raise Corrupt("division by zero" if isinstance(error, ZeroDivisionError) else "arithmetic out of range")


# Garbage operands must surface as Damage.
_FUNCTION = "def code(this, i=0, node=0, item=0):\n try: return ({})\n except errors as error: reject(error)"


class _FixedReads:
    def __init__(self, spell: Callable[[int], str]) -> None:
        self._spell = spell

    def __getitem__(self, offset: int) -> str:
        return self._spell(offset)


def with_fixed_reads(code: Code, spell: Callable[[str, int], str] = "{}(this+{})".format) -> str:
    """Fills the holes of code: `{u32[8]}` becomes `spell("u32", 8)`."""
    return code.format_map({encoding: _FixedReads(partial(spell, encoding)) for encoding in STRUCT_CODES})


class Compiler:
    def __init__(self, memory: Memory, virtual_base: Callable[[int, str], int]) -> None:
        self._memory = memory
        self.arguments: Sequence[int] = ()  # Of the call that a trace has stopped at.
        self._compiled: dict[str, Compiled] = {}
        self._globals: dict[str, Any] = {
            "__builtins__": {},
            "errors": (ArithmeticError, ValueError, MemoryError),
            "reject": reject_arithmetic,
            **{function.__name__: function for function in (signed, divide, remainder, truncate, single, same)},
            "virtual_base": lambda address, name: virtual_base(address, bytes.fromhex(f"{name:x}").decode()),
            "rare": lambda: self.rare_numbers,
            "argument": self.argument,
            **memory.readers,
        }

    def argument(self, number: int) -> int:
        if not 0 <= number < len(self.arguments):
            raise Unavailable(f"argument {number} is not in a register")
        return self.arguments[number]

    @cached_property
    def rare_numbers(self) -> RareNumbers:
        from .rare_numbers import RareNumbers

        return RareNumbers(self._memory)

    def compile(self, source: Code) -> Compiled:
        if source not in self._compiled:
            defined: dict[str, Compiled] = {}
            exec(_FUNCTION.format(with_fixed_reads(source)), self._globals, defined)
            self._compiled[source] = defined["code"]
        return self._compiled[source]

    def define(self, source: str, name: str, **more: object) -> Compiled:
        """The function that `source` defines, in which catalog code works and the names in `more` are known."""
        scope = {**self._globals, **more}
        exec(source, scope)
        return scope[name]  # type: ignore[no-any-return]

    def optional(self, source: Code | None) -> Compiled | None:
        return None if source is None else self.compile(source)
