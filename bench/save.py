"""The cost of `viz save` of a 100 MB model in a core, against the program's own serializing and writing."""

from __future__ import annotations

import filecmp
from functools import partial
from pathlib import Path
from typing import Iterator

from onnx import GraphProto, numpy_helper

from support.harness.caching import scratch_directory

from .builds import Build
from .debugging import DEBUGGERS, timed
from .inputs import FLOATS, NODES, convolutions, doing, holding, model_file, model_with_one_weight, weights
from .measure import Comparison, Rounds, own_seconds, require

LAYERS = 200  # About as many as ResNet-50 has, which is also 100 MB.


def _our_seconds(debugger: str, model: Path, warm_up: list[str], build: Build) -> float:
    saved = scratch_directory() / "saved.onnx"
    timing = timed(debugger, holding(model), build.onnx_visualizers(), [*warm_up, f"viz save model {saved}"])[-1]
    _check_and_remove(saved, model, f"viz save in {debugger}", timing.reply)
    return timing.seconds


def _check_and_remove(saved: Path, model: Path, work: str, reply: str) -> None:
    """Removing it lets each writer reuse the system's pages, which is far cheaper than getting new ones."""
    require(saved.exists() and filecmp.cmp(saved, model, shallow=False), work, reply)
    saved.unlink()


def _their_seconds(model: Path) -> list[float]:
    saved = scratch_directory() / "saved.onnx"
    theirs = own_seconds(doing("wire", model, saved))
    _check_and_remove(saved, model, "SerializeToOstream()", "")
    return [theirs]


def _seconds(debugger: str, model: Path, build: Build) -> list[float]:
    small_save = f"viz save model.graph.node[0] {scratch_directory() / 'saved.onnx'}"
    return [_our_seconds(debugger, model, warm_up, build) for warm_up in ([], [small_save])]


def _model_in_layers(floats: int, layers: int) -> Path:
    parts = (
        numpy_helper.from_array(part, f"conv{n}_weights") for n, part in enumerate(weights(floats).reshape(layers, -1))
    )
    return model_file(GraphProto(node=convolutions(layers), initializer=parts))


def saving_a_model(rounds: Rounds) -> Iterator[Comparison]:
    for scale in rounds.scales:
        for make, nodes, target in ((_model_in_layers, LAYERS, 1.5), (model_with_one_weight, NODES, 5)):
            model = make(FLOATS * scale, nodes * scale)
            for debugger in DEBUGGERS:
                work = partial(_seconds, debugger, model)
                theirs, first, later = rounds.measure(work, partial(_their_seconds, model))
                title = f"viz save / SerializeToOstream(), {100 * scale:,} MB and {nodes * scale:,} nodes, {debugger}"
                yield Comparison(f"{title}, first command", first, theirs, target)
                yield Comparison(f"{title}, later", later, theirs, target)
