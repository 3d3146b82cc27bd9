"""The cost of a breakpoint's condition that calls an accessor in GDB, against one that reads the member itself."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Iterator

from support.harness.caching import scratch_directory

from .builds import Build
from .debugging import timed_live
from .inputs import BULK_SCHEMA, program_on
from .measure import Comparison, Rounds, require

# It answers every call with the number of calls so far, and so shows what GDB itself spends on an xmethod.
_IDLE = """
import itertools, types, gdb.xmethod
calls = itertools.count(1)
class Worker(gdb.xmethod.XMethodWorker):
    def get_arg_types(self): return []
    def __call__(self, this): return gdb.Value(next(calls))
gdb.xmethods.append(types.SimpleNamespace(name="idle", enabled=True, match=lambda *_: [Worker()]))
"""


def _seconds(units: str, hits: int, visualizers: Path | None) -> list[float]:
    condition = f"break handle if {units} == {hits}"
    commands = ["set may-call-functions off", condition, "continue", "output item._impl_.units_"]
    *_, running, last = timed_live(program_on(BULK_SCHEMA, "hits.cc", hits), visualizers, commands)
    require(last.reply == str(hits), condition, last.reply)
    return [running.seconds]


def _our_seconds(hits: int, build: Build) -> list[float]:
    return _seconds("item.units()", hits, build.visualizers_of(BULK_SCHEMA))


def _yardsticks(hits: int, idle: Path) -> list[float]:
    return [*_seconds("item._impl_.units_", hits, None), *_seconds("item.units()", hits, idle)]


def with_an_accessor(rounds: Rounds) -> Iterator[Comparison]:
    idle = scratch_directory()
    (idle / "printers.py").write_text(_IDLE)
    for hits in rounds.sizes(1000):
        raw, floor, ours = rounds.measure(partial(_our_seconds, hits), partial(_yardsticks, hits, idle))
        title = f"a condition with an accessor, {hits:,} hits / one on the member, without dbgviz"
        yield Comparison(title, ours, raw, 1.4)
        yield Comparison(f"{title}, with an xmethod that reads nothing", floor, raw, None)
