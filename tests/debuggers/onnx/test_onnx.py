"""Real models from ONNX's test data, in a program linked to the system's ONNX, which has no debug info."""

import pytest

from support.harness.debuggers import SETTINGS, Setting, observe
from support.harness.paths import ONNX_SCHEMA
from support.harness.programs import COMPILERS, onnx_program
from support.harness.tool import onnx_visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet, assert_shows_message
from support.oracles.reports import reports_of, schema_pool

CONVOLUTION = "pytorch-converted/test_Conv2d"
NESTED_GRAPHS = "node/test_loop11"
NODE = {"gdb": "*node", "lldb": "node"}

pytestmark = pytest.mark.xdist_group("onnx")
every_compiler = pytest.mark.parametrize("compiler", COMPILERS)
every_setting = pytest.mark.parametrize("setting", SETTINGS, ids=str)
every_model = pytest.mark.parametrize("model", [CONVOLUTION, NESTED_GRAPHS], ids=["convolution", "nested_graphs"])


def observation(setting, program):
    return observe(setting, program, onnx_visualizers(), (NODE[setting.debugger], "base", "model"))


@every_compiler
def test_gdb_alone_cannot_show_the_node(compiler):
    seen = observe(Setting("gdb", on_core=True), onnx_program(compiler, CONVOLUTION), None, ("*node",))
    assert "<incomplete type>" in seen.printed["*node"]


@every_setting
@every_model
@every_compiler
def test_printing_a_node_names_its_operator_operands_and_attributes(compiler, model, setting):
    program = onnx_program(compiler, model)
    seen = observation(setting, program)
    words = reports_of(program).texts("word")
    assert len(words) >= 4
    printed = seen.printed[NODE[setting.debugger]]
    assert [word for word in words if f'"{word}"' not in printed and f"{word}=" not in printed] == []
    assert_quiet(seen)


@every_setting
@every_model
@every_compiler
def test_children_expand_all_the_way_down(compiler, model, setting):
    program = onnx_program(compiler, model)
    shown = observation(setting, program).shown
    pool = schema_pool(obtain(SYSTEM), ONNX_SCHEMA)
    for expression, report in [(NODE[setting.debugger], "node"), ("base", "node"), ("model", "model")]:
        assert_shows_message(shown[expression], reports_of(program).message(report, pool), plain_summaries=False)
