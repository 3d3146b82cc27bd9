"""The natvis file, evaluated by GDB, on ONNX's tensors and models, against the onnx package."""

import re

import numpy as np
import pytest
from onnx import GraphProto, SparseTensorProto, TensorProto, helper, numpy_helper

from natvis.walk_expectations import assert_message, elements_of
from natvis.walking import complete_types, mutated, natvis_for, walk
from support.checks.onnx_messages import CONVOLUTION, NESTED_GRAPHS
from support.harness.caching import once, scratch_directory
from support.harness.paths import ONNX_HEADER, ONNX_SCHEMA
from support.harness.programs import ONNX_FLAGS, Program, onnx_program
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.reports import reports_of, schema_pool
from support.oracles.tensor_cells import assert_texts
from support.subjects.onnx_tensors import BROKEN, FLOAT, SPARSE, TYPES, build, random_array, sound_tensors

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("onnx_tensors")]

FLAGS = ("-std=c++17", *ONNX_FLAGS)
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
    "Relu (x) -> (y)": helper.make_node("Relu", ["x"], ["y"]),
    'Conv "c" (x, w, b) -> (y)': helper.make_node("Conv", ["x", "w", "b"], ["y"], "c", group=2, pads=[1, 0], mode="m"),
    "my.Op (a, b, c, ...) -> (y, ...)": helper.make_node("Op", list("abcd"), ["y", "z"], domain="my"),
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
def graph_program():
    noted = [TensorProto(**{"name": name, "data_type": FLOAT, **fields}) for name, (fields, _) in NOTED.items()]
    graph = GraphProto(
        initializer=[*tensors(), *noted],
        sparse_initializer=[SparseTensorProto(**each) for each in SPARSE.values()],
        value_info=VALUE_INFOS.values(),
        node=NODES.values(),
    )
    file = scratch_directory() / "graph.pb"
    file.write_bytes(graph.SerializeToString())
    return Program(build("onnx")[0].executable, (str(file),))


def onnx_natvis():
    return natvis_for(ONNX_HEADER, flags=FLAGS)


def walk_onnx(program, file, *expressions):
    seen = walk(program, complete_types(ONNX_HEADER, FLAGS), file, expressions)
    assert seen.problems == []
    return seen.shown


def child(row, name):
    [found] = [each for each in row.children if each.name == name]
    return found


def rows(field):
    return elements_of(child(walk_onnx(graph_program(), onnx_natvis(), "graph")["graph"], field))


def assert_values(row, tensor):
    """Flat, and a complex number as its two parts. A typed field that reads well as it is is not repeated."""
    array = numpy_helper.to_array(tensor)
    assert child(row, "[size]").text == str(array.size), tensor.name
    assert "[values]" not in [each.name for each in row.children], tensor.name
    cells = [each for each in row.children if re.fullmatch(r"\[\d+\]", each.name)]
    if not cells and array.size and not tensor.HasField("raw_data"):
        [field] = [each for each in row.children if each.name.endswith("_data")]
        cells = elements_of(field)
    texts = [re.sub(r"(?<=nan)\(0x[0-9a-f]+\)$", "", each.text) for each in cells]  # GDB adds a NaN's payload.
    if array.dtype.kind == "c":
        array = array.ravel().view(array.real.dtype)
    elif array.dtype.kind in "OU":
        texts = [text.encode().decode("unicode_escape").encode("latin-1").decode() for text in texts]
    assert_texts(texts, array)


@pytest.mark.parametrize("type_name", TYPES)
def test_values_agree_with_the_onnx_package(type_name):
    pairs = [pair for pair in zip(rows("initializer"), tensors()) if pair[1].data_type == TYPES[type_name]]
    assert pairs
    known = schema_pool(obtain(SYSTEM), ONNX_SCHEMA).FindEnumTypeByName("onnx.TensorProto.DataType").values_by_name
    shown_type = f"TensorProto_DataType_{type_name}" if type_name in known else TYPES[type_name]
    for row, tensor in pairs:
        dims = [*map(str, tensor.dims[:5]), *["..."] * (len(tensor.dims) > 5)]
        assert row.text == f'"{tensor.name}" {shown_type}[{",".join(dims)}]'
        assert_values(row, tensor)


@pytest.mark.parametrize("name", NOTED)
def test_note_stands_in_place_of_values(name):
    row = rows("initializer")[len(tensors()) + list(NOTED).index(name)]
    assert child(row, "[values]").text == NOTED[name][1]
    assert "[0]" not in [each.name for each in row.children]


def test_summaries():
    assert [row.text for row in rows("value_info")] == list(VALUE_INFOS)
    assert [row.text for row in rows("node")] == list(NODES)
    attributes = elements_of(child(rows("node")[1], "attribute"))
    assert [row.text for row in attributes] == ["group=2", 'mode="m"', "pads=[1, 0]"]
    sparse = [text.replace("float32", "TensorProto_DataType_FLOAT") for text in SPARSE]
    assert [row.text for row in rows("sparse_initializer")] == sparse


@pytest.mark.parametrize("model", [CONVOLUTION, NESTED_GRAPHS])
def test_real_model_expands_all_the_way_down(model):
    program = onnx_program("gcc", model)
    shown = walk_onnx(program, onnx_natvis(), "base", "model")
    pool = schema_pool(obtain(SYSTEM), ONNX_SCHEMA)
    for expression, report in [("base", "node"), ("model", "model")]:
        assert_message(shown[expression], reports_of(program).message(report, pool), expression, has_views=True)


def test_wrong_element_type_is_caught():
    index = [tensor.name for tensor in tensors()].index("FLOAT raw 1")
    expression = f"*(onnx::TensorProto*)graph._impl_.initializer_.rep_->elements[{index}]"
    file = mutated(onnx_natvis(), "onnx::TensorProto", "(float*)", "(int*)")
    row = walk_onnx(graph_program(), file, expression)[expression]
    assert child(row, "[12]")
    with pytest.raises(AssertionError):
        assert_values(row, tensors()[index])
