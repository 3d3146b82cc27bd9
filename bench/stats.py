"""The time and memory of `viz stats` on 25M floats in a core, against numpy on the same array."""

from __future__ import annotations

import json
import math
import time
import timeit
from functools import partial
from itertools import product
from typing import Any, Iterator

import numpy as np

from support.harness.caching import once
from support.harness.debugger_numpy import choose_numpy

from .builds import Build
from .debugging import DEBUGGERS, timed
from .inputs import FLOATS, NODES, holding, model_with_one_weight, weights
from .measure import Comparison, Rounds, Samples, require

WEIGHT = "viz stats model.graph.initializer[0] --json"
MODEL = "viz stats model --json"


def _numpy_statistics(array: Any) -> dict[str, float]:
    finite = array[np.isfinite(array)]
    nan = np.count_nonzero(np.isnan(array))
    inf = array.size - finite.size - nan
    return {"min": finite.min(), "max": finite.max(), "mean": finite.mean(dtype="f8"), "nan": nan, "inf": inf}


@once
def _expected(floats: int) -> dict[str, float]:
    return _numpy_statistics(weights(floats))


def _their_seconds(floats: int) -> list[float]:
    """The best of several runs, as most wait for new pages."""
    array = weights(floats)
    return [min(timeit.repeat(lambda: _numpy_statistics(array), timer=time.process_time, repeat=3, number=1))]


def _costs(debugger: str, has_numpy: bool, floats: int, build: Build) -> list[float]:
    """As for the yardstick, numpy is already imported, and the threads that it starts have stopped spinning."""
    commands = [f"{choose_numpy(debugger, has_numpy)}; import time; time.sleep(0.5)", WEIGHT, WEIGHT, MODEL]
    choice, *timings = timed(
        debugger, holding(model_with_one_weight(floats, NODES)), build.onnx_visualizers(), commands
    )
    require("Error" not in choice.reply, f"importing numpy in {debugger}", choice.reply)
    expected = _expected(floats)
    for timing in timings:
        [row] = json.loads(timing.reply)
        require(all(math.isclose(row[key], value) for key, value in expected.items()), f"viz stats in {debugger}", row)
    return [*(timing.seconds for timing in timings), max(timing.extra_megabytes for timing in timings)]


def stats_of_a_weight(rounds: Rounds) -> Iterator[Comparison]:
    for floats, (has_numpy, target), debugger in product(rounds.sizes(FLOATS), ((True, 1.3), (False, 10)), DEBUGGERS):
        theirs, first, later, searching, megabytes = rounds.measure(
            partial(_costs, debugger, has_numpy, floats), partial(_their_seconds, floats)
        )
        title = f"viz stats / numpy, {floats // 10**6}M floats, {debugger} {'with' if has_numpy else 'without'} numpy"
        yield Comparison(f"{title}, first command", first, theirs, target)
        yield Comparison(f"{title}, later", later, theirs, target)
        yield Comparison(f"{title}, later, searching {NODES:,} nodes too", searching, theirs, None)
        tensor = Samples([weights(floats).nbytes / 1e6])
        yield Comparison(f"{title}, extra memory / the tensor", megabytes, tensor, 1, "MB")
