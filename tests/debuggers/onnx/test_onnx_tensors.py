"""Every element type of the newest ONNX, against the onnx package, in the system's ONNX and in a renamed newest one."""

import pytest
from onnx import numpy_helper

from runtime.fakes import generated_catalog
from support.harness.caching import once
from support.harness.debuggers import Setting, observe
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet
from support.oracles.tensor_cells import assert_cells, child_cells, indexed_cells, title
from support.subjects.onnx_tensors import (
    BROKEN,
    RENAMED,
    SHAPES,
    SPARSE,
    TYPES,
    build,
    external_file,
    graph,
    header_of,
    sound_tensors,
)
from support.subjects.platforms import release_of

LOOKALIKES = {
    "tensorflow": "optional int32 dtype = 1; optional bytes tensor_content = 4; repeated float float_val = 5;",
    "caffe2": """repeated int64 dims = 1; optional int32 data_type = 2; repeated float float_data = 3;
        repeated int32 int32_data = 4; repeated bytes string_data = 6; optional string name = 7;
        repeated double double_data = 9; repeated int64 int64_data = 10; optional bytes raw_data = 13;""",
}

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("onnx_tensors")]


@once
def commands():
    names = [tensor.name for tensor in graph().initializer]
    return {name: f"viz tensor graph.initializer[{n}] --indexed" for n, name in enumerate(names)}


@pytest.fixture(
    params=[
        ("gdb", "onnx"),
        ("lldb", "onnx"),
        pytest.param(("gdb", RENAMED), marks=pytest.mark.full),
        pytest.param(("lldb", RENAMED), marks=pytest.mark.full),
        # Its typed fields are big-endian, and its raw data is not.
        pytest.param(("gdb", "onnx", "s390x"), marks=pytest.mark.full),
        pytest.param(("lldb", "onnx", "s390x"), marks=pytest.mark.full),
    ],
    ids="-".join,
)
def seen(request):
    debugger, package, *platform = request.param
    built = build(package, *map(release_of, platform))
    return observe(Setting(debugger, on_core=True), *built, ("graph",), tuple(commands().values()))


def rows(seen, field):
    return next(child for child in seen.shown["graph"].children if child.name == field).children


def row_and_reply(seen, name):
    row = rows(seen, "initializer")[list(commands()).index(name)]
    assert row.children[-1].name == "values"
    return row, seen.replies[commands()[name]]


@pytest.mark.parametrize("type_name", TYPES)
def test_values_agree_with_the_onnx_package(seen, type_name):
    tensors = [tensor for tensor in sound_tensors() if tensor.data_type == TYPES[type_name]]
    assert len(tensors) >= len(SHAPES)
    for tensor in tensors:
        array = numpy_helper.to_array(tensor)
        row, reply = row_and_reply(seen, tensor.name)
        assert row.text == f'"{tensor.name}" {title(array)}'
        assert reply.splitlines()[0] == f"{row.text}, row-major"
        assert_cells(indexed_cells(reply), array)
        assert_cells(child_cells(row.children[-1], array.shape), array)


@pytest.mark.parametrize("name", BROKEN)
def test_broken_tensor_is_reported_in_place_of_its_values(seen, name):
    row, reply = row_and_reply(seen, name)
    assert row.text.startswith(f'"{name}" ')
    assert row.children[-1].children == ()
    assert BROKEN[name][1] in row.children[-1].text
    assert BROKEN[name][1] in reply


def test_external_data_shows_its_location(seen):
    row, reply = row_and_reply(seen, "external")
    for text in (row.text, row.children[-1].text, reply):
        assert "external" in text.replace('"external"', "")
        assert external_file() in text
        assert "64" in text.replace(external_file(), "")


def test_unnamed_tensor_shows_no_name(seen):
    row, reply = row_and_reply(seen, "")
    assert row.text == "float32[]"
    assert reply.splitlines() == ["float32[], row-major", "[] = 1.5"]


def test_sparse_summaries(seen):
    assert [row.text for row in rows(seen, "sparse_initializer")] == list(SPARSE)


def test_nothing_else_is_written(seen):
    assert_quiet(seen)


@pytest.mark.parametrize("package", LOOKALIKES)
def test_another_projects_tensor_gets_no_view(package):
    schema = f'syntax = "proto2"; package {package}; message TensorProto {{ {LOOKALIKES[package]} }}'
    tensor = generated_catalog(visualizers(header_of(package, schema))).type(f"{package}::TensorProto")
    assert tensor.message is not None
    assert tensor.view is None
