"""What must be shown of the messages of a real model from ONNX's test data."""

from support.harness.debuggers import observe
from support.harness.paths import ONNX_SCHEMA
from support.harness.programs import onnx_program
from support.harness.tool import onnx_visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet, assert_shows_message
from support.oracles.reports import reports_of, schema_pool

CONVOLUTION = "pytorch-converted/test_Conv2d"
NESTED_GRAPHS = "node/test_loop11"
NODE = {"gdb": "*node", "lldb": "node"}
PRINT_NODE = {"gdb": "print *node", "lldb": "frame variable -P1 node"}


def observation(setting, program):
    return observe(
        setting, program, onnx_visualizers(), (NODE[setting.debugger], "base", "model"), (PRINT_NODE[setting.debugger],)
    )


def assert_node_names_its_operator_operands_and_attributes(compiler, model, setting):
    program = onnx_program(compiler, model)
    seen = observation(setting, program)
    words = reports_of(program).texts("word")
    assert len(words) >= 4
    printed = seen.replies[PRINT_NODE[setting.debugger]]
    assert [word for word in words if f'"{word}"' not in printed and f"{word}=" not in printed] == []
    assert_quiet(seen)


def assert_children_expand_all_the_way_down(compiler, model, setting):
    program = onnx_program(compiler, model)
    shown = observation(setting, program).shown
    pool = schema_pool(obtain(SYSTEM), ONNX_SCHEMA)
    for expression, report in [(NODE[setting.debugger], "node"), ("base", "node"), ("model", "model")]:
        assert_shows_message(shown[expression], reports_of(program).message(report, pool), plain_summaries=False)
