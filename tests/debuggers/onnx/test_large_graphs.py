"""The short forms and filters of `viz graph`, weights by name, and `viz diff` of graphs, against the onnx package."""

import json
import random
import re
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import ON_CORES, observe
from support.harness.processes import output_of
from support.harness.programs import onnx_program
from support.harness.tool import onnx_visualizers, universal_files
from support.obtain.models import all_minilm
from support.oracles.pages import example, exchanges_in

LAYERS = 50

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("large graphs"),
    pytest.mark.parametrize("setting", ON_CORES, ids=str),
]


@once
def made_up_model():
    """Its nodes are named as an exporter names them. One of its constants is NaN."""
    nodes, weights, value = [], [], "x"
    for layer in range(LAYERS):
        weights.append(numpy_helper.from_array(np.full((4, 4), layer, "f4"), f"layer.{layer}.weight"))
        epsilon = numpy_helper.from_array(np.array(np.nan if layer == 30 else 1e-12, "f4"))
        for operator, inputs, attributes in (
            ("Constant", [], {"value": epsilon}),
            ("MatMul", [value, weights[-1].name], {}),
            ("Add", [f"/layer.{layer}/MatMul_output_0", f"/layer.{layer}/Constant_output_0"], {}),
            ("Elu", [f"/layer.{layer}/Add_output_0"], {"alpha": 0.5}),
            ("Add", [f"/layer.{layer}/Elu_output_0", value], {}),
        ):
            name = f"/layer.{layer}/{operator}" + "_1" * (value in inputs[1:])
            nodes.append(helper.make_node(operator, inputs, [f"{name}_output_0"], name, **attributes))
        value = nodes[-1].output[0]
    ends = [[helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, 4])] for name in ("x", value)]
    return saved(helper.make_model(helper.make_graph(nodes, "made up", *ends, weights)))


def saved(model):
    path = scratch_directory() / "model.onnx"
    onnx.save(model, path)
    return path


def ask(setting, path, *commands, loaded=None):
    program = onnx_program("gcc", str(path.parent))
    return list(observe(setting, program, loaded or onnx_visualizers(), (), commands).replies.values())


def listed(reply):
    return re.findall(r'(?m)^  \[\d+\] \w+ "(.*?)"', reply)


def cone(nodes, start, depth):
    """The names of the nodes within so many steps of one."""
    found = {start.name}
    for near, far in (("input", "output"), ("output", "input")):
        edge = [start]
        for _ in range(depth):
            edge = [node for node in nodes if any({*getattr(node, far)} & {*getattr(each, near)} for each in edge)]
            found |= {node.name for node in edge}
    return [node.name for node in nodes if node.name in found]


each_model = pytest.mark.parametrize("model_file", [made_up_model, pytest.param(all_minilm, marks=pytest.mark.full)])


@each_model
def test_the_short_forms_and_filters(setting, model_file):
    nodes = list(onnx.load(model_file()).graph.node)
    centre = [node for node in nodes if node.op_type == "MatMul"][9]
    expected = {
        "--brief": [node.name for node in nodes],
        "--op matmul,Add,Gemm": [node.name for node in nodes if node.op_type in ("MatMul", "Add")],
        "--name layer.3/ --op Add --brief": [
            node.name for node in nodes if node.op_type == "Add" and "layer.3/" in node.name
        ],
        "--name *layer.?/*MatMul": [node.name for node in nodes if re.search(r"layer../.*MatMul$", node.name)],
        f"--around {centre.name}": cone(nodes, centre, 1),
        f"--around {centre.name[1:]} --depth 3": cone(nodes, centre, 3),
        f"--around [{nodes.index(centre)}] --depth 0": [centre.name],
    }
    commands = [f"viz graph model.graph {each}" for each in ("", "--summary", *expected)]
    whole, summary, *replies = ask(setting, model_file(), *commands)
    assert dict(zip(expected, map(listed, replies))) == expected
    assert len(replies[0].splitlines()) < len(nodes) + 10
    histogram = {name: int(count) for count, name in re.findall(r"(?m)^ +(\d+)  (\w+)$", summary)}
    assert histogram == Counter(node.op_type for node in nodes)
    assert re.search(r"value=float32\[\] 1e-12\n(.*\n)*.* in  B = \S+: float32\[\] = 1e-12\n", whole)
    assert whole.endswith(
        f"That is {len(nodes)} operations. For less, add --summary, --brief, --op, --name or --around.\n"
    )


def test_a_filter_that_fits_nothing_says_so(setting):
    expected = {
        "--op Matmull": "did you mean MatMul?",
        "--op Elu --name MatMul": "no operation of model fits --op Elu --name MatMul",
        "--around Elu": f"Elu is part of {2 * LAYERS} names in model: /layer.0/Elu,",
        "--around nothing": "no value or operation named nothing",
        "--depth 2": "goes with --around",
    }
    replies = ask(setting, made_up_model(), *(f"viz graph model {each}" for each in expected))
    assert {each: reply for each, reply in zip(expected, replies) if expected[each] not in reply} == {}


def test_a_picture_of_a_part_has_only_that(setting, tmp_path):
    ask(setting, made_up_model(), f"viz save model {tmp_path}/part.dot --around /layer.7/Add_output_0 --depth 2")
    picture = ElementTree.fromstring(output_of(["dot", "-Tsvg", tmp_path / "part.dot"]))
    labels = [group.find("{*}text").text for group in picture.findall(".//{*}g[@class='node']")]
    operations = sorted(each.split('"')[1] for each in labels if each.startswith("["))
    assert operations == [f"/layer.7/{each}" for each in ("Add", "Add_1", "Constant", "Elu", "MatMul")]
    assert sorted(each for each in labels if not each.startswith("[")) == [
        "/layer.6/Add_1_output_0",
        "/layer.7/Add_1_output_0",
        "layer.7.weight",
    ]


