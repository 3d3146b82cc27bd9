"""What a debugger knows of the program: its files, its types and its threads. It is only declarations."""

from __future__ import annotations

from typing import Iterable, NamedTuple, Protocol

from .memory import Target


class DebugMember(NamedTuple):
    """A data member or a base class. Its offset is None where the debugger cannot be trusted with it."""

    name: str  # Empty for a base class and for an anonymous union or struct.
    type: DebugType
    bit_offset: int | None
    bit_width: int  # 0 unless it is a bit-field.
    is_base: bool


class DebugType(Protocol):
    """A type as debug info has it, without typedefs and qualifiers."""

    @property
    def kind(self) -> str:
        """`bool`, `int`, `float`, `enum`, `pointer`, `array` or `record`, or else empty. A character is an `int`."""

    @property
    def name(self) -> str: ...

    @property
    def size(self) -> int | None:
        """None for an incomplete type, and where the debugger cannot be trusted with it."""

    def is_signed(self) -> bool | None: ...

    def target(self) -> DebugType:
        """What a pointer or reference leads to, or what an array holds."""

    def members(self) -> Iterable[DebugMember] | None:
        """A class's own, or None if it is incomplete."""

    def enumerators(self) -> dict[str, int]: ...


class Frame(NamedTuple):
    pc: int
    sp: int
    function: str  # Empty without a symbol.
    source: str  # As in `server.cc:42`, and empty without debug info.


class Thread(NamedTuple):
    number: int  # As the debugger's own commands take it.
    system_id: int
    is_selected: bool
    registers: dict[str, int]  # The general ones, and any of THREAD_POINTERS.
    frames: list[Frame]  # The innermost is first. A running thread has none.


# The registers that lead to a thread's own variables, which the C library keeps at the top of the thread's stack.
THREAD_POINTERS = ("fs_base", "gs_base", "tpidr", "tpidruro", "tp")


class Program(Target, Protocol):
    """What verification and the census ask of a debugger. Showing values needs only the `Target` part.

    A library is named by an address inside it, and the executable by 0.
    """

    def identity(self) -> object:
        """Changes with the process and with its object files."""

    def machine(self) -> tuple[str, int, str] | None:
        """The architecture's name, the size of a pointer, and `little` or `big`. It is None without a program."""

    def executable_start(self) -> int | None:
        """Where the executable's header is in memory."""

    def library_starts(self) -> list[int]:
        """The same for each library. It is asked only where the loader's own list cannot be found."""

    def files_of(self, module: int) -> list[str]:
        """The path of a module's file, and then that of any separate debug file. They need not be on this machine."""

    def mapped_path(self, module: int) -> str | None:
        """The path that the system gave for a module's mapping, which is never that of a link."""

    def core_file(self) -> str | None: ...

    def writable_regions(self) -> list[range]:
        """It is empty if the debugger cannot list them."""

    def threads(self, most_frames: int) -> list[Thread]: ...

    def debug_type(self, name: str, module: int | None) -> DebugType | None:
        """A class or enum, from the debug info of one module or else of any."""

    def debug_constant(self, name: str, module: int | None) -> int | None:
        """An integer constant, in the same way. The name is only looked up, and never evaluated."""

    def warn(self, text: str) -> None: ...
