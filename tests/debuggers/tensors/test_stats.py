"""`viz stats` and tensor files from a core, with and without numpy in the debugger, against numpy and onnx."""

import json
import re

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from support.harness.caching import once, scratch_directory
from support.harness.debugger_numpy import choose_numpy
from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import onnx_visualizers, visualizers
from support.obtain.unavailable import UnavailableError
from support.oracles.message_expectations import assert_quiet
from support.oracles.pictures import pixels_of
from support.oracles.tensor_statistics import expected_numbers, rows_of
from support.subjects.onnx_graphs import program_holding
from support.subjects.onnx_tensors import TYPES, random_array

MAGENTA, GREEN, BLACK = (255, 0, 255), (0, 230, 0), (0, 0, 0)
NESTED = {
    "model.graph.node[1].attribute[0].t": 1,
    "model.graph.node[2].attribute[0].g.node[0].attribute[0].tensors[0]": 2,
    "model.graph.sparse_initializer[0].values": 3,
    "model.graph.sparse_initializer[0].indices": 0,
}
ODD_NAME = 'a "b"\\\n\x1bé'

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("stats")]
every_run = pytest.mark.parametrize(
    "run", [(debugger, lent) for debugger in ("gdb", "lldb") for lent in (False, True)], ids=str
)


@once
def arrays():
    random = np.random.default_rng(7)
    found = {name: random_array(code, (3, 10, 20), random) for name, code in TYPES.items()}
    wide = random.normal(size=(1030, 1100)).astype("f4")
    wide[700, 3], wide[701, 2], wide[1029, 1099], wide[400, 500] = np.nan, np.inf, np.inf, -np.inf
    return found | {
        "wide": wide,
        "ramp": np.arange(-6, 7, dtype="f4").reshape(1, 1, 13),
        "huge": np.linspace(1.6e308, 1.79e308, 300),
        "top": np.full(300, 2**63 - 1) - np.arange(300),
        "all NaN": np.full(300, np.nan, "f4"),
        "empty": np.zeros((2, 0), "f4"),
        ODD_NAME: np.array(2.5),
    }


def path_of(name):
    return f"model.graph.initializer[{list(arrays()).index(name) + 2}]"


@once
def program():
    first, second, values, indices = (numpy_helper.from_array(np.array([n])) for n in NESTED.values())
    body = helper.make_graph([helper.make_node("Custom", [], [], many=[second])], "body", [], [])
    nodes = [
        helper.make_node("Conv", [], [], strides=[1, 1]),
        helper.make_node("Constant", [], [], value=first),
        helper.make_node("Loop", [], [], body=body),
    ]
    unreadable = [
        TensorProto(name="short", data_type=TensorProto.FLOAT, dims=[2], raw_data=b"1234"),
        TensorProto(name="far", data_type=TensorProto.FLOAT, dims=[2], data_location=TensorProto.EXTERNAL),
    ]
    tensors = unreadable + [numpy_helper.from_array(array, name) for name, array in arrays().items()]
    sparse = [helper.make_sparse_tensor(values, indices, [4])]
    return program_holding(helper.make_graph(nodes, "main", [], [], tensors, sparse_initializer=sparse))


@once
def session(debugger, is_lent):
    """The replies by short names, and the directory of the saved files."""
    saved = scratch_directory()
    commands = {
        "numpy": choose_numpy(debugger, is_lent),
        "json": "viz stats model --json",
        "table": "viz stats model",
        "one": f"viz stats --json {path_of('wide')}",
        "container": "viz stats model.graph.node --json",
        "none": "viz stats model.graph.node[0]",
        **{path: f"viz stats {path} --json" for path in NESTED},
        **{f"{name}.npy": f"viz save {path_of(name)} {saved}/{name}.npy" for name in [*TYPES, "empty", "wide"]},
        "part.npy": f"viz save {path_of('INT4')} {saved}/part.npy --slice 1,::-3,2:5",
        "short.npy": f"viz save model.graph.initializer[0] {saved}/short.npy",
        **{f"{name}.png": f"viz save {path_of(name)} {saved}/{name}.png" for name in ("wide", "ramp")},
        "FLOAT.png": f"viz save {path_of('FLOAT')} {saved}/FLOAT.png --slice :2",
        "slice.pb": f"viz save model {saved}/slice.pb --slice 0",
    }
    seen = observe(Setting(debugger, on_core=True), program(), onnx_visualizers(), (), tuple(commands.values()))
    if is_lent and "Error" in seen.replies[commands["numpy"]]:
        raise UnavailableError(f"{debugger}'s Python cannot import this environment's numpy")
    assert_quiet(seen)
    return {key: seen.replies[command] for key, command in commands.items()}, saved


