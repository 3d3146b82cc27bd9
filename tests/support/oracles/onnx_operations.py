"""Compares what `viz graph` lists with a model as the `onnx` package reads it."""

import re
from math import prod

import onnx
from onnx import helper, numpy_helper


def expected_operations(model):
    def title(element, shape):
        return f": {helper.tensor_dtype_to_np_dtype(element).name}[{shape}]"

    graph = model.graph
    types = {tensor.name: title(tensor.data_type, ",".join(map(str, tensor.dims))) for tensor in graph.initializer}
    for info in [*graph.value_info, *graph.output, *graph.input]:
        tensor = info.type.tensor_type
        dims = [str(dim.dim_value) if dim.HasField("dim_value") else dim.dim_param or "?" for dim in tensor.shape.dim]
        types[info.name] = title(tensor.elem_type, ",".join(dims) if tensor.HasField("shape") else "...")
    for tensor in (each for each in graph.initializer if 0 < prod(each.dims) <= 8):
        # Each float is the shortest that reads back, and has no `.0`.
        texts = ", ".join(str(each).removesuffix(".0") for each in numpy_helper.to_array(tensor).ravel())
        types[tensor.name] += f" = [{texts}]" if tensor.dims else f" = {texts}"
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
