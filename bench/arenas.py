"""The cost of `viz memory` in a core of TensorFlow Lite, against the program's own PrintInterpreterState."""

from __future__ import annotations

from functools import partial
from typing import Iterator

from support.harness.processes import output_of
from support.subjects import tflite

from .builds import Build
from .debugging import DEBUGGERS, timed
from .measure import Comparison, Rounds, require

COMMAND = "viz memory interpreter"


def _our_seconds(debugger: str, tensors: int, build: Build) -> float:
    generated = build.visualizers(tflite.REAL_HEADER, "--", *tflite.header_flags())
    [timing] = timed(debugger, tflite.real_program("many_tensors", str(tensors)), generated, [COMMAND])
    is_whole = timing.reply.count('"layer') == tensors and "not counted" not in timing.reply
    require(is_whole, f"{COMMAND} in {debugger}", timing.reply)
    return timing.seconds


def _their_seconds() -> list[float]:
    program = tflite.real_program("many_tensors", "10000")
    return [float(output_of([program.executable, *program.arguments]).split()[-1])]


def _seconds(debugger: str, build: Build) -> list[float]:
    return [_our_seconds(debugger, tensors, build) for tensors in (1_000, 10_000, 20_000)]


def arenas_of_an_interpreter(rounds: Rounds) -> Iterator[Comparison]:
    for debugger in DEBUGGERS:
        theirs, small, middle, large = rounds.measure(partial(_seconds, debugger), _their_seconds)
        yield Comparison(f"viz memory / PrintInterpreterState, 10,000 tensors, {debugger}", middle, theirs, 10)
        yield Comparison(f"viz memory, 10,000 / 1,000 tensors, {debugger}", middle, small, 10)
        yield Comparison(f"viz memory, 20,000 / 10,000 tensors, {debugger}", large, middle, 2.2)
