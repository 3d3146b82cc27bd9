"""Picks the C++ ABI by the target that a file was generated for, and the object file format by the program.

Each is imported on first use, so a program pays only for its own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable

if TYPE_CHECKING:
    from .abi import Abi
    from .memory import Memory
    from .modules import Modules
    from .program import Program


def abi_for(triple: str, memory: Memory, get_modules: Callable[[], Modules | None]) -> Abi:
    if "-windows-msvc" in triple:
        from .microsoft import MicrosoftAbi

        return MicrosoftAbi(memory, get_modules)
    from .itanium import ItaniumAbi

    return ItaniumAbi(memory, get_modules)


def modules_of(program: Program, memory: Memory, triple: str) -> Modules:
    from .modules import Modules

    start, format_ = program.executable_start(), Modules
    magic = (start is not None and program.read(start, 4)) or b""
    if magic == b"\x7fELF":
        from .elf import ElfModules

        format_ = ElfModules
    elif magic.startswith(b"MZ"):
        from .pe import PeModules

        format_ = PeModules
    abi = abi_for(triple, memory, lambda: modules)
    modules: Modules = format_(memory, program, None if format_ is Modules else start, abi)
    return modules
