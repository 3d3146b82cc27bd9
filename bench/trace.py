"""What `viz trace` adds to each operation of a real transformer. It is time on the clock, since the program waits."""

from __future__ import annotations

import time
from functools import partial
from typing import Iterator

from support.harness.caching import scratch_directory
from support.harness.debuggers import Setting
from support.harness.transcripts import transcript
from support.obtain.models import all_minilm
from support.oracles.traces import rows_in
from support.subjects.onnxruntime_inference import running

from .builds import Build
from .debugging import DEBUGGERS
from .measure import Comparison, Rounds, Samples, require

_OPERATIONS, _ALLOWED_SECONDS = 491, 0.04


def _run(debugger: str, build: Build, *commands: str) -> tuple[float, str]:
    program, files, start = running(all_minilm()), build.universal_files(), time.monotonic()
    *_, output = transcript(Setting(debugger, on_core=False), program, files, [*commands, "continue"])
    return time.monotonic() - start, output


def _seconds_each(debugger: str, build: Build) -> list[float]:
    untraced, _ = _run(debugger, build)
    found = []
    for options in ("--until nan", f"--save {scratch_directory()}"):
        seconds, output = _run(debugger, build, f"viz trace {options}")
        require(len(rows_in(output)) == _OPERATIONS, f"viz trace in {debugger}", output)
        found.append((seconds - untraced) / _OPERATIONS)
    return found


def a_transformer(rounds: Rounds) -> Iterator[Comparison]:
    for debugger in DEBUGGERS:
        for option, seconds in zip(("--until nan", "--save"), rounds.measure(partial(_seconds_each, debugger))):
            title = f"viz trace {option}, one operation of all-MiniLM-L6-v2 / 40 ms, {debugger}"
            yield Comparison(title, seconds, Samples([_ALLOWED_SECONDS]), 1)
