"""LLDB 19 takes a message to be smaller than it is, and so misplaces every element of an array but the first."""

import pytest

from support.harness.debuggers import Setting, observe
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_shows_message
from support.oracles.reports import pool_of, reports_of
from support.subjects.sink import onnx_build

pytestmark = pytest.mark.thorough


@pytest.mark.xdist_group("sink-onnx")
@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
def test_later_elements_of_an_array_of_messages(debugger):
    build = onnx_build(obtain(SYSTEM))
    generated = visualizers(*build.inputs, "--", *build.release.compile_flags)
    seen = observe(Setting(debugger, on_core=True), build.program, generated, ("in_array[2]",))
    expected = reports_of(build.program).message("random_models[2]", pool_of(build.generated / "descriptors.pb"))
    assert_shows_message(seen.shown["in_array[2]"], expected, plain_summaries=False)
