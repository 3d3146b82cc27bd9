"""The cost of `viz graph --around` in a core, against DebugString() on a model that also holds large weights."""

from __future__ import annotations

import os
from itertools import product
from pathlib import Path
from typing import Iterator

from .builds import Build
from .debugging import DEBUGGERS, timed
from .inputs import NODES, doing, holding, model_with_one_weight
from .measure import Comparison, Rounds, own_seconds, require

COMMAND = "viz graph model.graph --around conv5000_out"


def _seconds(debugger: str, build: Build) -> list[float]:
    timings = timed(debugger, holding(model_with_one_weight()), build.onnx_visualizers(), [COMMAND, COMMAND])
    for timing in timings:
        has_both_ends = 'Conv "conv5000"' in timing.reply and 'Conv "conv5001"' in timing.reply
        require(has_both_ends, f"{COMMAND} in {debugger}", timing.reply)
    return [timing.seconds for timing in timings]


def around_a_value(rounds: Rounds) -> Iterator[Comparison]:
    program = doing("text", model_with_one_weight(), Path(os.devnull))
    theirs, *ours = rounds.measure(
        lambda build: [seconds for debugger in DEBUGGERS for seconds in _seconds(debugger, build)],
        lambda: [own_seconds(program)],
    )
    for (debugger, when), seconds in zip(product(DEBUGGERS, ("first", "later")), ours):
        title = f"viz graph --around / DebugString(), 100 MB and {NODES:,} nodes, {debugger}, {when} command"
        yield Comparison(title, seconds, theirs, 0.2)
