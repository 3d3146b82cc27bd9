"""An ONNX graph with tensors of every type, and what natvis must show of it by the onnx package."""

import re
from dataclasses import replace

import numpy as np
from onnx import GraphProto, SparseTensorProto, TensorProto, helper, numpy_helper

from natvis.walk_expectations import MOST_LISTED, elements_of
from support.harness.caching import cached, once
from support.harness.debuggers import Shown, child
from support.oracles.tensor_cells import title
from support.subjects.onnx_tensors import BROKEN, FLOAT, SPARSE, random_array, sound_tensors

UNROLLED_RANK = 6
HIGH_SHAPES = [(2, 1, 1, 1, 1, 1, 3), (1, 2, 1, 1, 1, 1, 1, 1, 2)]
# The ends of the subnormal and normal ranges, infinity and NaNs of both 16-bit floats.
EDGES = [0, 1, 0x7F, 0x80, 0x3FF, 0x400, 0x7BFF, 0x7C00, 0x7C01, 0x7F7F, 0x7F80, 0x7F81, 0x7FFF]
NOTED = {
    "unknown_type": (BROKEN["unknown_type"][0], "the element type is unknown"),
    "undefined_type": (BROKEN["undefined_type"][0], "the element type is unknown"),
    "segment": (BROKEN["segment"][0], "the values are not in this object"),
    "external": ({"dims": [2], "data_location": TensorProto.EXTERNAL}, "the values are not in this object"),
    "short_int4": (
        {"data_type": TensorProto.INT4, "dims": [3], "raw_data": b"a"},
        "the shape needs more data than there is",
    ),
    "deep_int4": (
        {"data_type": TensorProto.INT4, "dims": [1] * 7, "raw_data": b"a"},
        "natvis cannot count the elements at this rank",
    ),
}
VALUE_INFOS = {
    '"a" float32[1,N,?]': helper.make_tensor_value_info("a", FLOAT, [1, "N", None]),
    '"b" bfloat16[...]': helper.make_tensor_value_info("b", TensorProto.BFLOAT16, None),
    '"c" sequence<int64[]>': helper.make_tensor_sequence_value_info("c", TensorProto.INT64, []),
    '"d" sparse float16[4]': helper.make_sparse_tensor_value_info("d", TensorProto.FLOAT16, [4]),
    '"e" map<string, bool[2]>': helper.make_value_info(
        "e", helper.make_map_type_proto(TensorProto.STRING, helper.make_tensor_type_proto(TensorProto.BOOL, [2]))
    ),
}
NODES = {
    'Relu ["x"] -> ["y"]': helper.make_node("Relu", ["x"], ["y"]),
    'Conv "c" ["x","w","b"] -> ["y"]': helper.make_node(
        "Conv", ["x", "w", "b"], ["y"], "c", group=2, pads=[1, 0], mode="m"
    ),
    'my.Op ["a","b","c","d","e",... size=6] -> ["y","z"]': helper.make_node(
        "Op", list("abcdef"), ["y", "z"], domain="my"
    ),
}


@once
def tensors():
    random = np.random.default_rng(5)
    more = [numpy_helper.from_array(random_array(FLOAT, shape, random), f"rank {len(shape)}") for shape in HIGH_SHAPES]
    bits = np.array([*EDGES, *(edge | 0x8000 for edge in EDGES), *random.integers(2**16, size=300)], np.uint16)
    for code in (TensorProto.FLOAT16, TensorProto.BFLOAT16):
        common = {"data_type": code, "dims": bits.shape}
        more.append(TensorProto(name=f"sample raw {code}", raw_data=bits.tobytes(), **common))
        more.append(TensorProto(name=f"sample typed {code}", int32_data=bits.tolist(), **common))
    return [*sound_tensors(), *more]


@once
def graph_file():
    noted = [TensorProto(**{"name": name, "data_type": FLOAT, **fields}) for name, (fields, _) in NOTED.items()]
    graph = GraphProto(
        initializer=[*tensors(), *noted],
        sparse_initializer=[SparseTensorProto(**each) for each in SPARSE.values()],
        value_info=VALUE_INFOS.values(),
        node=NODES.values(),
    )
    content = graph.SerializeToString()
    return cached("natvis-graph", [content.hex()], lambda out: (out / "graph.pb").write_bytes(content)) / "graph.pb"


def rows(graph, field):
    return elements_of(child(graph, field))


def assert_tensors_of_type(graph, code, reading):
    pairs = [pair for pair in zip(rows(graph, "initializer"), tensors()) if pair[1].data_type == code]
    assert pairs
    for row, tensor in pairs:
        dims = [
            *map(str, tensor.dims[:MOST_LISTED]),
            *[f"... size={len(tensor.dims)}"] * (len(tensor.dims) > MOST_LISTED),
        ]
        assert row.text == f'"{tensor.name}" {title(numpy_helper.to_array(tensor)).partition("[")[0]}[{",".join(dims)}]'
        assert_values(row, tensor, reading)


def assert_values(row, tensor, reading):
    """Flat, and a complex number as its two parts. A typed field that reads well as it is is not repeated."""
    array = numpy_helper.to_array(tensor)
    named = {reading.row_name(each): each for each in row.children}
    if reading.shows_several_collections or array.ndim <= UNROLLED_RANK:
        assert named["[size]"].text == str(array.size), tensor.name
    assert "[values]" not in named, tensor.name
    cells = [each for name, each in named.items() if re.fullmatch(r"\[\d+\]", name)]
    if not cells and array.size and not tensor.HasField("raw_data"):
        [field] = [each for name, each in named.items() if name.endswith("_data")]
        cells = elements_of(field)
    if array.dtype.kind == "c":
        array = array.ravel().view(array.real.dtype)
    reading.assert_elements([each.text for each in cells], array, tensor.name)


def assert_note(graph, name, reading, library):
    row = rows(graph, "initializer")[len(tensors()) + list(NOTED).index(name)]
    texts = {reading.row_name(each): each.text for each in row.children}
    if (name, library) == ("deep_int4", "msvc"):  # A loop needs no note at any rank, and VS Code has none.
        assert (texts["[0]"], texts.get("[values]")) == ("1", None)
    else:
        assert (texts["[values]"], texts.get("[0]")) == (NOTED[name][1], None)


def assert_summaries(graph):
    assert [row.text for row in rows(graph, "value_info")] == list(VALUE_INFOS)
    assert [row.text for row in rows(graph, "node")] == list(NODES)
    attributes = elements_of(child(rows(graph, "node")[1], "attribute"))
    assert [row.text for row in attributes] == ["group=2", 'mode="m"', "pads=[1,0]"]
    assert [row.text for row in rows(graph, "sparse_initializer")] == list(SPARSE)


def graph_in_windbg(show):
    """The engine goes past a hundred elements only in what it is asked for by name, so each tensor is."""
    tensor_count = len(tensors()) + len(NOTED)
    fields = ("node", "value_info", "sparse_initializer")
    seen = list(
        show(
            (*(f"graph.{name}" for name in fields), *(f"graph.initializer[{n}]" for n in range(tensor_count)))
        ).values()
    )
    named = [replace(row, name=name) for name, row in zip(fields, seen)]
    return Shown("graph", "", (*named, Shown("initializer", "", tuple(seen[len(fields) :]))))
