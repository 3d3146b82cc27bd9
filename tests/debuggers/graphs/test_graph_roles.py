"""The graph role on classes that are not ONNX's: operands as pointers, as indices and as other operations."""

import pytest

from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import visualizers

REPLIES = {
    "viz graph pipeline": """pipeline
  [1] Load "photo"
    out 0 = photo
  [0] Blur "soft"
    in  0 = photo
    out 0 = soft
""",
    "viz graph pipeline --around soft": """soft in pipeline
  produced by
    [0] Blur "soft"
      in  0 = photo
      out 0 = soft
  used by nothing
""",
    "viz graph viewer": """viewer
  input x: tensor(float)
  [2] Relu (on CPU)
    in  X = x: tensor(float)
    out Y = y: tensor(float)
  [0] Clip (on Dnnl)
    in  input = y: tensor(float)
    in  min = (omitted)
    in  max = x: tensor(float)
    out output = z
""",
    "viz graph subgraph": """subgraph
  input #10 "image"
  [1] DELEGATE
    in  0 = #10 "image"
    in  1 = #11 "filter"
    out 0 = #12 "result"
  not in the order:
    [0] CONV_2D
      in  IFM = #10 "image"
      in  Kernel = #11 "filter"
      in  Bias = (omitted)
      out OFM = #12 "result"
""",
    "viz graph subgraph --around filter": """#11 "filter" in subgraph
  a constant
  used by
    [1] DELEGATE
      in  0 = #10 "image"
      in  1 = #11 "filter"
      out 0 = #12 "result"
""",
}

pytestmark = [pytest.mark.xdist_group("graph_roles"), pytest.mark.parametrize("debugger", ["gdb", "lldb"])]


def replies(debugger):
    generated = visualizers(
        FIXTURES / "graphs/graphs.cc", "--views", FIXTURES / "graphs/graphs.toml", "--", "-std=c++17"
    )
    commands = (*REPLIES, "viz graph misordered", "viz graph load")
    return observe(
        Setting(debugger, on_core=True), plain_program("graphs/graphs.cc", "gcc"), generated, (), commands
    ).replies


@pytest.mark.parametrize("command", REPLIES)
def test_listing(debugger, command):
    assert replies(debugger)[command].splitlines() == REPLIES[command].splitlines()


def test_a_stored_order_is_checked(debugger):
    reply = replies(debugger)["viz graph misordered"]
    assert "[?] <corrupt: no operation 1>" in reply
    assert "problem: out of order: [0] Clip runs before y is produced" in reply


def test_an_operation_is_not_a_graph(debugger):
    assert "load is not a graph" in replies(debugger)["viz graph load"]
