"""`viz messages` on a core of 2 GB, against one pass of `set.isdisjoint` over the core's words."""

from __future__ import annotations

import json
import mmap
import time
from functools import partial
from typing import Iterator

from support.harness.debuggers import core_of
from support.harness.programs import Program
from support.obtain.protobuf_releases import SYSTEM

from .builds import Build
from .debugging import DEBUGGERS, timed
from .measure import Comparison, Rounds, Samples, require
from .universal import with_many_types

_MEGABYTES, _ALLOWED_MEGABYTES = 2048, 200
# The types and the messages. With a million, most of the time goes into measuring them, for which there is no target.
_HEAPS = ((10, 20_000, 2), (1000, 20_000, 2), (1000, 1_000_000, None))


def _one_pass(program: Program) -> list[float]:
    absent = set(range(0x5A5A << 48, (0x5A5A << 48) + 2000, 200))
    with core_of(program).open("rb") as file:
        data = memoryview(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
    start = time.process_time()
    require(absent.isdisjoint(data[: len(data) & -8].cast("Q")), "the yardstick", "it stopped early")
    return [time.process_time() - start]


def _census(debugger: str, program: Program, build: Build) -> list[float]:
    [census] = timed(debugger, program, build.universal_files(), ["viz messages --json"])
    counts = [row["count"] for row in json.loads(census.reply) if row["type"].startswith("many.")]
    require((len(counts), sum(counts)) == tuple(map(int, program.arguments[1:])), "viz messages", census.reply)
    return [census.seconds, census.extra_megabytes]


def messages_in_a_large_core(rounds: Rounds) -> Iterator[Comparison]:
    executable = with_many_types(SYSTEM, "heap.cc").executable
    for types, messages, target in _HEAPS:
        program = Program(executable, (str(_MEGABYTES), str(types), str(messages)))
        for debugger in DEBUGGERS:
            one_pass, seconds, megabytes = rounds.measure(
                partial(_census, debugger, program), partial(_one_pass, program)
            )
            title = f"viz messages, {messages:,} of {types:,} types in 2 GB"
            yield Comparison(f"{title} / isdisjoint, {debugger}", seconds, one_pass, target)
            allowed = Samples([_ALLOWED_MEGABYTES])
            yield Comparison(f"{title}, extra memory / allowed, {debugger}", megabytes, allowed, 1, "MB")
        core_of(program).unlink()