def test_weights_and_nodes_are_found_by_name(setting):
    commands = (
        'viz stats model.graph.initializer["layer.12.weight"] --json',
        'viz text model.graph.node["/layer.1/Elu"].op_type',
    )
    weight, node, absent = ask(setting, made_up_model(), *commands, 'viz text model.graph.initializer["layer.12"]')
    assert [(row["name"], row["max"]) for row in json.loads(weight)] == [("layer.12.weight", 12)]
    assert (node, 'has no child ["layer.12"]' in absent) == ('"Elu"\n', True)
    raw = 'viz stats model.graph.initializer["layer.12.weight"].raw_data --dtype float32 --shape 4,4 --json'
    [row] = json.loads(*ask(setting, made_up_model(), raw, loaded=universal_files()))
    assert (row["shape"], row["max"]) == ([4, 4], 12)


def test_stats_can_list_only_the_bad_constant_by_its_output(setting):
    table, rows = ask(setting, made_up_model(), "viz stats model --bad", "viz stats model --bad --json")
    _, row, total = table.splitlines()
    assert row.startswith("/layer.30/Constant_output_0  float32[]")
    assert total == f"Total: {2 * LAYERS} tensors of {17 * LAYERS} elements, with 1 NaN and 0 inf in 1 of the tensors."
    assert [each["name"] for each in json.loads(rows)] == ["model.graph.node[150].attribute[0].t"]


def edited(path, edit):
    model = onnx.load(path)
    edit(model.graph)
    return saved(model)


def fuse(graph):
    """Three nodes in a row, of which each of the first two has one user."""
    nodes, uses = list(graph.node), Counter(name for node in graph.node for name in node.input)
    user = {name: node for node in nodes for name in node.input}
    first = next(
        node
        for node in nodes
        if node.op_type == "MatMul" and uses[node.output[0]] == uses[user[node.output[0]].output[0]] == 1
    )
    chain = [first, user[first.output[0]], user[user[first.output[0]].output[0]]]
    inputs = [name for node in chain for name in node.input if name not in (chain[0].output[0], chain[1].output[0])]
    nodes[nodes.index(chain[2])] = helper.make_node("Fused", inputs, chain[2].output, first.name)
    graph.ClearField("node")
    graph.node.extend(node for node in nodes if node not in chain)


@each_model
def test_fusing_three_nodes_reads_as_three_removed_and_one_added(setting, model_file):
    commands = (
        f"viz diff model {model_file()}",
        f"viz diff model.graph {model_file()} --json",
        "viz diff model model.graph",
    )
    for loaded in (onnx_visualizers(), universal_files()):
        text, rows, same = ask(setting, edited(model_file(), fuse), *commands, loaded=loaded)
        assert re.findall(r"(?m)^  (\w+) +\[", text) == ["removed"] * 3 + ["added"]
        assert text.endswith("\n3 nodes removed, 1 added.\n")
        assert [(row["left"] is None, row["right"] is None) for row in json.loads(rows)] == [(True, False)] * 3 + [
            (False, True)
        ]
        assert same == "No differences in the graphs.\n"


def forget_names(graph):
    renamed = {node.output[0]: f"t{place}" for place, node in enumerate(graph.node[:-1])}
    for node in graph.node:
        node.name = ""
        node.input[:], node.output[:] = (
            [renamed.get(name, name) for name in names] for names in (node.input, node.output)
        )


def test_each_kind_of_change_is_told_and_order_is_none(setting):
    def shuffle(graph):
        nodes = random.Random(3).sample(list(graph.node), len(graph.node))
        graph.ClearField("node")
        graph.node.extend(nodes)

    def change(graph):
        graph.node[8].attribute[0].f = 0.25
        graph.node[14].input[1] = "x"
        graph.node[0].attribute[0].t.raw_data = np.float32(1e-5).tobytes()
        graph.output[0].type.tensor_type.elem_type = onnx.TensorProto.FLOAT16
        graph.initializer[5].raw_data = bytes(64)
        del graph.initializer[6]

    def rename(graph):
        graph.name = "other"

    earlier = [edited(made_up_model(), edit) for edit in (shuffle, change, forget_names, rename)]
    (garbage := scratch_directory() / "cut.onnx").write_bytes(made_up_model().read_bytes()[:-30])
    commands = [f"viz diff model {each}" for each in (*earlier, garbage, f"{earlier[3]} --fields")]
    shuffled, changed, renamed, retitled, refusal, fields = ask(setting, made_up_model(), *commands)
    assert shuffled.startswith("No differences in the graphs.\n")
    assert re.findall(r"(?m)^ {13}(alpha.*|input.*)", changed) == [
        "alpha 0.25 -> 0.5",
        "input 1 x -> /layer.1/Add_1_output_0",
    ]
    assert changed.endswith("\n3 nodes changed; 1 output changed; 1 constant added, 1 changed.\n")
    assert "value float32[] 1e-05 -> float32[] 1e-12\n" in changed
    assert renamed.endswith(f"\n{5 * LAYERS} nodes changed.\n")
    assert not re.search(r"(?m)^ +(input|value) ", renamed)
    assert ("--fields compares every field" in retitled, "does not hold an ONNX model" in refusal) == (True, True)
    assert fields == 'graph.name: "made up" -> "other"\n1 difference.\n'


def test_the_manuals_fusion(setting):
    steps = dict(exchanges_in(example("docs/guide/graphs.md", "(gdb) viz save model before.onnx")))
    [reply] = ask(setting, edited(made_up_model(), fuse), f"viz diff model {made_up_model()}")
    assert reply.replace(str(made_up_model()), "before.onnx") == steps["viz diff model before.onnx"]
