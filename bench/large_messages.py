"""The memory that whole-message commands take on a very large message, and the time to find one key of a large map."""

from __future__ import annotations

import filecmp
from functools import partial
from pathlib import Path
from typing import Iterator

from support.harness.caching import scratch_directory
from support.harness.debuggers import core_of
from support.harness.programs import Program

from .builds import Build
from .debugging import DEBUGGERS, Timing, timed
from .inputs import BULK_SCHEMA, program_on
from .measure import Comparison, Rounds, Samples, own_seconds, require

_ALLOWED = Samples([100])
_SIZES = {"items": ("sub-messages", 100_000), "blob": ("bytes", 50_000_000)}
_FORMATS = {".binpb": "", ".txtpb": "text", ".json": "json"}  # With the command that prints each.


def _bulk(*arguments: object) -> Program:
    return program_on(BULK_SCHEMA, "bulk.cc", *arguments)


def _timing(debugger: str, program: Program, command: str, build: Build) -> Timing:
    return timed(debugger, program, build.visualizers_of(BULK_SCHEMA), [command])[0]


def _writing(debugger: str, program: Program, command: str, expected: Path, build: Build) -> list[float]:
    """What GDB prints goes to a file. LLDB keeps what a command prints until it has ended."""
    written = scratch_directory() / expected.name
    is_printed = command != "save"
    line = f"viz {command} bulk" if is_printed else f"viz save bulk {written}"
    timing = _timing(
        debugger, program, f"pipe {line} | cat >{written}" if is_printed and debugger == "gdb" else line, build
    )
    if is_printed and debugger == "lldb":
        written.write_text(timing.reply)
    require(written.exists() and filecmp.cmp(written, expected, shallow=False), line, timing.reply)
    written.unlink()
    return [timing.seconds, timing.extra_megabytes]


def _finding(debugger: str, program: Program, build: Build) -> list[float]:
    timing = _timing(debugger, program, "viz find bulk needle", build)
    require(timing.reply.startswith("bulk.") and timing.reply.count("\n") == 1, "viz find", timing.reply)
    return [timing.seconds, timing.extra_megabytes]


def whole_commands(rounds: Rounds) -> Iterator[Comparison]:
    for field, (unit, usual) in _SIZES.items():
        for count in rounds.sizes(usual):
            yield from _whole_commands_on(rounds, field, count, f"{count:,} {unit}")
            core_of(_bulk(field, count)).unlink()


def _whole_commands_on(rounds: Rounds, field: str, count: int, subject: str) -> Iterator[Comparison]:
    program = _bulk(field, count)
    for suffix, printing in _FORMATS.items():
        expected = scratch_directory() / f"expected{suffix}"
        theirs = Samples([own_seconds(_bulk(field, count, expected))])
        works = {f"viz save {suffix}": "save", **({f"viz {printing}": printing} if printing else {})}
        for debugger in DEBUGGERS:
            for title, command in works.items():
                seconds, megabytes = rounds.measure(partial(_writing, debugger, program, command, expected))
                yield Comparison(f"{title}, {subject} / protobuf's own writer, {debugger}", seconds, theirs, None)
                yield Comparison(
                    f"{title}, {subject}, extra memory / allowed, {debugger}", megabytes, _ALLOWED, 1, "MB"
                )
        expected.unlink()
    for debugger in DEBUGGERS:
        seconds, megabytes = rounds.measure(partial(_finding, debugger, program))
        yield Comparison(f"viz find, {subject} / protobuf's JSON writer, {debugger}", seconds, theirs, None)
        yield Comparison(f"viz find, {subject}, extra memory / allowed, {debugger}", megabytes, _ALLOWED, 1, "MB")


def _keys(debugger: str, count: int, build: Build) -> list[float]:
    """The first command only loads the runtime. A map by itself is printed as a tree, and its owner in text format."""
    numbers = (count // 2, count // 3)
    commands = ["viz text bulk.blob", f"viz limit objects {4 * count}"]
    commands += [*(f'viz text bulk.by_sku["sku-{n}"]' for n in numbers), "viz text bulk.by_sku", "viz text bulk"]
    _, _, *keys, alone, owner = timed(debugger, _bulk("by_sku", count), build.visualizers_of(BULK_SCHEMA), commands)
    for number, timing in zip(numbers, keys):
        require(timing.reply == f'sku: "sku-{number}"\nunits: {number}\n', "one key", timing.reply)
    require(alone.reply.count('["sku-') == owner.reply.count("by_sku {") == count, "the whole map", alone.reply)
    return [each.seconds for each in (*keys, alone, owner)]


def one_key(rounds: Rounds) -> Iterator[Comparison]:
    for count in rounds.sizes(100_000):
        for debugger in DEBUGGERS:
            first, following, alone, owner = rounds.measure(partial(_keys, debugger, count))
            title = f"key of a map of {count:,} / viz text of"
            yield Comparison(f"one {title} the map, {debugger}", first, alone, 0.25)
            yield Comparison(f"the next {title} the map, {debugger}", following, alone, 0.01)
            yield Comparison(f"one {title} its message, {debugger}", first, owner, None)
