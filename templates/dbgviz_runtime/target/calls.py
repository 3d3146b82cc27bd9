"""Where a function's arguments and its return address are, at its first instruction."""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable, NamedTuple

from ..base.damage import Unavailable
from .modules import is_windows

if TYPE_CHECKING:
    from .memory import Memory

Registers = Callable[[str], int]


class Convention(NamedTuple):
    """It covers the arguments that are integers, pointers or references."""

    registers: tuple[str, ...]
    link: str  # The register that has the return address. Without one, that is on the stack.
    stack: str
    result_is_first: bool  # The place for a class that is returned takes the first of the registers.

    def arguments(self, read: Registers, returns_object: bool) -> list[int]:
        return [*map(read, self.registers[returns_object and self.result_is_first :])]

    def return_of(self, read: Registers, memory: Memory) -> tuple[int, int]:
        """The address that the function returns to, and the stack pointer then."""
        stack = read(self.stack)
        return (read(self.link), stack) if self.link else (memory.pointer(stack), stack + memory.pointer_size)


_CONVENTIONS = {
    "x86_64": Convention(("rdi", "rsi", "rdx", "rcx", "r8", "r9"), "", "rsp", True),
    "aarch64": Convention(tuple(f"x{number}" for number in range(8)), "lr", "sp", False),
}


def convention_for(triple: str) -> Convention:
    convention = None if is_windows(triple) else _CONVENTIONS.get(triple.partition("-")[0])
    if convention is None:
        raise Unavailable(f"only ELF programs for x86-64 and AArch64 can be traced, and this is for {triple}")
    return convention
