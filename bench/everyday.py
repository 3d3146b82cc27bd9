"""Whole debugger runs of everyday commands, with dbgviz and without it, and the search of a real model."""

from __future__ import annotations

import resource
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

from support.harness.debuggers import STOP, Setting
from support.harness.programs import Program
from support.harness.transcripts import transcript
from support.obtain.models import all_minilm
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.everyday import generated_code, holder_of, line_of, service

from .builds import Build
from .debugging import DEBUGGERS, timed
from .measure import Comparison, Rounds, require

_FRAMES = 1000


def _seconds_of_run(debugger: str, program: Program, stop: str, command: str, visualizers: Path | None) -> list[float]:
    """It includes starting the debugger and running the program to its stop."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    [reply] = transcript(Setting(debugger, on_core=False), program, visualizers, [command], stop)
    seconds = used() - start
    require(visualizers is None or "bank." in reply or "onnx." in reply or "float32[" in reply, command, reply)
    return [seconds]


def _compared(
    rounds: Rounds, title: str, run: Callable[[Path | None], list[float]], visualizers: Callable[[Build], Path]
) -> Comparison:
    bare, loaded = rounds.measure(lambda build: run(visualizers(build)), partial(run, None))
    return Comparison(f"{title} / the same run without dbgviz", loaded, bare, 3)


def _for_the_service(build: Build) -> Path:
    release = obtain(SYSTEM)
    return build.visualizers(generated_code(release) / "service.pb.h", "--", *release.compile_flags)


def beside_the_bare_debugger(rounds: Rounds) -> Iterator[Comparison]:
    subjects = {
        "all-MiniLM-L6-v2": (holder_of(all_minilm()), STOP, "model", Build.onnx_visualizers),
        "a bushy 2 MB message": (service(), line_of("forest"), "bushy", _for_the_service),
    }
    for name, (program, stop, variable, visualizers) in subjects.items():
        by_pointer = "-P1 &" if variable == "model" else ""  # LLDB 19 has no other way into an incomplete type.
        commands = {"gdb": (f"print {variable}", "info locals"), "lldb": (f"v {by_pointer}{variable}", "v")}
        for debugger in DEBUGGERS:
            for command in commands[debugger]:
                run = partial(_seconds_of_run, debugger, program, stop, command)
                yield _compared(rounds, f"{command} on {name}, {debugger}", run, visualizers)
    for debugger in DEBUGGERS:
        for messages, arguments in ((1, ("0", str(_FRAMES))), (2, (str(_FRAMES),))):
            run = partial(_seconds_of_run, debugger, Program(service().executable, arguments), STOP, "bt")
            title = f"bt of {_FRAMES:,} frames with {messages} of their arguments a message, {debugger}"
            yield _compared(rounds, title, run, _for_the_service)


def _seconds_of_searches(debugger: str, build: Build) -> list[float]:
    """Each is the first command of its run."""
    seconds = []
    for command in ("viz stats model", "viz find model 12", "viz find model nan"):
        [timing] = timed(debugger, holder_of(all_minilm()), build.onnx_visualizers(), [command])
        require("error" not in timing.reply and "stopped" not in timing.reply, command, timing.reply)
        seconds.append(timing.seconds)
    return seconds


def finding_in_a_model(rounds: Rounds) -> Iterator[Comparison]:
    for debugger in DEBUGGERS:
        stats, *searches = rounds.measure(partial(_seconds_of_searches, debugger))
        for text, search in zip(("12", "nan"), searches):
            yield Comparison(f"viz find of {text} in all-MiniLM-L6-v2 / viz stats, {debugger}", search, stats, 2)
