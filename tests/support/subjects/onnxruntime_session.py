"""A client of the real ONNX Runtime, stopped while SqueezeNet is loaded after a model that branches."""

import onnx
from onnx import parser

from support.harness.caching import once, scratch_directory
from support.harness.tool import visualizers
from support.oracles.squeezenet import SQUEEZENET
from support.subjects import onnxruntime_package as package

BRANCHING = """
<ir_version: 8, opset_import: ["": 13]>
choice (bool c, float[2] x) => (float[2] y) {
  y = If (c) <then_branch = yes () => (float[2] t) { t = Neg (x) },
              else_branch = no () => (float[2] e) { e = Abs (x) }>
}"""


@once
def program():
    branching = scratch_directory() / "branching.onnx"
    onnx.save(parser.parse_model(BRANCHING), branching)
    return package.client(branching, SQUEEZENET)


def generated(*flags):
    return visualizers(package.INTERNALS, "--", *package.header_flags(*flags))
