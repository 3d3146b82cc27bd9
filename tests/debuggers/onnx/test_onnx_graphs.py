"""ONNX's summaries, and `viz graph` on graphs that are unsorted, nested or broken."""

import random
import re
from xml.etree import ElementTree

import onnx
import pytest
from onnx.helper import make_node as node

from support.harness.caching import cached, once, scratch_directory
from support.harness.debuggers import Setting, child, observe
from support.harness.paths import FIXTURES, NEWEST_ONNX_SCHEMA, ONNX_PACKAGE
from support.harness.processes import output_of
from support.harness.programs import ONNX_FLAGS, Program, compile_object, link
from support.harness.tool import onnx_visualizers, visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import summary_of
from support.oracles.reports import reports_of
from support.subjects.onnx_models import broken, everything, model, model_files, nested
from support.subjects.onnx_networks import networks_program

HOSTILE = 'a"]; x -> y [label="<b>&lt;\\N\n\x1b[2J'

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("onnx_graphs"),
    pytest.mark.parametrize("debugger", ["gdb", "lldb"]),
]


def shuffled():
    network = onnx.load(ONNX_PACKAGE / "backend/test/data/light/light_squeezenet.onnx")
    nodes = list(network.graph.node)
    random.Random(4).shuffle(nodes)
    network.graph.ClearField("node")
    network.graph.node.extend(nodes)
    return network


MODELS = {
    "everything": everything(),
    "shuffled": shuffled(),
    "nested": nested(),
    "broken": broken(),
    "damaged": model([node("Relu", ["x"], ["a"]), node("Neg", ["a"], ["b"]), node("Abs", ["b"], ["y"])]),
    "hostile": model([node(HOSTILE, ["x"], [HOSTILE], HOSTILE), node("Neg", [HOSTILE], ["y"])], name=HOSTILE),
    "old": model([node("Resize", ["x", "x"], ["y"])], opset=10),
    "new": model([node("Resize", ["x", "x"], ["y"])], opset=13),
}
AT = {name: f"models[{position}]" for position, name in enumerate(MODELS)}
DRAWN = ("nested", "broken", "hostile", "damaged")
QUESTIONS = [("nested", "late"), ("nested", "nothing"), ("damaged", "b"), ("broken", "lost")]


@once
def program():
    return networks_program(model_files(MODELS))


@once
def outcome(debugger):
    saved = scratch_directory()
    commands = [f"viz graph {at}" for at in AT.values()]
    commands += [f"viz graph {AT[name]} --around {value}" for name, value in QUESTIONS]
    commands += [f"viz save {AT[name]} {saved}/{name}.dot" for name in DRAWN]
    commands += [f"viz graph {AT['old']}.graph", f"viz graph {AT['nested']}.graph.node[0].attribute[1].g"]
    return saved, observe(Setting(debugger, on_core=True), program(), onnx_visualizers(), ("first",), tuple(commands))


def listing(debugger, name, rest=""):
    return outcome(debugger)[1].replies[f"viz graph {AT[name]}{rest}"]


def test_summaries(debugger):
    shown = outcome(debugger)[1].shown["first"]
    expected = {
        "": 'model "g" (IR 8; ai.onnx 13), nodes=2',
        "graph": 'graph "g", nodes=2, initializers=1',
        "graph node [0]": 'Conv "conv1" (x, w) -> (y)',
        "graph node [1]": "my.F (w) -> (z)",
        "graph input [0]": '"x" float32[N,3]',
        "functions [0]": "function my.F (p) -> (q)",
        "metadata_props [0]": 'author="me"',
    }
    assert {path: summary_of(child(shown, *path.split())) for path in expected} == expected
    assert [summary_of(child(each, "type")) for each in child(shown, "graph", "value_info").children] == [
        "float16[N,?,0]",
        "bool[...]",
        "optional<sequence<int64[]>>",
        "map<string, int64[]>",
        "sparse float32[4]",
    ]
    values = ["0.5", "3", '"same"', '"w" float32[2]', 'graph "g", nodes=0, initializers=0']
    values += ['"w" sparse float32[4], 2 stored', "int64[]"]
    values += ["[same, same]" if value == '"same"' else f"[{value}, {value}]" for value in values]
    attributes = child(shown, "graph", "node", "[1]", "attribute").children
    assert [summary_of(each) for each in attributes] == [f"{n}={value}" for n, value in zip("abcdefghijklmn", values)]


