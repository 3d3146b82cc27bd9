"""The cost of expanding every sub-message of a list in LLDB, as a pane does, against the first release's formatters."""

from __future__ import annotations

import shutil
from functools import partial
from pathlib import Path
from typing import Iterator

from compatibility.frozen import FROZEN, released_scripts
from support.harness.caching import scratch_directory

from .builds import Build
from .debugging import Timing, timed
from .inputs import program_on
from .measure import Comparison, Rounds, require

_SCHEMA = FROZEN / "messages/ledger.proto"
_EXPAND = f'command script import "{Path(__file__).with_name("pane.py")}"'


def _expanding(count: int, visualizers: Path) -> Timing:
    return timed("lldb", program_on(_SCHEMA, "ledger.cc", count), visualizers, [_EXPAND, "expand ledger.lines"])[-1]


def _seconds(count: int, visualizers: Path) -> float:
    timing = _expanding(count, visualizers)
    is_right = timing.reply.splitlines() == [f'[{n}] memo="line {n}" cents={n}' for n in range(count)]
    require(is_right, "expanding", timing.reply)
    return timing.seconds


def _our_seconds(count: int, build: Build) -> list[float]:
    return [_seconds(count, build.visualizers_of(_SCHEMA))]


def _yardsticks(count: int, idle: Path) -> list[float]:
    floor = _expanding(count, idle)
    require(floor.reply.count("memo=idle cents=") == count, "expanding with idle formatters", floor.reply)
    return [_seconds(count, released_scripts()), floor.seconds]


def sub_messages_in_lldb(rounds: Rounds) -> Iterator[Comparison]:
    idle = scratch_directory()
    shutil.copy(Path(__file__).with_name("idle_formatters.py"), idle / "formatters.py")
    for count in rounds.sizes(1000):
        theirs, floor, ours = rounds.measure(partial(_our_seconds, count), partial(_yardsticks, count, idle))
        title = f"LLDB expanding {count:,} sub-messages / the formatters of a8214e1"
        yield Comparison(title, ours, theirs, 0.4)
        yield Comparison(f"{title}, with formatters that read nothing", floor, theirs, None)
