"""Made-up ONNX models in the ONNX fixture, and numpy for the debuggers, which have none of their own."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from onnx import GraphProto, ModelProto

from support.harness.caching import scratch_directory
from support.harness.programs import Program, onnx_program

RUN_PYTHON = {"gdb": "python", "lldb": "script"}


def program_holding(graph: GraphProto) -> Program:
    """Stops with `model` at hand. The graph needs at least one node."""
    directory = scratch_directory()
    (directory / "model.onnx").write_bytes(ModelProto(graph=graph).SerializeToString())
    return onnx_program("gcc", str(directory))


def choose_numpy(debugger: str, is_lent: bool) -> str:
    """A command that imports this environment's numpy, or makes importing any fail. It prints nothing if it works."""
    lend = f"sys.path.append({str(Path(np.__file__).parents[1])!r}); import numpy"
    hide = "sys.modules['numpy'] = None"
    return f"{RUN_PYTHON[debugger]} import sys; {lend if is_lent else hide}"
