"""Small ONNX models."""

import onnx
from onnx import TensorProto, helper
from onnx.helper import make_node as node

from support.harness.caching import scratch_directory


def info(name, shape=("N", 3)):
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)


def graph(nodes, inputs="x", outputs="y", name="g", **more):
    return helper.make_graph(nodes, name, [info(each) for each in inputs], [info(each) for each in outputs], **more)


def model(nodes, opset=13, functions=(), **more):
    imports = [helper.make_opsetid("", opset)]
    return helper.make_model(graph(nodes, **more), opset_imports=imports, ir_version=8, functions=functions)


def nested():
    branches = {
        "then_branch": graph([node("Neg", ["late"], ["t"])], "", "t", "yes"),
        "else_branch": graph([], "", "x", "no"),
    }
    return model([node("If", ["x"], ["y"], **branches), node("Clip", ["x", "", "x"], ["late"], "clip")])


def broken():
    nodes = [node("Add", ["x", "b"], ["a"]), node("Add", ["a", "lost"], ["b"]), node("Neg", ["x"], ["b"])]
    return model(nodes, outputs="y")


def everything():
    tensor = helper.make_tensor("w", TensorProto.FLOAT, [2], [1, 2])
    sparse = helper.make_sparse_tensor(tensor, helper.make_tensor("", TensorProto.INT64, [2], [0, 3]), [4])
    scalar = helper.make_tensor_type_proto(TensorProto.INT64, [])
    values = [0.5, 3, "same", tensor, graph([]), sparse, scalar]
    attributes = dict(zip("abcdefghijklmn", values + [[value, value] for value in values]))
    types = [
        helper.make_tensor_type_proto(TensorProto.FLOAT16, ["N", None, 0]),
        helper.make_tensor_type_proto(TensorProto.BOOL, None),
        helper.make_optional_type_proto(helper.make_sequence_type_proto(scalar)),
        helper.make_map_type_proto(TensorProto.STRING, scalar),
        helper.make_sparse_tensor_type_proto(TensorProto.FLOAT, [4]),
    ]
    function = helper.make_function(
        "my", "F", ["p"], ["q"], [node("Relu", ["p"], ["q"])], [helper.make_opsetid("", 13)]
    )
    made = model(
        [node("Conv", ["x", "w"], ["y"], "conv1"), node("F", ["w"], ["z"], domain="my", **attributes)],
        functions=[function],
        sparse_initializer=[sparse],
        value_info=[helper.make_value_info(f"v{n}", type_) for n, type_ in enumerate(types)],
    )
    helper.set_model_props(made, {"author": "me"})
    return made


def model_files(models):
    directory = scratch_directory()
    for name, made in models.items():
        onnx.save(made, directory / f"{name}.onnx")
    return tuple(directory / f"{name}.onnx" for name in models)
