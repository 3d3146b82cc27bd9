"""The built-in views of ONNX Runtime fit a stand-in for its headers, which needs no download.

A layout or a `let` that does not type-check gives way to the next without a word, so each must be seen to fit.
"""

import json
import re

import pytest
import tomllib

from support.harness.caching import once
from support.harness.debuggers import ON_CORES, observe
from support.harness.paths import FIXTURES, ROOT
from support.harness.programs import ONNX_FLAGS, Program, compile_object, link
from support.harness.tool import inspect_json, visualizers

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("onnxruntime-stand-in")]

VIEW_FILE = ROOT / "templates/views/onnxruntime.toml"
HEADER = FIXTURES / "onnxruntime_stand_in/stand_in.h"
# The first alternative of anything is meant for the first build, and the second for the second.
BUILDS = (ONNX_FLAGS, (*ONNX_FLAGS, "-DSTAND_IN_MINIMAL"))
INSTANCES = {"gsl::not_null": "gsl::not_null<onnxruntime::Graph*>"}

TEXT = VIEW_FILE.read_text()
FIRST_LINES = [number for number, line in enumerate(TEXT.splitlines(), 1) if line.startswith("[[view]]")]
VIEWS = dict(zip(FIRST_LINES, tomllib.loads(TEXT)["view"]))
LAYOUTS = [
    pytest.param(line, index, id=f"{view['type']}-{index + 1}")
    for line, view in VIEWS.items()
    for index in range(len(view.get("layout", [view])))
]
LET_ALTERNATIVES = [
    pytest.param(view, name, index, id=f"{view['type']}-{name}-{index + 1}")
    for view in VIEWS.values()
    for table in (view, *view.get("layout", ()))
    for name, choices in table.get("let", {}).items()
    if isinstance(choices, list)
    for index in range(len(choices))
]


def report_on(view, build, *arguments):
    return inspect_json(INSTANCES.get(view["type"], view["type"]), HEADER, *arguments, "--", *BUILDS[build])


@pytest.mark.parametrize(("line", "index"), LAYOUTS)
def test_each_layout_is_chosen(line, index):
    report = report_on(VIEWS[line], index)
    assert report["view"] == {"origin": f"{VIEW_FILE.name}:{line}", "layout": index + 1}, report["rejected"]


@pytest.mark.parametrize(("view", "name", "index"), LET_ALTERNATIVES)
def test_each_alternative_of_a_let_fits_without_the_others(view, name, index, tmp_path):
    def only_this_alternative(match):
        return f"let.{name} = {json.dumps(tomllib.loads(match[0])['let'][name][index])}"

    text, count = re.subn(rf'^let\.{name} = \[(?:"[^"]*"|[^"\]])*\]', only_this_alternative, TEXT, flags=re.MULTILINE)
    assert count == 1
    (tmp_path / "narrowed.toml").write_text(text)
    report = report_on(view, index, "--views", tmp_path / "narrowed.toml")
    assert report["rejected"] == []
    assert report["view"]["origin"].startswith("narrowed.toml:")


SUMMARIES = {
    "tensor": "float32[2,3]",
    "tensor.shape_": "[2,3]",
    "value": "float32[2,3]",
    "sequence": "sequence of tensors at 0x",
    "empty": "unallocated",
    "half": "-1.5",
    "brain": "2.5",
    "x": '"x" float32[2]',
    "omitted": "(omitted)",
    "clip": 'Clip "clip" on CPU',
    "graph": 'graph "main", nodes=2',
    "viewer": 'graph "main", nodes=2',
    "part": 'part of graph "main", nodes=1 of 2',
}
CLIP = """\
  [1] Clip "clip" (on CPU)
    in  input = x: float32[2]
    in  min = (omitted)
    in  max = limit: float32[] = 6
    out output = clipped
"""
WHOLE_GRAPH = f"""\
graph "main"
  input x: float32[2]
  constant limit: float32[] = 6
{CLIP}\
  [0] If
    in  cond = x: float32[2]
    out outputs[0] = y
    then_branch = graph "yes"
      captured clipped
      [0] Neg
        in  X = clipped
        out Y = negated
      output negated
  output y
"""
REPLIES = {
    "viz tensor value": "[[1 2 3]\n [4 5 6]]\n",
    "viz tensor strided": "[[1 3 5]\n [2 4 6]]\n",
    "viz tensor remote": 'the data is on the device "Cuda"',
    "viz graph graph": WHOLE_GRAPH,
    "viz graph viewer": WHOLE_GRAPH,
    "viz graph part": f"{CLIP}  output clipped\n",
}


@once
def program():
    main = compile_object("gcc", HEADER.with_name("values.cc"), ["-std=c++17", *ONNX_FLAGS])
    return Program(link("gcc", "values", [main], ["-lonnx_proto", "-lprotobuf", "-pthread"]))


@pytest.fixture(params=ON_CORES, ids=str)
def observation(request):
    return observe(request.param, program(), visualizers(HEADER, "--", *ONNX_FLAGS), tuple(SUMMARIES), tuple(REPLIES))


@pytest.mark.parametrize("expression", SUMMARIES)
def test_summaries(observation, expression):
    assert SUMMARIES[expression] in observation.shown[expression].text
    assert "<corrupt" not in observation.printed[expression]


@pytest.mark.parametrize("command", REPLIES)
def test_roles(observation, command):
    assert REPLIES[command] in observation.replies[command]
