"""The light networks of the `onnx` package, in a core, against that package."""

import onnx
import pytest
from onnx import shape_inference

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, observe
from support.harness.paths import ONNX_PACKAGE
from support.harness.tool import onnx_visualizers
from support.oracles.onnx_operations import assert_lists_operations
from support.subjects.onnx_networks import networks_program

LIGHT = ONNX_PACKAGE / "backend/test/data/light"
NETWORKS = sorted(path.stem for path in LIGHT.glob("*.onnx"))

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("onnx_networks"),
    pytest.mark.parametrize("debugger", ["gdb", "lldb"]),
    pytest.mark.parametrize("index", range(len(NETWORKS)), ids=NETWORKS),
]


@once
def files():
    """With inferred shapes, so that there are types to compare on inner values too."""
    assert len(NETWORKS) == 9
    directory = scratch_directory()
    for name in NETWORKS:
        model = onnx.load(LIGHT / f"{name}.onnx")
        onnx.save(shape_inference.infer_shapes(model), directory / f"{name}.onnx")
    return tuple(directory / f"{name}.onnx" for name in NETWORKS)


@once
def outcome(debugger):
    saved = scratch_directory()
    commands = [f"viz graph models[{n}]" for n in range(len(NETWORKS))]
    commands += [f"viz save models[{n}] {saved}/{n}.onnx" for n in range(len(NETWORKS))]
    program = networks_program(files())
    return saved, observe(Setting(debugger, on_core=True), program, onnx_visualizers(), (), tuple(commands)).replies


def test_listing_agrees_with_the_onnx_package(debugger, index):
    reply = outcome(debugger)[1][f"viz graph models[{index}]"]
    assert_lists_operations(reply, onnx.load(files()[index]))


def test_saved_model_is_equal_and_passes_the_checker(debugger, index):
    saved = onnx.load(outcome(debugger)[0] / f"{index}.onnx")
    assert saved == onnx.load(files()[index])
    onnx.checker.check_model(saved)
