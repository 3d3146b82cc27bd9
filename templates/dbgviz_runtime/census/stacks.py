"""Which part of memory is each thread's stack, and which part of that the thread has left behind."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..base import limits
from ..target.program import THREAD_POINTERS, Program, Thread
from ..target.writable_memory import WritableMemory

_RED_ZONE = 128  # A function may use this much below the stack pointer.
_SIGNAL_FRAME = 1024  # It holds the registers of the code that the signal interrupted.
_UNTOUCHED = 64
_PATH_AT_END = re.compile(rb"[^\0]\0(\0{4}|\0{8})\Z")


class Stack(NamedTuple):
    thread: Thread
    live: list[range]  # A thread that handles a signal may have two.
    dead: list[range]


def stacks_of(program: Program, memory: WritableMemory, needs_frames: bool) -> list[Stack]:
    """Unwinding is slow, and needed only for a thread that is not on its own stack."""
    main = _main_stack(program, memory)
    stacks = [] if needs_frames else [_stack_of(program, memory, main, each) for each in program.threads(1)]
    if stacks and all(each.dead for each in stacks):
        return stacks
    return [_stack_of(program, memory, main, each) for each in program.threads(limits.FRAMES)]


def _main_stack(program: Program, memory: WritableMemory) -> range | None:
    """Linux ends it with the program's path and a null word. It is the last region too, but not under an emulator."""
    backwards = memory.regions[::-1]
    marked = (each for each in backwards if _PATH_AT_END.search(program.read(each.stop - 16, 16) or b""))
    return next(marked, next(iter(backwards), None))


def _stack_of(program: Program, memory: WritableMemory, main: range | None, thread: Thread) -> Stack:
    pointers: dict[range, list[int]] = {}
    for frame in thread.frames:
        region = memory.region_at(frame.sp)
        if region is not None:
            pointers.setdefault(region, []).append(frame.sp)
    stack = Stack(thread, [], [])
    own = [thread.registers[name] for name in THREAD_POINTERS if thread.registers.get(name)]
    for region, inside in pointers.items():
        # A fibre or a signal's handler may run in the heap, which starts with a header.
        is_main = region == main
        is_only_stack = is_main or program.read(region.start, _UNTOUCHED) == bytes(_UNTOUCHED)
        low, high = max(region.start, min(inside) - _RED_ZONE) & -8, max(inside)
        top = next((each for each in own if high < each < region.stop), None)
        top = top or (region.stop if is_main or (is_only_stack and not own) else None)
        stack.live.append(range(low, top or min(region.stop, high + _SIGNAL_FRAME)))
        if top and is_only_stack and thread.frames[0].sp in region:  # An unwinder may have skipped frames.
            stack.dead.append(range(region.start, low))
    return stack
