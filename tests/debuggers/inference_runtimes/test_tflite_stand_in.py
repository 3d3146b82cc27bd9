"""TensorFlow Lite's views on a stand-in with upstream's member names. test_tflite.py checks the real library."""

import re

import pytest

from support.harness.debuggers import Setting, child, observe
from support.harness.tool import visualizers
from support.subjects import tflite

SUMMARIES = {
    "interpreter": "interpreter, subgraphs=2",
    "first": 'subgraph 0 "main", tensors=5, nodes=3',
    "input": '"x" float32[2,3]',
    "opaque_node": "[0] -> [1], replaces [7]",
    "scales": "[0.5,0.25]",
    "misplaced": "<corrupt: the subgraph's context belongs to another subgraph>",
}
REFUSED_VALUES = {
    "stale": "<not shown: the data is in the delegate's buffer 0>",
    "too_short": "<corrupt: 20 bytes of data, but the shape needs 24>",
}
COMMANDS = (
    "viz memory interpreter",
    "viz graph interpreter",
    "viz memory other_planner",
    "viz tensor interpreter[1].tensors[0]",
)
MEMORY = """\
interpreter
  subgraph 0 "main"
    inputs: [0], 24 bytes
    outputs: [3], 4 bytes
    id  name  type       allocation  bytes  shape  offsets   steps
     0  "x"   float32    ArenaRw        24  [2,3]  [0, 24)   0
     1  "w"   int8       MmapRo          4  [2,2]  [0, 4)
     2  "t"   float32    ArenaRw        32  [8]    [32, 64)  0
     3  "y"   int8       ArenaRw         4  [4]    [24, 28)  0
     4  -     undefined  MemNone         0  -      -
    arena ArenaRw: [0x, 0x), 64 bytes
      largest: #2, 32 bytes
      chain: #0 -> #3 -> #2, covering 60 bytes
      busy step 0, operation [2]: 60 bytes, 93.75%, in [0,2,3]
      |########################........................................| #0
      |........................####....................................| #3
      |................................################################| #2
    arena MmapRo: [0x, 0x), 4 bytes
      largest: #1, 4 bytes
      chain: #1, covering 4 bytes
      |################################################################| #1
  subgraph 1 "side"
    inputs: [], 0 bytes
    outputs: [], 0 bytes
    id  name     type    allocation  bytes  shape  offsets
     0  "words"  string  Dynamic        24  [2]    -
    dynamic: [0], 24 bytes
      largest: #0, 24 bytes
total: 96 bytes (arena 72, persistent arena 0, dynamic 24, resources 0)
  subgraph 0 "main"  arena    72  75.00%
  subgraph 1 "side"  dynamic  24  25.00%"""
GRAPH = """\
interpreter
  subgraph 0 "main"
    input #0 "x": float32[2,3]
    [2] Toy (delegate 0x) (replaces [0,1])
      in  0 = #0 "x": float32[2,3]
      in  1 = #1 "w": int8[2,2] = [1, -2, 3, -4]
      out 0 = #3 "y": int8[4]
      tmp 0 = #2 "t": float32[8]
      bytes: inputs 28, outputs 4, temporaries 32
    output #3 "y": int8[4]
    bytes: inputs 24, outputs 4
    execution plan: [2]
    not in the order:
      [0] CONV_2D (replaced by [2])
        in  0 = #0 "x": float32[2,3]
        in  1 = #1 "w": int8[2,2] = [1, -2, 3, -4]
        in  2 = (omitted)
        out 0 = #2 "t": float32[8]
        bytes: inputs 28, outputs 32
      [1] ADD (replaced by [2])
        in  0 = #2 "t": float32[8]
        in  1 = #2 "t": float32[8]
        out 0 = #3 "y": int8[4]
        bytes: inputs 64, outputs 4
  subgraph 1 "side"
    execution plan: []"""

pytestmark = [pytest.mark.xdist_group("tflite_stand_in"), pytest.mark.parametrize("debugger", ["gdb", "lldb"])]


def seen(debugger):
    expressions = (*SUMMARIES, *REFUSED_VALUES, "cut_words")
    setting = Setting(debugger, on_core=debugger == "lldb")
    return observe(setting, tflite.stand_in_program(), tflite.stand_in_visualizers(), expressions, COMMANDS)


def reply(debugger, command):
    return re.sub("0x[0-9a-f]+", "0x", seen(debugger).replies[command]).splitlines()


def test_summaries(debugger):
    shown = seen(debugger).shown  # LLDB puts a reference's address first.
    assert {name: re.sub(r"^0x\w+ ", "", shown[name].text) for name in SUMMARIES} == SUMMARIES


def test_nodes_are_named_by_their_operators(debugger):
    nodes = child(seen(debugger).shown["first"], "nodes").children
    assert [node.text for node in nodes] == [
        "CONV_2D [0,1,-1] -> [2]",
        "ADD [2,2] -> [3]",
        "Toy [0,1] -> [3], replaces [0,1]",
    ]


def test_tensors_show_values_and_quantization(debugger):
    plain, per_channel, _, per_tensor, blank = child(seen(debugger).shown["first"], "tensors").children
    rows = child(plain, "values").children
    assert [[cell.text for cell in row.children] for row in rows] == [["1.5", "-2", "3"], ["4", "5", "0.25"]]
    assert per_channel.text == '"w" int8[2,2] with 2 scales along dimension 1'
    assert [child(per_channel, name).text for name in ("scale", "zero_point")] == ["[0.5,0.25]", "[0,1]"]
    assert per_tensor.text == '"y" int8[4] scale=0.5 zero_point=-3'
    assert blank.text == "undefined, no shape"


def test_values_that_cannot_be_right_are_not_shown(debugger):
    assert {name: child(seen(debugger).shown[name], "values").text for name in REFUSED_VALUES} == REFUSED_VALUES


def test_packed_strings_stay_within_their_bytes(debugger):
    assert reply(debugger, "viz tensor interpreter[1].tensors[0]")[1] == '["one" "three"]'
    cut = child(seen(debugger).shown["cut_words"], "values")
    assert [each.text for each in cut.children] == ['"one"', "<corrupt: a string from byte 19 to 24>"]


def test_memory(debugger):
    assert reply(debugger, "viz memory interpreter") == MEMORY.splitlines()


def test_graph(debugger):
    assert reply(debugger, "viz graph interpreter") == GRAPH.splitlines()


def test_a_planner_of_another_class_is_not_counted(debugger):
    assert reply(debugger, "viz memory other_planner")[-1].startswith("  not counted: <corrupt: the arena's start")


def test_without_the_planners_header_the_totals_say_what_they_lack(debugger):
    generated = visualizers(tflite.STAND_IN_HEADER, "--", "-std=c++17", "-DSTAND_IN_WITHOUT_PLANNER")
    seen_without = observe(Setting(debugger, on_core=True), tflite.stand_in_program(), generated, (), COMMANDS[:1])
    lines = seen_without.replies[COMMANDS[0]].splitlines()
    assert '     2  "t"   float32    ArenaRw        32  [8]    [32, 64)' in lines
    assert lines[-1].startswith('  not counted: the arenas of subgraph 0 "main"')
