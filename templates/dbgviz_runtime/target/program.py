"""What a debugger knows of the program's files and classes, which verification compares with the catalog."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from .memory import Target


class MappedFile(NamedTuple):
    path: str
    text_address: int  # Where its `.text` section was loaded.
    symbols_path: str | None = None  # A separate debug file, which keeps the symbols that were stripped.


class ClassLayout(NamedTuple):
    """A class as debug info has it. A number is None where the debugger cannot be trusted with it."""

    size: int | None
    members: dict[str, int | None]


def is_flattened(member: str | None, type_name: str | None) -> bool:
    """Whether a member's own members are listed: an anonymous one, or the union that protoc makes of a oneof."""
    return not member or (type_name or "").endswith("Union")


class Program(Target, Protocol):
    """What verification asks of a debugger. Showing values needs only the `Target` part."""

    def identity(self) -> object:
        """Changes with the process and with its object files."""

    def mapped_files(self) -> list[MappedFile]: ...

    def layout_of(self, name: str) -> ClassLayout | None:
        """A class's own data members, or None without debug info for it."""

    def warn(self, text: str) -> None: ...
