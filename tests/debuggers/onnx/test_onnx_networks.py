"""The light networks of the `onnx` package, in a core, against that package."""

import re

import onnx
import pytest
from onnx import helper, shape_inference

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, observe
from support.harness.paths import ONNX_PACKAGE
from support.harness.tool import onnx_visualizers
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


def expected_operations(model):
    def title(element, shape):
        return f": {helper.tensor_dtype_to_np_dtype(element).name}[{shape}]"

    graph = model.graph
    types = {tensor.name: title(tensor.data_type, ",".join(map(str, tensor.dims))) for tensor in graph.initializer}
    for info in [*graph.value_info, *graph.output, *graph.input]:
        tensor = info.type.tensor_type
        dims = [str(dim.dim_value) if dim.HasField("dim_value") else dim.dim_param or "?" for dim in tensor.shape.dim]
        types[info.name] = title(tensor.elem_type, ",".join(dims) if tensor.HasField("shape") else "...")
    for position, node in enumerate(graph.node):
        yield f"[{position}] {node.op_type}" + (f' "{node.name}"' if node.name else "")
        schema = onnx.defs.get_schema(node.op_type, model.opset_import[0].version)
        for word, formals, names in [("in ", schema.inputs, node.input), ("out", schema.outputs, node.output)]:
            if formals[0].option.name == "Variadic":
                roles = [f"{formals[0].name}[{n}]" for n in range(len(names))]
            else:
                roles = [formal.name for formal in formals]
            for n, role in enumerate(roles):
                yield f"{word} {role} = " + (names[n] + types.get(names[n], "") if n < len(names) else "(omitted)")


def assert_lists_operations(reply, model):
    shown = re.findall(r'^ +(\[\d+\] \w+(?: "[^"]*")?|(?:in |out) .*)', reply, re.MULTILINE)
    assert shown == list(expected_operations(model))
    assert "problem" not in reply


def test_listing_agrees_with_the_onnx_package(debugger, index):
    reply = outcome(debugger)[1][f"viz graph models[{index}]"]
    assert_lists_operations(reply, onnx.load(files()[index]))


def test_saved_model_is_equal_and_passes_the_checker(debugger, index):
    saved = onnx.load(outcome(debugger)[0] / f"{index}.onnx")
    assert saved == onnx.load(files()[index])
    onnx.checker.check_model(saved)
