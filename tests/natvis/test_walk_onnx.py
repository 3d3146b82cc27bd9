"""The natvis file, evaluated by GDB, on ONNX's tensors and models, against the onnx package."""

import pytest

from natvis import onnx_cases
from natvis.readings import GdbReading
from natvis.translating import for_libstdcxx
from natvis.walk_expectations import Expectations
from natvis.walking import complete_types, mutated, natvis_for, walk
from support.checks.onnx_messages import CONVOLUTION, NESTED_GRAPHS
from support.harness.debuggers import child
from support.harness.paths import ONNX_HEADER, ONNX_SCHEMA
from support.harness.programs import ONNX_FLAGS, Program, onnx_program
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.reports import reports_of, schema_pool
from support.subjects.onnx_tensors import TYPES, build

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("onnx_tensors")]

FLAGS = ("-std=c++17", *ONNX_FLAGS)


def graph_program():
    return Program(build("onnx")[0].executable, (str(onnx_cases.graph_file()),))


def onnx_natvis(library="libstdc++"):
    if library == "msvc":
        return for_libstdcxx(visualizers(ONNX_HEADER, "--", *FLAGS) / "visualizers.natvis", on_linux=True)
    return natvis_for(ONNX_HEADER, flags=FLAGS)


def walk_onnx(program, file, *expressions):
    """Debian's ONNX library has no debug info, so the classes come from an object file."""
    seen = walk(program, complete_types(ONNX_HEADER, FLAGS), file, expressions)
    assert seen.problems == []
    assert seen.losses == []
    return seen.shown


@pytest.fixture(params=["libstdc++", "msvc"])
def library(request):
    return request.param


@pytest.fixture
def graph(library):
    return walk_onnx(graph_program(), onnx_natvis(library), "graph")["graph"]


@pytest.mark.parametrize("type_name", TYPES)
def test_values_agree_with_the_onnx_package(graph, type_name):
    onnx_cases.assert_tensors_of_type(graph, TYPES[type_name], GdbReading())


@pytest.mark.parametrize("name", onnx_cases.NOTED)
def test_note_stands_in_place_of_values(graph, library, name):
    onnx_cases.assert_note(graph, name, GdbReading(), library)


def test_summaries(graph):
    onnx_cases.assert_summaries(graph)


@pytest.mark.parametrize("model", [CONVOLUTION, NESTED_GRAPHS])
def test_real_model_expands_all_the_way_down(model):
    program = onnx_program("gcc", model)
    shown = walk_onnx(program, onnx_natvis(), "base", "model")
    pool = schema_pool(obtain(SYSTEM), ONNX_SCHEMA)
    for expression, report in [("base", "node"), ("model", "model")]:
        message = reports_of(program).message(report, pool)
        Expectations(has_views=True).assert_message(shown[expression], message, expression)


def test_without_debug_info_a_summary_only_names_the_message():
    seen = walk(onnx_program("gcc", CONVOLUTION), None, onnx_natvis(), ("model",), is_lazy=True)
    assert seen.shown["model"].text == "onnx.ModelProto"


def test_wrong_element_type_is_caught():
    index = [tensor.name for tensor in onnx_cases.tensors()].index("FLOAT raw 1")
    expression = f"*(onnx::TensorProto*)graph._impl_.initializer_.rep_->elements[{index}]"
    file = mutated(onnx_natvis(), "onnx::TensorProto", "(float*)", "(int*)")
    row = walk_onnx(graph_program(), file, expression)[expression]
    assert child(row, "[12]")
    with pytest.raises(AssertionError):
        onnx_cases.assert_values(row, onnx_cases.tensors()[index], GdbReading())
