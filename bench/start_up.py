"""The cost of starting a debugger and loading the visualizers, against starting it with no program and no script."""

from __future__ import annotations

import shutil
from functools import partial
from pathlib import Path
from typing import Iterator

from support.harness.caching import scratch_directory
from support.harness.processes import output_of
from support.harness.tool import onnx_visualizers, visualizers

from .debugging import DEBUGGERS, command_line, loading
from .inputs import header_of_many
from .measure import SHORT_ROUNDS, Comparison, medians, require
from .processes import cost_of


def _seconds(debugger: str, directories: list[Path | None]) -> list[float]:
    """From new copies, since Python keeps bytecode beside a file that LLDB has imported."""
    copies = [each and shutil.copytree(each, scratch_directory() / "copy") for each in directories]
    return [cost_of(command_line(debugger, loading(debugger, copy))).seconds for copy in copies]


def start_up(repeats: int) -> Iterator[Comparison]:
    onnx, many, empty = onnx_visualizers(), visualizers(header_of_many(1000)), scratch_directory()
    for script in ("printers.py", "formatters.py"):
        (empty / script).touch()
    for debugger in DEBUGGERS:
        one_round = partial(_seconds, debugger, [None, empty, onnx, many])
        bare, with_empty, with_onnx, with_many = medians(repeats * SHORT_ROUNDS, one_round)
        for directory, header in ((onnx, "onnx-ml.pb.h"), (many, "many.pb.h")):
            status = output_of(command_line(debugger, [*loading(debugger, directory), "viz status"]))
            require(header in status, f"loading in {debugger}", status)
        yield Comparison(f"start with ONNX / bare, {debugger}", with_onnx, bare, 1.3)
        yield Comparison(f"start with 1,000 messages / bare, {debugger}", with_many, bare, 1.5)
        yield Comparison(f"start with an empty script / bare, {debugger}", with_empty, bare, None)
