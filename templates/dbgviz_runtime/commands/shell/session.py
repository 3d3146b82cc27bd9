"""What a subcommand may ask of the debugger, and how it fails."""

from __future__ import annotations

import os
import time
from contextlib import contextmanager, suppress
from itertools import chain
from typing import TYPE_CHECKING, Callable, Collection, Iterable, Iterator, Protocol

from ...base.formatting import escape_non_ascii, escape_unprintable
from ...catalog.registry import Registry
from .. import SUBCOMMANDS

if TYPE_CHECKING:
    from ...tree.nodes import Node
    from ..field_watch import FieldWatch
    from ..tracer import Breakpoints, Tracer
    from .foreign_types import DebuggerValue

_PIECE_CHARACTERS = 64 * 1024
_HELD_CHARACTERS = 4 * 1024 * 1024
_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.2
_LISTED_NAMES = 20
_NO_VIEWS = (
    " (this message was read from the program's tables, which have no views; for ONNX, run `dbgviz generate` with its "
    "header, which does not help a DynamicMessage)"
)
_UPB = (
    "this program has Python's protobuf package, whose upb messages are not C++ objects; "
    "dbgviz cannot read those, even after `dbgviz generate`"
)


class CommandError(Exception):
    """Its text is all that the user sees."""


class UsageError(CommandError):
    """The arguments do not fit the subcommand."""


class NotSetError(CommandError):
    """A path is sound, but this object lacks what it leads to."""


class UnknownTypeError(CommandError):
    """A file with another runtime may know the type."""


class Console(Protocol):
    """One run of `viz` in one debugger."""

    registry: Registry

    def evaluate(self, expression: str) -> tuple[str, int]:
        """The type name and address of an object behind any pointer, or no name and an integer's value."""

    def value_of(self, expression: str) -> DebuggerValue:
        """For looking into a type that no loaded file shows. Like `evaluate`, it raises Damage."""

    def core_file(self) -> str | None: ...

    def watch(self, watch: FieldWatch) -> list[int]:
        """Keeps watchpoints on `watch.words`, and stops when `watch.news` has any. Returns their numbers."""

    def is_running(self) -> bool: ...

    def trace(self, tracer: Tracer) -> Breakpoints: ...

    def write(self, text: str) -> None: ...

    def can_encode(self, text: str) -> bool: ...

    def check_interrupt(self) -> None:
        """Raises KeyboardInterrupt after Ctrl-C."""

    def forget_children(self) -> None:
        """Has the debugger ask again for those that it has kept."""


class Session:
    terminal = 2  # The file descriptor for progress and warnings.

    def __init__(self, console: Console) -> None:
        self.registry = console.registry
        self.evaluate = console.evaluate
        self.check_interrupt = console.check_interrupt
        self.console = console

    def encodable(self, text: str, escape: Callable[[str], str] = escape_non_ascii) -> str:
        return text if text.isascii() or self.console.can_encode(text) else escape(text)

    def write(self, text: str, escape: Callable[[str], str] = escape_non_ascii) -> None:
        """Writes in pieces, so that Ctrl-C can stop it. `escape` spells what the terminal cannot show."""
        for start in range(0, len(text), _PIECE_CHARACTERS):
            self.check_interrupt()
            self.console.write(self.encodable(text[start : start + _PIECE_CHARACTERS], escape))

    def write_pieces(self, pieces: Iterable[str], escape: Callable[[str], str] = escape_non_ascii) -> None:
        """The start is held back, so that only a very long text can be followed by an error."""
        remaining, held, size = iter(pieces), [], 0
        for piece in remaining:
            held.append(piece)
            size += len(piece)
            if size > _HELD_CHARACTERS:
                break
        for piece in chain(held, remaining):
            self.write(piece, escape)

    def write_lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line + "\n")

    def warn(self, text: str) -> None:
        """Beside output that a program reads, which a debugger would capture along with its own error stream."""
        with suppress(OSError):
            os.write(self.terminal, f"warning: {escape_non_ascii(escape_unprintable(text))}\n".encode())

    @contextmanager
    def progress(self, label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        """Gives a function to call with each amount of work done. It is also where Ctrl-C takes effect."""
        done, due, is_shown = 0, time.monotonic() + _QUIET_SECONDS, False

        def advance(amount: int) -> None:
            nonlocal done, due, is_shown
            self.check_interrupt()
            done += amount
            if time.monotonic() >= due:
                due, is_shown = time.monotonic() + _REDRAW_SECONDS, True
                self._replace_status_line(f"{label}: {f'{100 * done // total}%' if total else done} (Ctrl-C stops)")

        try:
            yield advance
        finally:
            if is_shown:
                self._replace_status_line("")

    def _replace_status_line(self, text: str) -> None:
        """Goes straight to the terminal, as a script that captures a command gets the debugger's error stream too."""
        if os.isatty(self.terminal):
            with suppress(OSError):
                os.write(self.terminal, f"\r{text}\x1b[K".encode())


def known_command(name: str) -> str:
    if name not in SUBCOMMANDS:
        raise CommandError(f"there is no command {name}{advice(name, SUBCOMMANDS, 'commands')}")
    return name


def not_shown(session: Session, expression: str, type_name: str) -> str:
    to_generate = "generate again with the file that declares it" if session.registry.files else "give it a view"
    remedy = library_note(session, type_name) or upb_note(session) or f"name a message inside it, or {to_generate}"
    return f"{expression} is of type {type_name}, which no loaded file shows; {remedy}"


def library_note(session: Session, type_name: str) -> str:
    reader, prefixes = session.registry.program_types(), session.registry.library_prefixes
    is_of_library = any(each.startswith(prefixes) for each in type_name.split("<"))
    return reader.libraries.why_not() if reader is not None and is_of_library else ""


def views_note(node: Node) -> str:
    """The end of a reply that something lacks a role."""
    is_learned = node.type is not None and node.type.message is not None and node.type.catalog.is_learned
    return _NO_VIEWS if is_learned else ""


def upb_note(session: Session) -> str:
    reader = session.registry.program_types()
    return _UPB if reader is not None and reader.has_upb() else ""


def advice(typed: str, names: Collection[str], plural: str = "") -> str:
    """The end of an error about a name that does not exist. With a `plural`, it can list those that do."""
    from difflib import get_close_matches

    close = get_close_matches(typed, names, 1, 0.7)
    if close:
        return f"; did you mean {close[0]}?"
    listed = [*names][:_LISTED_NAMES] + ["..."] * (len(names) > _LISTED_NAMES)
    return f"; the {plural} are {', '.join(listed)}" if names and plural else ""