@once
def expected_row(name):
    array = arrays()[name]
    row = {"name": name, "dtype": "string" if name == "STRING" else array.dtype.name, "shape": list(array.shape)}
    row |= expected_numbers(array)
    return row | {key: pytest.approx(row[key], rel=1e-14) for key in ("min", "max") if array.dtype.kind == "c"}


@every_run
def test_every_element_type_agrees_with_numpy(run):
    replies, _ = session(*run)
    rows = rows_of(replies["json"])
    assert set(rows) == {*arrays(), *NESTED, "short", "far"}
    for name in arrays():
        assert rows[name] == expected_row(name)
    assert json.loads(replies["one"]) == [rows["wide"]]


@every_run
def test_nameless_tensors_are_found_under_paths_that_lead_back_to_them(run):
    replies, _ = session(*run)
    for path, value in NESTED.items():
        assert rows_of(replies[path])[path]["max"] == value
    assert list(rows_of(replies["container"])) == list(NESTED)[:2]
    assert replies["none"] == "There is no tensor in model.graph.node[0].\n"


@every_run
def test_the_table_locates_the_first_nan_and_explains_what_it_cannot_read(run):
    replies, _ = session(*run)
    lines = {line.split()[0]: line for line in replies["table"].splitlines()}
    assert lines["wide"].endswith(f"first NaN at [700,3], first inf at [400,500] of {path_of('wide')}")
    assert "\x1b" not in replies["table"]
    for name, reason in (("short", "the shape needs 8"), ("far", "external")):
        row = rows_of(replies["json"])[name]
        assert reason in lines[name]
        assert reason in row["error"]
        assert row["nan"] is None


@every_run
def test_numpy_loads_what_is_saved(run):
    replies, saved = session(*run)
    for name in [*TYPES, "empty", "wide"]:
        array, loaded = arrays()[name], np.load(saved / f"{name}.npy")
        assert loaded.shape == array.shape
        if name == "STRING":
            assert [each.decode() for each in loaded.ravel()] == list(array.ravel())
            continue
        with np.errstate(invalid="ignore"):
            np.testing.assert_array_equal(loaded, array.astype(loaded.dtype))
        assert (f"widened to {loaded.dtype}" in replies[f"{name}.npy"]) == (loaded.dtype != array.dtype)
    assert np.load(saved / "part.npy").tolist() == arrays()["INT4"].astype(int)[1, ::-3, 2:5].tolist()


@every_run
def test_refusals_leave_no_file(run):
    replies, saved = session(*run)
    for file, reason in {"short.npy": "nothing was saved", "FLOAT.png": "--slice 0,:,:", "slice.pb": "--slice"}.items():
        assert reason in replies[file]
        assert not (saved / file).exists()


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
def test_a_users_tensors_are_found_once_through_containers_and_pointers(debugger):
    generated = visualizers(
        FIXTURES / "tensors/network.h", "--views", FIXTURES / "tensors/network.toml", "--", "-std=c++17"
    )
    commands = ("viz stats network --json", 'viz stats network.named["in"].values --json')
    seen = observe(Setting(debugger, on_core=True), plain_program("tensors/network.cc", "gcc"), generated, (), commands)
    whole, part = (rows_of(seen.replies[command]) for command in commands)
    assert {name: row.get("error", row["mean"]) for name, row in whole.items()} == {
        "network.layers[0]": 1.5,
        "network.layers[1]": 3,
        'network.named["in"]': 6,
        "network.dangling": "<unreadable 0x10>",
    }
    assert [row["mean"] for row in part.values()] == [6]


@every_run
def test_a_shrunken_picture_keeps_every_nan_and_infinity(run):
    pixels = pixels_of(session(*run)[1] / "wide.png")
    assert pixels.shape == (515, 550, 3)
    for colour, place in {MAGENTA: [350, 1], GREEN: [514, 549], BLACK: [200, 250]}.items():
        distances = np.hypot(*(np.argwhere((pixels == colour).all(axis=2)) - place).T).round()
        assert set(distances) == {0, 7, 8, 9, 10}  # The element, and a ring around it.


@every_run
def test_a_small_picture_is_enlarged_and_darkens_away_from_zero(run):
    replies, saved = session(*run)
    assert "Scale: -6 (blue) to 0 (white) to 6 (brown)." in replies["ramp.png"]
    zoom = int(re.search(r"each (\d+)x\1 pixels", replies["ramp.png"])[1])
    pixels = pixels_of(saved / "ramp.png")
    assert zoom > 16
    assert pixels.shape == (zoom, 13 * zoom, 3)
    lightness = pixels[0, ::zoom] @ [0.2126, 0.7152, 0.0722]
    assert np.sign(np.diff(lightness)).tolist() == [1] * 6 + [-1] * 6
    assert pixels[0, 0, 2] > pixels[0, 0, 0]
