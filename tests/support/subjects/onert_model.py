"""A .tflite file with operations whose operands onert's views name, others that they number, and subgraphs."""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

import numpy

from support.subjects.onert_package import packages


class Tensor(NamedTuple):
    shape: tuple[int, ...]
    type: str = "FLOAT32"
    values: Any = None  # One that has them is a constant.


class Operator(NamedTuple):
    code: str
    inputs: tuple[int, ...]
    output: int
    options: str
    fields: dict[str, int]


class Subgraph(NamedTuple):
    tensors: list[Tensor]
    operators: list[Operator]
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


STRIDES = {"StrideW": 1, "StrideH": 1}
WINDOW = {"StrideW": 2, "StrideH": 2, "FilterWidth": 2, "FilterHeight": 2}
MAIN = Subgraph(
    [
        Tensor((1, 8, 8, 3)),
        Tensor((4, 3, 3, 3), values=1),
        Tensor((4,), values=0),
        Tensor((1, 8, 8, 4)),
        Tensor((1, 4, 4, 4)),
        Tensor((2,), "INT32", (1, 128)),  # 5
        Tensor((1, 128)),
        Tensor((5, 128), values=1),
        Tensor((1, 5)),
        Tensor((1, 5)),
        Tensor((1, 3, 3, 4), values=1),  # 10
        Tensor((4,), values=0),
        Tensor((1, 4, 4, 4)),
        Tensor((1, 4, 4, 8)),
        Tensor((2,), "INT32", (0, 1)),
        Tensor(()),  # 15
        Tensor((), values=0),
        Tensor((), "BOOL"),
        Tensor((1, 5)),
        Tensor((1, 4, 4, 4)),
    ],
    # They are not stored in an order in which they could run.
    [
        Operator("SOFTMAX", (18,), 9, "Softmax", {"Beta": 1}),
        Operator("CONV_2D", (0, 1, 2), 3, "Conv2D", STRIDES),
        Operator("AVERAGE_POOL_2D", (3,), 19, "Pool2D", WINDOW),
        Operator("MAX_POOL_2D", (3,), 4, "Pool2D", WINDOW),
        Operator("CONCATENATION", (4, 12), 13, "Concatenation", {"Axis": 3}),
        Operator("DEPTHWISE_CONV_2D", (4, 10, 11), 12, "DepthwiseConv2D", {**STRIDES, "DepthMultiplier": 1}),
        Operator("RESHAPE", (13, 5), 6, "Reshape", {}),
        Operator("FULLY_CONNECTED", (6, 7, -1), 8, "FullyConnected", {}),
        Operator("SUM", (8, 14), 15, "Reducer", {}),
        Operator("GREATER", (15, 16), 17, "Greater", {}),
        Operator("IF", (17, 8), 18, "If", {"ThenSubgraphIndex": 2, "ElseSubgraphIndex": 1}),
    ],
    (0,),
    (9, 19),
)
BRANCH = [Tensor((1, 5)), Tensor((), values=2), Tensor((1, 5))]
ACTIVATIONS = ("ELU", "LOGISTIC", "RELU", "TANH", "LEAKY_RELU")
LOOP = Subgraph(
    [Tensor((1, 5))] * (len(ACTIVATIONS) + 2),
    [
        Operator("WHILE", (0,), 1, "While", {"CondSubgraphIndex": 4, "BodySubgraphIndex": 1}),
        *(Operator(name, (n,), n + 1, "LeakyRelu", {}) for n, name in enumerate(ACTIVATIONS, 1)),
    ],
    (0,),
    (len(ACTIVATIONS) + 1,),
)
CONDITION = Subgraph(
    [Tensor((1, 5)), Tensor((2,), "INT32", (0, 1)), Tensor(()), Tensor((), values=9), Tensor((), "BOOL")],
    [Operator("MEAN", (0, 1), 2, "Reducer", {}), Operator("LESS", (2, 3), 4, "Less", {})],
    (0,),
    (4,),
)
SUBGRAPHS = [
    MAIN,
    *(Subgraph(BRANCH, [Operator(name.upper(), (0, 1), 2, name, {})], (0,), (2,)) for name in ("Mul", "Add")),
    LOOP,
    CONDITION,
]


def model_bytes() -> bytes:
    sys.path.append(str(packages()))
    import flatbuffers
    import tflite

    builder = flatbuffers.Builder()

    def table(name: str, **fields: int) -> int:
        getattr(tflite, f"{name}Start")(builder)
        for field, value in fields.items():
            getattr(tflite, f"{name}Add{field}")(builder, value)
        return int(getattr(tflite, f"{name}End")(builder))

    def tables(offsets: list[int]) -> int:
        builder.StartVector(4, len(offsets), 4)
        for offset in reversed(offsets):
            builder.PrependUOffsetTRelative(offset)
        return int(builder.EndVector())

    def numbers(values: tuple[int, ...]) -> int:
        return int(builder.CreateNumpyVector(numpy.array(values, numpy.int32)))

    buffers = [table("Buffer")]
    codes = sorted({each.code for subgraph in SUBGRAPHS for each in subgraph.operators})

    def tensor(each: Tensor) -> int:
        if each.values is not None:
            data = numpy.full(each.shape, each.values, each.type.lower()).tobytes()
            buffers.append(table("Buffer", Data=builder.CreateByteVector(data)))
        return table(
            "Tensor",
            Name=builder.CreateString(""),
            Shape=numbers(each.shape),
            Type=getattr(tflite.TensorType, each.type),
            Buffer=0 if each.values is None else len(buffers) - 1,
        )

    def operator(each: Operator) -> int:
        return table(
            "Operator",
            OpcodeIndex=codes.index(each.code),
            Inputs=numbers(each.inputs),
            Outputs=numbers((each.output,)),
            BuiltinOptionsType=getattr(tflite.BuiltinOptions, f"{each.options}Options"),
            BuiltinOptions=table(f"{each.options}Options", **each.fields),
        )

    def subgraph(each: Subgraph) -> int:
        return table(
            "SubGraph",
            Tensors=tables(list(map(tensor, each.tensors))),
            Operators=tables(list(map(operator, each.operators))),
            Inputs=numbers(each.inputs),
            Outputs=numbers(each.outputs),
        )

    def operator_code(name: str) -> int:
        code = getattr(tflite.BuiltinOperator, name)
        return table("OperatorCode", BuiltinCode=code, DeprecatedBuiltinCode=code)

    model = table(
        "Model",
        Version=3,
        OperatorCodes=tables(list(map(operator_code, codes))),
        Subgraphs=tables(list(map(subgraph, SUBGRAPHS))),
        Buffers=tables(buffers),
    )
    builder.Finish(model, file_identifier=b"TFL3")
    return bytes(builder.Output())
