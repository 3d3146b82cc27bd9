"""Made-up ONNX models in the ONNX fixture."""

from __future__ import annotations

from onnx import GraphProto, ModelProto

from support.harness.caching import scratch_directory
from support.harness.programs import Program, onnx_program


def program_holding(graph: GraphProto) -> Program:
    """Stops with `model` at hand. The graph needs at least one node."""
    directory = scratch_directory()
    (directory / "model.onnx").write_bytes(ModelProto(graph=graph).SerializeToString())
    return onnx_program("gcc", str(directory))