def test_a_shuffled_graph_is_listed_in_an_order_that_the_checker_accepts(debugger):
    order = [int(number) for number in re.findall(r"^ +\[(\d+)\]", listing(debugger, "shuffled"), re.MULTILINE)]
    network = shuffled()
    with pytest.raises(onnx.checker.ValidationError, match="topologically"):
        onnx.checker.check_model(network)
    network.graph.ClearField("node")
    network.graph.node.extend(MODELS["shuffled"].graph.node[number] for number in order)
    onnx.checker.check_model(network)
    assert sorted(order) == list(range(105))


def test_a_captured_value_is_a_dependency(debugger):
    assert listing(debugger, "nested").splitlines()[1:] == [
        '  graph "g"',
        "    input x: float32[N,3]",
        '    [1] Clip "clip"',
        "      in  input = x: float32[N,3]",
        "      in  min = (omitted)",
        "      in  max = x: float32[N,3]",
        "      out output = late",
        "    [0] If",
        "      in  cond = x: float32[N,3]",
        "      out outputs[0] = y: float32[N,3]",
        '      else_branch = graph "no"',
        "        captured x: float32[N,3]",
        "        output x: float32[N,3]",
        '      then_branch = graph "yes"',
        "        captured late",
        "        [0] Neg",
        "          in  X = late",
        "          out Y = t: float32[N,3]",
        "        output t: float32[N,3]",
        "    output y: float32[N,3]",
    ]
    alone = listing(debugger, "nested", ".graph.node[0].attribute[1].g")
    assert "captured late" in alone
    assert "problem" not in alone


def test_functions_are_listed_and_sparse_initializers_are_constants(debugger):
    text = listing(debugger, "everything")
    assert "  function my.F\n    input p\n    [0] Relu\n      in  X = p\n" in text
    assert "constant w\n" in text
    assert "dangling input" not in text


def test_around_follows_a_value_into_subgraphs(debugger):
    lines = listing(debugger, "nested", " --around late").splitlines()
    assert [line.strip() for line in lines if not re.match(r" +(in |out) ", line)] == [
        'late in graph "g"',
        "produced by",
        '[1] Clip "clip"',
        "used by",
        "[0] If",
        'late in graph "g", [0] If, then_branch = graph "yes"',
        "captured from outside",
        "used by",
        "[0] Neg",
    ]
    assert "has no value or operation named nothing" in listing(debugger, "nested", " --around nothing")
    assert "produced by nothing" in listing(debugger, "broken", " --around lost")


def test_wiring_faults_are_reported(debugger):
    assert re.findall(r"problem: (.*)", listing(debugger, "broken")) == [
        "cycle: [0] Add -> [1] Add -> [0] Add",
        "produced twice: b comes from [1] Add and [2] Neg",
        "dangling input: nothing produces lost for [1] Add",
        "dangling output: nothing produces y",
    ]


def test_damage_stays_in_its_node(debugger):
    text = listing(debugger, "damaged")
    assert re.findall(r"^ +\[\d\] (\S+)", text, re.MULTILINE) == ["Relu", "<unreadable", "Abs"]
    assert "problem: damage" in text
    assert "problem: damage" in listing(debugger, "damaged", " --around b")
    assert not (outcome(debugger)[0] / "damaged.dot").exists()


def test_roles_follow_the_opset(debugger):
    assert re.findall(r"in  (\w+)", listing(debugger, "old")) == ["X", "scales"]
    assert re.findall(r"in  (\w+)", listing(debugger, "old", ".graph")) == ["X", "scales"]
    assert re.findall(r"in  (\w+)", listing(debugger, "new")) == ["X", "roi", "scales", "sizes"]


