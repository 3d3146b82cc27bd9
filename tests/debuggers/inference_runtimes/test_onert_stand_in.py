"""onert's views on a STAND-IN that has its member names. test_onert.py runs the real library."""

from textwrap import indent

import pytest

from support.harness.debuggers import Setting, observe
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet, summary_of
from support.subjects.onert_package import STAND_IN, stand_in_program

NETWORK = """\
  input #0: FLOAT32[1,8,8,3]
  [9] Conv2D
    in  IFM = #0: FLOAT32[1,8,8,3]
    in  Kernel = #1: FLOAT32[4,3,3,3]
    in  Bias = #2: FLOAT32[4]
    out OFM = #3: FLOAT32[1,8,8,4]
  [1] Pool2D (MAX)
    in  IFM = #3: FLOAT32[1,8,8,4]
    out OFM = #4: FLOAT32[1,4,4,4]
  [2] Reshape
    in  Input = #4: FLOAT32[1,4,4,4]
    in  Shape = (omitted)
    out Output = #5: FLOAT32[1,64]
  [3] FullyConnected
    in  Input = #5: FLOAT32[1,64]
    in  Weight = #6: FLOAT32[5,64]
    in  Bias = (omitted)
    out Output = #7: FLOAT32[1,5]
  [4] Concat
    in  Input[0] = #5: FLOAT32[1,64]
    in  Input[1] = #7: FLOAT32[1,5]
    out Output = #8: FLOAT32[1,69]
  [0] Softmax
    in  Input = #8: FLOAT32[1,69]
    out Output = #20: QUANT_UINT8_ASYMM[-1,69]
  output #20: QUANT_UINT8_ASYMM[-1,69]
"""
IF = """\
  [1] If (then subgraph 2, else subgraph 0)
    in  0 = #0: BOOL8[]
    in  1 = #1: FLOAT32[2]
    out 0 = #4: FLOAT32[2]
"""
SPLIT = """\
  [0] Split
    in  0 = #1: FLOAT32[2]
    out 0 = #2: FLOAT32[1]
    out 1 = #3: FLOAT32[1]
"""


def branches(*operations):
    return f"  input #0: BOOL8[]\n  input #1: FLOAT32[2]\n{''.join(operations)}  output #4: FLOAT32[2]\n"


EXECUTORS = f"[0] LinearExecutor\n{NETWORK}[1] LinearExecutor\n{branches(IF, SPLIT)}"
REPLIES = {
    "viz graph graph": f"graph\n{NETWORK}",
    "viz find pool 3": "pool.inputs[0]",  # Its class was not generated.
    "viz graph executor": f"LinearExecutor\n{NETWORK}",
    "viz graph branches": f"LinearExecutor\n{branches(IF, SPLIT)}",
    "viz graph unordered": f"ExecutorBase\n{branches(SPLIT, IF)}",
    "viz graph session": f"prepared session\n  executors\n{indent(EXECUTORS, '    ')}",
}
SUMMARIES = {
    "graph": "graph (0) -> (20)",
    "conv": "Conv2D (0, 1, 2) -> (3)",
    "dense": "FullyConnected (5, 6, none) -> (7)",
    "pool": "Pool2D (3) -> (4)",
    "kernel": "constant FLOAT32[4,3,3,3]",
    "executor": "LinearExecutor",
}

pytestmark = [pytest.mark.xdist_group("onert-stand-in"), pytest.mark.parametrize("debugger", ["gdb", "lldb"])]


def seen(debugger):
    commands = (*REPLIES, "viz graph mismatched", "viz graph damaged", "viz graph graph --around 6")
    generated = visualizers(STAND_IN, "--", "-std=c++17")
    return observe(Setting(debugger, on_core=True), stand_in_program(), generated, tuple(SUMMARIES), commands)


@pytest.mark.parametrize("command", REPLIES)
def test_listing(debugger, command):
    assert seen(debugger).replies[command].splitlines() == REPLIES[command].splitlines()


def test_summaries(debugger):
    assert_quiet(seen(debugger))
    assert {name: summary_of(shown) for name, shown in seen(debugger).shown.items()} == SUMMARIES


def test_a_class_that_was_not_generated_shows_its_nearest_base(debugger):
    rows = {child.name: child for child in seen(debugger).shown["pool"].children}
    if debugger == "lldb":  # It finds the class itself, so its other members are shown too.
        assert "training::Trainable" in rows
        rows = {child.name: child for child in rows["onert::ir::operation::Pool2D"].children}
    assert rows["param"].children[0].text == "MAX"


def test_a_constant_needs_no_producer(debugger):
    reply = seen(debugger).replies["viz graph graph --around 6"]
    assert reply.startswith("#6: FLOAT32[5,64] in graph\n  a constant\n  used by\n    [3] FullyConnected\n")


def test_damage_shows_in_place(debugger):
    reply = seen(debugger).replies["viz graph damaged"]
    assert "[0] <corrupt: no vtable where a onert::ir::IOperation has one" in reply
    assert IF in reply


def test_an_executor_whose_members_disagree_is_refused(debugger):
    assert (
        "<corrupt: the executor's graph is not that of its lowered graph"
        in seen(debugger).replies["viz graph mismatched"]
    )
