"""What the first `viz` command of a debugger run costs on a small message, against starting the bare debugger."""

from __future__ import annotations

from functools import partial
from typing import Iterator

from .builds import Build
from .debugging import DEBUGGERS, bare_start, timed
from .inputs import BULK_SCHEMA, program_on
from .measure import Comparison, Rounds, require


def _seconds(debugger: str, count: int, build: Build) -> list[float]:
    program, seconds = program_on(BULK_SCHEMA, "bulk.cc", "items", count), []
    for visualizers in (build.visualizers_of(BULK_SCHEMA), build.universal_files()):
        [first] = timed(debugger, program, visualizers, ["viz text bulk"])
        require(first.reply.count("items {") == count, "the first command", first.reply)
        seconds.append(first.seconds)
    return seconds


def _yardsticks(debugger: str, count: int) -> list[float]:
    """A debugger reads a variable's debug info when the variable is first named, with or without dbgviz."""
    command = "output sizeof(bulk)" if debugger == "gdb" else "frame variable --depth 0 bulk"
    [naming] = timed(debugger, program_on(BULK_SCHEMA, "bulk.cc", "items", count), None, [command])
    require("error" not in naming.reply, command, naming.reply)
    return [*bare_start(debugger), naming.seconds]


def on_a_small_message(rounds: Rounds) -> Iterator[Comparison]:
    for debugger in DEBUGGERS:
        for count in rounds.sizes(3):
            work = partial(_seconds, debugger, count)
            work(rounds.build)  # It fills the cache of compiled modules.
            bare, floor, *ours = rounds.for_short_work().measure(work, partial(_yardsticks, debugger, count))
            for files, first in zip(("a generated file", "the universal file"), ours):
                title = f"first viz text of {count} sub-messages with {files} / a bare start, {debugger}"
                yield Comparison(title, first, bare, 0.6)
            yield Comparison(f"first naming the variable without dbgviz / a bare start, {debugger}", floor, bare, None)
