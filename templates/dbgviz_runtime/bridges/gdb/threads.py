"""The threads of the selected inferior. Reading them leaves the user's thread and frame selected."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Iterator

import gdb

from ...target.program import THREAD_POINTERS, Frame, Thread


def threads(most_frames: int) -> list[Thread]:
    selected, selected_frame, found = gdb.selected_thread(), None, []
    with suppress(gdb.error):
        selected_frame = gdb.selected_frame()
    try:
        for thread in sorted(gdb.selected_inferior().threads(), key=lambda each: each.num):
            found.append(Thread(thread.num, thread.ptid[1] or thread.ptid[0], thread == selected, {}, []))
            with suppress(gdb.error):  # What came before a frame that cannot be unwound stays.
                thread.switch()
                found[-1].registers.update(_registers(gdb.newest_frame()))
                found[-1].frames.extend(_frames(most_frames))
    finally:
        if selected is not None:
            selected.switch()
        if selected_frame is not None:
            selected_frame.select()
    return found


def _registers(frame: gdb.Frame) -> Iterator[tuple[str, int]]:
    for name in (*(each.name for each in frame.architecture().registers("general")), *THREAD_POINTERS):
        with suppress(gdb.error, ValueError):
            yield name, _unsigned(frame.read_register(name))


def _frames(most: int) -> Iterator[Frame]:
    frame: gdb.Frame | None = gdb.newest_frame()
    for left in reversed(range(most)):
        if frame is None:
            return
        line = frame.find_sal()
        source = f"{os.path.basename(line.symtab.filename)}:{line.line}" if line.symtab and line.line else ""
        name = "<signal handler called>" if frame.type() == gdb.SIGTRAMP_FRAME else frame.name() or ""
        yield Frame(frame.pc(), _unsigned(frame.read_register("sp")), name, source)
        frame = frame.older() if left else None


def _unsigned(register: gdb.Value) -> int:
    return int(register) % (1 << 8 * register.type.sizeof)
