"""The cost of `viz text` on a large ONNX model in a core, against the program's own DebugString()."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Iterator

from onnx import GraphProto

from support.harness.caching import scratch_directory
from support.harness.tool import onnx_visualizers

from .debugging import DEBUGGERS, timed
from .inputs import NODES, convolutions, doing, holding, model_file
from .measure import Comparison, medians, own_seconds, require

COMMAND = "viz text model"


def _seconds(debugger: str, model: Path) -> list[float]:
    expected = scratch_directory() / "text"
    theirs = own_seconds(doing("text", model, expected))
    timings = timed(debugger, holding(model), onnx_visualizers(), [COMMAND] * 2)
    for timing in timings:
        require(timing.reply == expected.read_text(), f"{COMMAND} in {debugger}", timing.reply)
    return [theirs, *(timing.seconds for timing in timings)]


def text_of_a_model(repeats: int) -> Iterator[Comparison]:
    model = model_file(GraphProto(node=convolutions(NODES)))
    for debugger in DEBUGGERS:
        theirs, first, later = medians(repeats, partial(_seconds, debugger, model))
        title = f"viz text / DebugString(), {NODES:,} ONNX nodes, {debugger}"
        yield Comparison(f"{title}, first command", first, theirs, 20)
        yield Comparison(f"{title}, later", later, theirs, 20)
