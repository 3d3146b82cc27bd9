"""Times commands in a new debugger, on a core or a live program."""

from __future__ import annotations

import json
import shlex
from pathlib import Path
from typing import NamedTuple, Sequence

from support.harness.caching import scratch_directory
from support.harness.debuggers import GDB, LLDB, STOP, core_of, each
from support.harness.processes import Command, output_of
from support.harness.programs import Program

from .processes import cost_of

DEBUGGERS = ("gdb", "lldb")
PRINT = {"gdb": "print", "lldb": "frame variable"}
_LOAD = {"gdb": "source {}", "lldb": 'command script import "{}"'}
_SCRIPT = {"gdb": "printers.py", "lldb": "formatters.py"}
_STOPWATCH = Path(__file__).with_name("stopwatch.py")


class Timing(NamedTuple):
    seconds: float
    extra_megabytes: float
    reply: str


def command_line(debugger: str, steps: list[str]) -> Command:
    return [*GDB, *each("-ex", steps)] if debugger == "gdb" else [*LLDB, *each("-o", steps)]


def loading(debugger: str, visualizers: Path | None) -> list[str]:
    return [] if visualizers is None else [_LOAD[debugger].format(visualizers / _SCRIPT[debugger])]


def bare_start(debugger: str) -> list[float]:
    return [cost_of(command_line(debugger, [])).seconds]


def timed(
    debugger: str, program: Program, visualizers: Path | None, commands: Sequence[str], cache: Path | None = None
) -> list[Timing]:
    """The first command that needs the runtime also pays for importing it, and for verifying the types.

    With an empty folder as its `cache`, it pays for compiling the runtime too.
    """
    core = core_of(program)
    if debugger == "gdb":
        opening = [f"file {program.executable}", f"core-file {core}"]
    else:
        opening = [f'target create "{program.executable}" --core "{core}"']
    return _timings(debugger, [*loading(debugger, visualizers), *opening, "up"], commands, cache)


def timed_live(program: Program, visualizers: Path | None, commands: Sequence[str]) -> list[Timing]:
    """In GDB, at the program's stop."""
    opening = [f"file {program.executable}", f"break {STOP}", f"run {shlex.join(program.arguments)}"]
    return _timings("gdb", [*loading("gdb", visualizers), *opening], commands)


def _timings(debugger: str, opening: list[str], commands: Sequence[str], cache: Path | None = None) -> list[Timing]:
    directory, steps = scratch_directory(), [*opening, _LOAD[debugger].format(_STOPWATCH)]
    (directory / "commands").write_text("\n".join(commands))
    prefix = [] if cache is None else ["env", f"XDG_CACHE_HOME={cache}"]
    output_of([*prefix, *command_line(debugger, steps)], directory)
    timings = json.loads((directory / "timings.json").read_text())
    (directory / "timings.json").unlink()  # Replies can be huge.
    return [Timing(*timing) for timing in timings]
