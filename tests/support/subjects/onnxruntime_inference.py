"""A client that has only ONNX Runtime's public headers, on the packaged libraries, and the models that it runs."""

from __future__ import annotations

from pathlib import Path

import onnx
from onnx import numpy_helper, parser

from support.harness.caching import cached, once, scratch_directory
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import Program, compile_object, link
from support.obtain import debian
from support.obtain.models import all_minilm
from support.subjects import onnxruntime_package as package

SOURCE = FIXTURES / "onnxruntime/inference.cc"
PLANTED = "encoder.layer.3.intermediate.dense.bias"
# It has a branch, an omitted input, a node with two outputs, and a sequence.
SMALL = """
<ir_version: 8, opset_import: ["": 13]>
small (float[2,3] x) => (float[2,3] y, float[1,3] low)
<float[3] bias = {1, 2, 3}, float top = {2}, float[3,3] w = {1, 0, 0, 0, 2, 0, 0, 0, 30}> {
  product = MatMul (x, w)
  capped = Clip (x, , top)
  low, high = Split (capped)
  list = SequenceConstruct (low, high)
  joined = ConcatFromSequence <axis = 0> (list)
  total = ReduceSum <keepdims = 0> (joined)
  is_large = Greater (total, top)
  y = If (is_large) <then_branch = yes () => (float[2,3] t) { s = Add (product, bias)  t = Exp (s) },
                     else_branch = no () => (float[2,3] e) { e = Neg (product) }>
}"""


@once
def executable(origin: str, source: Path = SOURCE) -> Path:
    """Of `conda`, of `stripped`, which is a copy of that, or of one of Debian's suites."""
    if origin in ("conda", "stripped"):
        libraries = package.prefix() / "lib"
        own = libraries if origin == "conda" else package.prefix() / "stripped"
        headers = package.prefix() / "include/onnxruntime/core/session"
        flags = [
            str(own / "libonnxruntime.so.1"),
            f"-Wl,--disable-new-dtags,-rpath,{own}:{libraries}",
            f"-L{libraries}",
        ]
    else:
        tree = debian.packages(origin, "libonnxruntime-dev")
        headers, flags = tree.include / "onnxruntime", [str(tree.libraries / "libonnxruntime.so"), *tree.link_flags]
    language = "-xc" if source.suffix == ".c" else "-std=c++17"
    return link("gcc", "inference", [compile_object("gcc", source, [language, f"-isystem{headers}"])], flags)


def running(model: Path, origin: str = "conda", optimisation: str = "off") -> Program:
    return Program(executable(origin), (str(model), optimisation))


@once
def small_model() -> Path:
    path = scratch_directory() / "small.onnx"
    onnx.save(parser.parse_model(SMALL), path)
    return path


@once
def overflowing_minilm() -> Path:
    """One bias is huge but finite, so that the weights themselves pass every check."""

    def plant(out: Path) -> None:
        model = onnx.load(all_minilm())
        [bias] = [each for each in model.graph.initializer if each.name == PLANTED]
        values = numpy_helper.to_array(bias).copy()
        values[7] = 3e30
        bias.CopyFrom(numpy_helper.from_array(values, PLANTED))
        onnx.save(model, out / "model.onnx")

    return cached("overflowing-minilm", [PLANTED], plant) / "model.onnx"


@once
def every_output(path: Path) -> dict[str, bytes]:
    """What the runtime returns, with no debugger, once each node's outputs are made outputs of the graph."""
    model, folder = onnx.load(path), scratch_directory()
    names = [name for node in model.graph.node if node.op_type != "Constant" for name in node.output]
    model.graph.ClearField("output")
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    onnx.save(model, folder / "model.onnx")
    output_of([executable("conda"), folder / "model.onnx", "off", folder])
    return {name: (folder / str(position)).read_bytes() for position, name in enumerate(names)}
