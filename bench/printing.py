"""The cost of the debugger's own `print`: of values that are not ours, and of the start of large ones that are."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import Iterator

from support.harness.caching import scratch_directory
from support.harness.programs import Program

from .builds import Build
from .debugging import DEBUGGERS, PRINT, timed
from .inputs import fixture
from .measure import Comparison, Rounds, require

_NO_LIMITS = {
    "gdb": ["set print elements unlimited", "set max-value-size unlimited"],
    "lldb": ["settings set target.max-children-count 10000"],
}
_POINT = re.compile(r"x = (\d+),?\s+y = (-?\d+)")
_FIRST_THREE = re.compile(r"(?:,\s+|\s+\[\d+\] = )".join(map(str, range(3))))
_LARGE = {"field": ("1M-element field", "1000000"), "tensor": ("100 MB tensor", "float32[25000000]")}


def seconds_of_points(debugger: str, directories: list[Path | None], program: Program | None = None) -> list[float]:
    commands = [*_NO_LIMITS[debugger], f"{PRINT[debugger]} points"]
    timings = [timed(debugger, program or fixture("values"), each, commands)[-1] for each in directories]
    for timing in timings:
        is_right = _POINT.findall(timing.reply) == [(str(n), str(-n)) for n in range(10_000)]
        require(is_right, commands[-1], timing.reply)
    return [timing.seconds for timing in timings]


def _our_seconds_of_points(debugger: str, build: Build) -> list[float]:
    return seconds_of_points(debugger, [build.onnx_visualizers()])


def values_without_a_view(rounds: Rounds) -> Iterator[Comparison]:
    idle = scratch_directory()
    (idle / "printers.py").write_text("gdb.pretty_printers.append(lambda value: None)")
    for debugger in DEBUGGERS:
        yardsticks = partial(seconds_of_points, debugger, [None, *([idle] if debugger == "gdb" else [])])
        bare, *floor, loaded = rounds.for_short_work().measure(partial(_our_seconds_of_points, debugger), yardsticks)
        title = f"print 10,000 structs with no view / without dbgviz, {debugger}"
        yield Comparison(title, loaded, bare, 1.1)
        yield from (Comparison(f"{title}, with a printer that does nothing", each, bare, None) for each in floor)


def _seconds_of_screens(debugger: str, build: Build) -> list[float]:
    """Each variable is printed once, as LLDB remembers its children. The first of a kind compiles the runtime."""
    names = [f"{which}_{kind}" for kind in _LARGE for which in ("first", "small", "large")]
    commands = [f"{PRINT[debugger]} {name}" for name in names]
    timings = dict(zip(names, timed(debugger, fixture("values"), build.onnx_visualizers(), commands)))
    for name, timing in timings.items():
        shows_size = not name.startswith("large") or _LARGE[name.partition("_")[2]][1] in timing.reply
        require(shows_size and bool(_FIRST_THREE.search(timing.reply)), f"{name} in {debugger}", timing.reply)
    return [timings[f"{which}_{kind}"].seconds for which in ("small", "large") for kind in _LARGE]


def first_screen(rounds: Rounds) -> Iterator[Comparison]:
    for debugger in DEBUGGERS:
        seconds = rounds.for_short_work().measure(partial(_seconds_of_screens, debugger))
        for (title, _), small, large in zip(_LARGE.values(), seconds, seconds[len(_LARGE) :]):
            yield Comparison(f"first screen of a {title} / of 1,000 elements, {debugger}", large, small, 1.2)