def rendered(debugger, name, kind):
    picture = ElementTree.fromstring(output_of(["dot", "-Tsvg", outcome(debugger)[0] / f"{name}.dot"]))
    groups = picture.findall(f".//{{*}}g[@class='{kind}']")
    return [" ".join(text.text for text in group.findall("{*}text")) for group in groups]


def test_graphviz_draws_subgraphs_and_faults(debugger):
    assert sorted(rendered(debugger, "nested", "cluster"))[:2] == ['else_branch = graph "no"', 'graph "g"']
    assert "X = late" in rendered(debugger, "nested", "edge")
    assert any(text.startswith("cycle: ") for text in rendered(debugger, "broken", "node"))


def test_hostile_names_stay_text(debugger):
    assert all(line.isprintable() for line in listing(debugger, "hostile").split("\n"))
    nodes = rendered(debugger, "hostile", "node")
    assert len(nodes) == 4
    assert any(r'a"]; x -> y [label="<b>&lt;\\N\n\033[2J' in text for text in nodes)


@once
def two_namespaces():
    release = obtain(SYSTEM)
    schemas = {
        "renamed.proto": NEWEST_ONNX_SCHEMA.read_text().replace("package onnx;", "package onnx2trt_onnx;"),
        "foreign.proto": (FIXTURES / "onnx/foreign.proto").read_text(),
    }

    def write(out):
        for name, text in schemas.items():
            (out / name).write_text(text)
        output_of([release.protoc, "--cpp_out=.", *schemas], cwd=out)

    code = cached("onnx_namespaces", [repr(release), *schemas.values()], write)
    flags = [*release.compile_flags, *ONNX_FLAGS, f"-I{code}"]
    sources = [FIXTURES / "onnx/onnx_namespaces.cc", code / "renamed.pb.cc", code / "foreign.pb.cc"]
    objects = [compile_object("gcc", source, flags) for source in sources]
    executable = link("gcc", "onnx_namespaces", objects, ["-lonnx_proto", *release.link_flags(lite=False)])
    return Program(executable), visualizers(sources[0], "--", *flags)


def test_two_namespaces_and_a_foreign_node(debugger):
    commands = ("viz graph plain", "viz graph renamed")
    seen = observe(Setting(debugger, on_core=True), *two_namespaces(), ("plain", "renamed", "other"), commands)
    for name in ("plain", "renamed"):
        assert summary_of(child(seen.shown[name], "node", "[0]")) == "Relu (x) -> (y)"
        assert "in  X = x" in seen.replies[f"viz graph {name}"]
    assert "out Y = y: int4[...]" in seen.replies["viz graph renamed"]
    assert summary_of(seen.shown["other"]) == "foreign.NodeProto"


def test_overloads_tell_functions_and_their_calls_apart(debugger, tmp_path):
    """The names are those that ONNX's own printer gives the calls."""
    executable, generated = two_namespaces()
    calls = onnx.ModelProto.FromString(reports_of(executable).content("overloaded")).graph.node
    names = [re.search(r"= (\S+) \(", onnx.printer.to_text(call))[1] for call in calls]
    assert len(set(names)) == 6

    commands = ("viz graph overloaded", f"viz save overloaded {tmp_path}/graph.dot")
    seen = observe(Setting(debugger, on_core=True), executable, generated, ("overloaded",), commands)
    shown, text = seen.shown["overloaded"], seen.replies[commands[0]]
    assert [summary_of(each).split()[1] for each in child(shown, "functions").children] == names
    assert [summary_of(each).split()[0] for each in child(shown, "graph", "node").children] == names
    assert re.findall(r"function (\S+)", text) == names
    assert re.findall(r"\[\d\] (\S+)", text)[:6] == names
    assert re.findall(r"function ([\w.:]+)", (tmp_path / "graph.dot").read_text()) == names
