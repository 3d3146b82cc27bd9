"""The .npy and .onnx files that `viz diff` reads, sound and damaged, and the range of a picture."""

import io
import random
from contextlib import suppress
from itertools import chain

import numpy as np
import pytest
from onnx import helper, numpy_helper

from dbgviz_runtime.base.damage import Damage
from dbgviz_runtime.graphs.changes import changes
from dbgviz_runtime.graphs.outlines import graph_bytes, onnx_outline
from dbgviz_runtime.tensors.colour_scales import usual_span
from dbgviz_runtime.tensors.comparison import Comparison
from dbgviz_runtime.tensors.element_types import ELEMENT_TYPES
from dbgviz_runtime.tensors.npy_reader import read_npy
from dbgviz_runtime.tensors.statistics import statistics_of

CUBE = np.arange(24).reshape(2, 3, 4)
CODES = ("?", "u1", ">i2", "<u8", ">f2", ">f8", ">c8", "S3", ">U2")


def ignore(_amount):
    pass


def npy_bytes(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    with open(tmp_path / "file.npy", "w+b", buffering=0) as file:

        def tensor_in(data):
            file.seek(0)
            file.truncate(file.write(data))
            file.seek(0)
            return read_npy(file, ELEMENT_TYPES["float32"])

        yield tensor_in


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
@pytest.mark.parametrize("order", "CF")
def test_each_form_that_numpy_writes_is_read(read, version, order):
    for code in CODES:
        array = CUBE.astype(code, order)
        tensor = read(npy_bytes(array, version))
        expected = array.astype("S").ravel() if "U" in code else array.ravel()
        assert (tensor.shape, [*chain.from_iterable(tensor.values())]) == (array.shape, expected.tolist()), code


def damaged(data, chance, within):
    changed = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        changed[chance.randrange(within)] = chance.choice([chance.randrange(256), *b"0129(),-'<>SUV"])
    return bytes(changed[: chance.choice([len(data), len(data), chance.randrange(len(data))])])


def test_a_damaged_npy_file_is_refused_or_read_whole(read, damage_factor, recwarn):
    chance, whole = random.Random(1), 0
    for _ in range(3000 * damage_factor):
        with suppress(Damage):
            tensor = read(damaged(npy_bytes(CUBE.astype(chance.choice(CODES), chance.choice("CF"))), chance, 80))
            assert Comparison(tensor, tensor, ignore).differing == 0
            whole += 1
    assert 10 < whole / damage_factor < 1500
    assert not recwarn


def random_nodes(chance, count):
    """They have no names, and many are alike."""
    nodes = []
    for number in range(count):
        inputs = [f"v{number}", *chance.choices([f"v{n}" for n in range(number + 1)], k=chance.randrange(2))]
        nodes.append(helper.make_node(chance.choice(["Add", "Mul"]), inputs, [f"v{number + 1}"], axes=[number % 2]))
    return nodes


def onnx_bytes(nodes):
    weight = numpy_helper.from_array(CUBE, "w")
    return helper.make_model(helper.make_graph(nodes, "g", [], [], [weight])).SerializeToString()


def outline(nodes):
    return onnx_outline(graph_bytes(onnx_bytes(nodes)))


def test_a_fusion_anywhere_among_nameless_nodes_is_three_removed_and_one_added():
    chance = random.Random(2)
    for _ in range(100):
        nodes, at = random_nodes(chance, 20), chance.randrange(18)
        fused = [*nodes[:at], helper.make_node("Fused", nodes[at].input, nodes[at + 2].output), *nodes[at + 3 :]]
        found = [(each.name, each.after is None) for each in changes(outline(nodes), outline(chance.sample(fused, 18)))]
        assert found == [*((f"v{at + n}", True) for n in (1, 2, 3)), (f"v{at + 3}", False)]


def test_a_damaged_onnx_file_is_refused_or_compared(damage_factor):
    chance, compared = random.Random(3), 0
    branch = helper.make_node("If", ["v1"], ["z"], body=helper.make_graph(random_nodes(chance, 2), "b", [], []), f=0.5)
    data = onnx_bytes([*random_nodes(chance, 4), branch])
    sound = onnx_outline(graph_bytes(data))
    for _ in range(3000 * damage_factor):
        with suppress(Damage):
            compared += bool([*changes(sound, onnx_outline(graph_bytes(damaged(data, chance, len(data)))))])
    assert 100 < compared / damage_factor < 2500


@pytest.mark.parametrize(
    ("values", "span"),
    [
        ([*range(1, 11)], (1, 10)),
        ([*range(1, 11), 1e9], (1, 10)),
        ([-1e9, *range(1, 11), 1e9], (1, 10)),
        ([0] * 500 + [1] * 20 + [1e9], (0, 1)),
        ([5] * 20 + [1e9], (5, 1e9)),
        ([0] * 20 + [*range(100, 110)], (0, 109)),
        ([1, 2, 1e9], (1, 1e9)),
        ([*range(1, 11), 20, 1e9], (1, 20)),
        ([np.nan, np.inf, *range(1, 11)], (1, 10)),
    ],
)
def test_only_an_outlier_is_cut_off_a_picture(read, values, span):
    tensor = read(npy_bytes(np.array(values, "f8")))
    assert usual_span(tensor, statistics_of(tensor, ignore), ignore) == span
