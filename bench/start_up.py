"""The cost of starting a debugger and loading the visualizers, against starting it with no program and no script."""

from __future__ import annotations

import shutil
from functools import partial
from pathlib import Path
from typing import Iterator

from support.harness.caching import once, scratch_directory
from support.harness.processes import output_of

from .builds import Build
from .debugging import DEBUGGERS, command_line, loading
from .inputs import header_of_many
from .measure import Comparison, Rounds, require
from .processes import cost_of


def _seconds(debugger: str, directories: list[Path | None]) -> list[float]:
    """From new copies, since Python keeps bytecode beside a file that LLDB has imported."""
    copies = [each and shutil.copytree(each, scratch_directory() / "copy") for each in directories]
    return [cost_of(command_line(debugger, loading(debugger, copy))).seconds for copy in copies]


def _generated(build: Build) -> dict[str, Path]:
    return {"onnx-ml.pb.h": build.onnx_visualizers(), "many.pb.h": build.visualizers(header_of_many(1000))}


def _our_seconds(debugger: str, build: Build) -> list[float]:
    _require_loading(debugger, build)
    return _seconds(debugger, [*_generated(build).values()])


@once
def _require_loading(debugger: str, build: Build) -> None:
    for header, directory in _generated(build).items():
        copy = shutil.copytree(directory, scratch_directory() / "copy")
        status = output_of(command_line(debugger, [*loading(debugger, copy), "viz status"]))
        require(header in status, f"loading in {debugger}", status)


def start_up(rounds: Rounds) -> Iterator[Comparison]:
    empty = scratch_directory()
    for script in ("printers.py", "formatters.py"):
        (empty / script).touch()
    for debugger in DEBUGGERS:
        work, yardsticks = partial(_our_seconds, debugger), partial(_seconds, debugger, [None, empty])
        bare, with_empty, with_onnx, with_many = rounds.for_short_work().measure(work, yardsticks)
        yield Comparison(f"start with ONNX / bare, {debugger}", with_onnx, bare, 1.3)
        yield Comparison(f"start with 1,000 messages / bare, {debugger}", with_many, bare, 1.5)
        yield Comparison(f"start with an empty script / bare, {debugger}", with_empty, bare, None)
