"""Real models from ONNX's test data, in a program linked to the system's ONNX, which has no debug info."""

import pytest

from support.checks.onnx_messages import (
    CONVOLUTION,
    NESTED_GRAPHS,
    assert_children_expand_all_the_way_down,
    assert_node_names_its_operator_operands_and_attributes,
)
from support.harness.debuggers import SETTINGS, Setting, observe
from support.harness.programs import COMPILERS, onnx_program

pytestmark = pytest.mark.xdist_group("onnx")
every_compiler = pytest.mark.parametrize("compiler", COMPILERS)
every_setting = pytest.mark.parametrize("setting", SETTINGS, ids=str)
every_model = pytest.mark.parametrize("model", [CONVOLUTION, NESTED_GRAPHS], ids=["convolution", "nested_graphs"])


@every_compiler
def test_gdb_alone_cannot_show_the_node(compiler):
    seen = observe(Setting("gdb", on_core=True), onnx_program(compiler, CONVOLUTION), None, ("*node",))
    assert "<incomplete type>" in seen.printed["*node"]


@every_setting
@every_model
@every_compiler
def test_printing_a_node_names_its_operator_operands_and_attributes(compiler, model, setting):
    assert_node_names_its_operator_operands_and_attributes(compiler, model, setting)


@every_setting
@every_model
@every_compiler
def test_children_expand_all_the_way_down(compiler, model, setting):
    assert_children_expand_all_the_way_down(compiler, model, setting)
