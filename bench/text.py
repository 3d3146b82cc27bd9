"""The cost of `viz text` on a large ONNX model in a core, against the program's own DebugString()."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Iterator

from onnx import GraphProto

from support.harness.caching import scratch_directory

from .builds import Build
from .debugging import DEBUGGERS, timed
from .inputs import NODES, convolutions, doing, holding, model_file
from .measure import Comparison, Rounds, own_seconds, require

COMMAND = "viz text model"


def _seconds(debugger: str, model: Path, expected: Path, build: Build) -> list[float]:
    timings = timed(debugger, holding(model), build.onnx_visualizers(), [COMMAND] * 2)
    for timing in timings:
        require(timing.reply == expected.read_text(), f"{COMMAND} in {debugger}", timing.reply)
    return [timing.seconds for timing in timings]


def text_of_a_model(rounds: Rounds) -> Iterator[Comparison]:
    model = model_file(GraphProto(node=convolutions(NODES)))
    expected = scratch_directory() / "text"
    writer = doing("text", model, expected)
    for debugger in DEBUGGERS:
        theirs, first, later = rounds.measure(
            partial(_seconds, debugger, model, expected), lambda: [own_seconds(writer)]
        )
        title = f"viz text / DebugString(), {NODES:,} ONNX nodes, {debugger}"
        yield Comparison(f"{title}, first command", first, theirs, 20)
        yield Comparison(f"{title}, later", later, theirs, 20)
