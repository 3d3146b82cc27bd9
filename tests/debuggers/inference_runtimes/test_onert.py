"""The library in PyPI's onert wheel, read through the stand-in's layouts, against its own log and the model."""

import re

import pytest

from support.checks.pages import assert_replays
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import SETTINGS, Setting, observe
from support.harness.processes import describe, run
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet
from support.oracles.pages import examples
from support.subjects import onert_package as package
from support.subjects.onert_model import SUBGRAPHS, model_bytes

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("onert")]
everywhere = pytest.mark.parametrize("setting", SETTINGS, ids=str)

# The log folds an operation's kind into its name.
LOGGED_NAMES = {
    "Pool2D (MAX)": "MaxPool2D",
    "Pool2D (AVG)": "AvgPool2D",
    "Reduce (SUM)": "ReduceSUM",
    "BinaryArithmetic (MUL)": "Mul",
    "BinaryArithmetic (ADD)": "Add",
    "Comparison (Greater)": "Comparison",
    "Comparison (Less)": "Comparison",
    "Reduce (MEAN)": "ReduceMean",
    "ElementwiseActivation (ELU)": "ELU",
    "ElementwiseActivation (LOGISTIC)": "Logistic",
    "ElementwiseActivation (RELU)": "ReLU",
    "ElementwiseActivation (TANH)": "Tanh",
    "ElementwiseActivation (LEAKY_RELU)": "LeakyRelu",
    "While (cond subgraph 4, body subgraph 1)": "While",
    "If (then subgraph 2, else subgraph 1)": "If",
}
WITH_ROLES = {"Conv2D", "DepthwiseConv2D", "MaxPool2D", "AvgPool2D", "Concat", "FullyConnected", "Reshape", "Softmax"}


@once
def program():
    model = scratch_directory() / "model.tflite"
    model.write_bytes(model_bytes())
    return package.client(model)


@once
def log():
    result = run([program().executable, *program().arguments], environment={"ONERT_LOG_ENABLE": "1"})
    assert result.returncode == 0, describe(result)
    return result.stdout


def generated(header=package.STAND_IN):
    return visualizers(header, "--", "-std=c++17")


def listing(setting, name):
    seen = observe(setting, program(), generated(), ("session",), ("viz graph session", "viz graph loaded"))
    assert_quiet(seen)
    assert not re.search("problem|<|not in the order", seen.replies[f"viz graph {name}"])
    return seen.replies[f"viz graph {name}"]


def subgraphs(text):
    found = re.split(r"(?m)^    \[(\d+)\] (?:LinearExecutor|graph)\n", text)[1:]
    assert found[::2] == [str(index) for index in range(len(SUBGRAPHS))]
    return found[1::2]


def operations(text):
    """In order: the number, the log's name for it, and the role and index of each input and each output."""
    return [
        (
            number,
            LOGGED_NAMES.get(title, title),
            *(
                [(role, index or "?") for role, index in re.findall(rf"{side} +(\S+) = (?:#(\d+)|\(omitted)", rest)]
                for side in ("in", "out")
            ),
        )
        for number, title, rest in re.findall(r"(?m)^ +\[(\d+)\] (.*)\n((?: +(?:in|out) .*\n)+)", text + "\n")
    ]


def indices(text):
    return re.findall(r"\d+|\?", text)


def logged_subgraphs():
    found = re.split(r"Executor generation of Subgraph (\d+)", log())[1:]
    return [text for _, text in sorted(zip(found[::2], found[1::2]))]


def logged_order(text):
    steps = re.findall(r"Linearize +\] (.*) = +@(\d+)_(\w+)\((.*)\)", text)
    assert steps
    return [(number, name, indices(inputs), indices(outputs)) for outputs, number, name, inputs in steps]


def shown_order(text):
    return [(*each[:2], *([index for _, index in side] for side in each[2:])) for each in operations(text)]


@everywhere
def test_order_and_operands_are_the_logs(setting):
    shown = subgraphs(listing(setting, "session"))
    assert list(map(shown_order, shown)) == list(map(logged_order, logged_subgraphs()))
    assert "Then subgraph (SUBGRAPH2) Else subgraph (SUBGRAPH1)" in log()
    assert "Cond subgraph (SUBGRAPH4) Body subgraph (SUBGRAPH1)" in log()


@everywhere
def test_roles_are_the_logs(setting):
    def roles(text):
        return [(role, index) for role, listed in re.findall(r"(\w+)\((.*?)\)", text) for index in indices(listed)]

    dumps = re.findall(r"\* (\w+).*\n.*Inputs : (.*)\n.*Output : (.*)", logged_subgraphs()[0])
    logged = {name: [roles(inputs), roles(outputs)] for name, inputs, outputs in dumps}
    shown = {name: sides for _, name, *sides in operations(subgraphs(listing(setting, "session"))[0])}
    assert shown.keys() == logged.keys() > WITH_ROLES
    for name, sides in shown.items():
        if name in WITH_ROLES:
            assert [[(role.partition("[")[0], index) for role, index in side] for side in sides] == logged[name]
        else:
            assert all(role == str(position) for side in sides for position, (role, _) in enumerate(side))


@everywhere
def test_shapes_are_the_logs(setting):
    logged = re.findall(r"Operand +%(\d+) Info\n.*Shape +: \{(.*)\}", log())
    shapes = {index: shape.split() for index, shape in logged}  # The main subgraph is lowered last.
    shown = dict(re.findall(r"#(\d+): \w+\[(.*)\]", subgraphs(listing(setting, "session"))[0]))
    assert len(shown) == len(SUBGRAPHS[0].tensors)
    assert {index: indices(shape) for index, shape in shown.items()} == {index: shapes[index] for index in shown}


@everywhere
def test_a_loaded_model_is_the_files(setting):
    for text, stored in zip(subgraphs(listing(setting, "loaded")), SUBGRAPHS):
        types = {int(index): type_ for index, type_ in re.findall(r"#(\d+): (.*)", text)}
        assert types == {
            index: f"{each.type.replace('BOOL', 'BOOL8')}[{','.join(map(str, each.shape))}]"
            for index, each in enumerate(stored.tensors)
        }
        assert {int(number): sides for number, _, *sides in shown_order(text)} == {
            number: [[str(index).replace("-1", "?") for index in each.inputs], [str(each.output)]]
            for number, each in enumerate(stored.operators)
        }


def test_a_moved_member_is_reported():
    header = scratch_directory() / "moved.h"
    header.write_text(package.STAND_IN.read_text().replace("std::array<void*, 9>", "std::array<void*, 10>"))
    seen = observe(Setting("gdb", on_core=True), program(), generated(header), (), ("viz graph session",))
    assert "<corrupt: the executor's graph is not that of its lowered graph" in seen.replies["viz graph session"]
    assert "Conv2D" not in seen.replies["viz graph session"]


def test_the_manuals_commands():
    assert_replays(examples("docs/libraries/onert.md", "(gdb)"), program(), generated())
