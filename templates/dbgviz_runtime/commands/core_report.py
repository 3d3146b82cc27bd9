"""What `dbgviz core` prints: each thread's stack with the messages that it holds, and then the census."""

from __future__ import annotations

import os
import re
from heapq import nsmallest
from itertools import groupby
from typing import Iterator

from ..base import limits
from ..base.damage import Damage
from ..base.report_text import indented
from ..catalog import redaction
from ..census import wording
from ..census.classes import Kind
from ..census.holdings import holdings_of
from ..census.stacks import Stack
from ..protobuf.for_tickets import for_a_ticket
from ..protobuf.memory_reader import read_contents
from ..protobuf.text_writer import first_lines
from ..target.program import Frame
from ..verification.static_runtime import OWN_SCHEMA
from .file_writers import WRITERS, Request
from .shell.session import CommandError, Session
from .viz_messages import take_census
from .viz_save import save

_FIRST_LINES, _LAST_LINES, _MESSAGE_LINES, _NAME_CHARACTERS, _UNHELD = 48, 8, 40, 160, 10


def _is_protobufs(kind: Kind) -> bool:
    """Its descriptors hold such messages."""
    return kind.type is not None and kind.type.message is not None and kind.type.message.file == OWN_SCHEMA


class CoreReport:
    def __init__(self, session: Session, folder: str, shows_values: bool) -> None:
        self._session, self._folder, self._shows_values = session, folder, shows_values
        self.census = take_census(session, needs_frames=True)
        self.is_incomplete = False  # Some message could not be saved.
        self._shown: dict[int, int] = {}  # The first thread that holds each message.
        self._stacks: dict[tuple[int, ...], int] = {}

    def lines(self, signal: str) -> Iterator[str]:
        """The thread that got the signal is first. Frames have no arguments, as those may be strings."""
        for stack in sorted(self.census.stacks, key=lambda each: not each.thread.is_selected):
            thread = stack.thread
            yield f"Thread {thread.number} (id {thread.system_id})" + f", which got {signal}" * (
                thread.is_selected and bool(signal)
            )
            yield from indented(self._frame_lines(stack))
            yield from indented(self._message_lines(stack))
            yield ""
        yield from self._unheld_lines()
        yield "All messages"
        yield from indented(wording.summary_lines(self.census))

    def _unheld_lines(self) -> Iterator[str]:
        """An asynchronous server keeps its requests there, between two events."""
        census = self.census
        others = (
            each for each in census.top_level() if each not in self._shown and not _is_protobufs(census.kind(each))
        )
        largest = nsmallest(_UNHELD, others, key=census.rank)
        if largest:
            yield "The largest top-level messages that no thread holds"
            yield from indented(wording.description_of(census, each) for each in largest)
            yield ""

    def _frame_lines(self, stack: Stack) -> Iterator[str]:
        frames, number = stack.thread.frames, stack.thread.number
        first = self._stacks.setdefault(tuple(each.pc for each in frames), number)
        if first != number or not frames:
            yield f"The same frames as thread {first}." if frames else "Its registers cannot be read."
            return
        lines = []
        for text, run in groupby(enumerate(frames), lambda each: self._frame_text(each[1])):
            first, *repeats = (place for place, _ in run)
            lines.append(f"#{first:<2} {text}" + (f", and the same to #{repeats[-1]}" if repeats else ""))
        if len(lines) > _FIRST_LINES + _LAST_LINES + 1:
            lines[_FIRST_LINES:-_LAST_LINES] = ["..."]
        yield from lines
        if len(frames) == limits.FRAMES:
            yield "Any further frames were not read."

    def _frame_text(self, frame: Frame) -> str:
        """A module and an offset are what a symbolizer needs for a stripped program."""
        module = self.census.classes.modules.at(frame.pc)
        place = f"{frame.pc:#x}" if module is None else f"{module.file_name}+{frame.pc - module.extent.start:#x}"
        name = frame.function[:_NAME_CHARACTERS] + "..." * (len(frame.function) > _NAME_CHARACTERS)
        return f"{name} at {frame.source or place}" if name else place

    def _message_lines(self, stack: Stack) -> Iterator[str]:
        census, number = self.census, stack.thread.number
        for holding in holdings_of(census, stack):
            index = holding.message
            yield wording.holding_text(census, holding)
            if self._shown.setdefault(index, number) != number:
                yield f"  It is shown under thread {self._shown[index]}."
            elif census.is_live[index] and census.kind(index).type is not None:
                yield from indented(self._contents_lines(index))
                yield from indented(self._saved(index, number) if self._folder else ())

    def _contents_lines(self, index: int) -> list[str]:
        type_ = self.census.kind(index).type
        assert type_ is not None
        redaction.settings.applies = True
        try:
            contents = for_a_ticket(read_contents(type_, self.census.addresses[index], exact=False), self._shows_values)
        except Damage as damage:
            return [str(damage)]
        finally:
            redaction.settings.applies = False
        lines = first_lines(contents, _MESSAGE_LINES + 1)
        return [*lines[:_MESSAGE_LINES], *["..."] * (len(lines) > _MESSAGE_LINES)] or ["No field is set."]

    def _saved(self, index: int, thread: int) -> list[str]:
        title = re.sub(r"[^\w.]", "_", self.census.kind(index).title)
        stem = os.path.join(self._folder, f"thread-{thread}-{title}-{self.census.addresses[index]:x}")
        request = Request(self._session, wording.expression_of(self.census, index))
        try:
            _, notes = save(WRITERS[".binpb"], request, f"{stem}.binpb")
            save(WRITERS[".txtpb"], request, f"{stem}.txtpb")
        except CommandError as error:
            self.is_incomplete = True
            return [f"Not saved: {error}"]
        return [f"Saved as {os.path.basename(stem)}.binpb and .txtpb", *notes]
