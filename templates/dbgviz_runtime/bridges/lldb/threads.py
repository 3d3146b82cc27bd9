"""The threads of a process."""

from __future__ import annotations

from typing import Iterator

import lldb

from ...target.program import THREAD_POINTERS, Frame, Thread


def threads(process: lldb.SBProcess, most_frames: int) -> list[Thread]:
    selected = process.GetSelectedThread().GetIndexID()
    return [
        Thread(
            thread.GetIndexID(),
            thread.GetThreadID(),
            thread.GetIndexID() == selected,
            dict(_registers(thread.GetFrameAtIndex(0))),
            [*_frames(thread, most_frames)],
        )
        for thread in sorted(process, key=lambda each: each.GetIndexID())
    ]


def _registers(frame: lldb.SBFrame) -> Iterator[tuple[str, int]]:
    """Among the general ones, LLDB lists each part of a register too."""
    general, width = frame.GetRegisters().GetValueAtIndex(0), frame.GetThread().GetProcess().GetAddressByteSize()
    for register in (*general, *map(frame.FindRegister, THREAD_POINTERS)):
        if register.IsValid() and register.GetByteSize() == width:
            yield register.GetName(), register.GetValueAsUnsigned()


def _frames(thread: lldb.SBThread, most: int) -> Iterator[Frame]:
    for number in range(most):
        frame = thread.GetFrameAtIndex(number)
        if not frame.IsValid():
            return
        line, name = frame.GetLineEntry(), frame.GetDisplayFunctionName() or ""
        source = f"{line.GetFileSpec().GetFilename()}:{line.GetLine()}" if line.GetFileSpec().IsValid() else ""
        yield Frame(frame.GetPC(), frame.GetSP(), "" if name.startswith("___lldb_unnamed") else name, source)
