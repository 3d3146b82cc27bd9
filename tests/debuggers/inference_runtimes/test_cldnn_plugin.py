"""The stand-in header and the views on OpenVINO's real GPU plugin, run on PoCL, against convolutions done in numpy."""

import json
import re

import numpy as np
import onnx
import pytest
from onnx import numpy_helper, parser

from support.checks.pages import assert_replays
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, observe
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet
from support.oracles.pages import examples
from support.oracles.reports import reports_of
from support.subjects import openvino_package as package
from support.subjects.cldnn_stand_in import FORMATS, SOURCES, TAGS

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("cldnn-plugin")]

# The plugin keeps float activations in bfyx here, and blocks the quantized ones.
MODEL = """
<ir_version: 8, opset_import: ["": 13]>
net (float[1,20,6,7] x) => (float[1,18,6,7] quantized, float[1,5,6,7] plain) <float one = {1}, int8 zero = {0}> {
  xq = QuantizeLinear (x, one, zero)
  xd = DequantizeLinear (xq, one, zero)
  w1d = DequantizeLinear (w1, one, zero)
  a = Conv <pads = [1, 1, 1, 1]> (xd, w1d)
  aq = QuantizeLinear (a, one, zero)
  ad = DequantizeLinear (aq, one, zero)
  w2d = DequantizeLinear (w2, one, zero)
  quantized = Conv <pads = [1, 1, 1, 1]> (ad, w2d)
  plain = Conv <pads = [1, 1, 1, 1]> (x, w3)
}"""
MOST_MEMORIES = 40


def convolved(image, weights):
    padded = np.pad(image.astype(int), [(0, 0), (0, 0), (1, 1), (1, 1)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (2, 3))
    return np.einsum("biyxvu,oivu->boyx", windows, weights.astype(int))


RANDOM = np.random.default_rng(7)
X = RANDOM.integers(-4, 5, (1, 20, 6, 7)).astype(np.float32)
W1 = RANDOM.integers(-1, 2, (32, 20, 3, 3)).astype(np.int8)
W2 = RANDOM.integers(-1, 2, (18, 32, 3, 3)).astype(np.int8)
W3 = RANDOM.integers(-9, 9, (5, 20, 3, 3)).astype(np.float32)
A = convolved(X, W1).clip(-128, 127).astype(np.int8)
OUTPUTS = {"plain": convolved(X, W3).astype(np.float32), "quantized": convolved(A, W2).astype(np.float32)}
PADDING = "padding [0,0,1,1]+[0,0,1,1]"
EXPECTED = {
    "float32[1,20,6,7] bfyx, no padding": X,
    f"float32[1,20,6,7] bfyx, {PADDING}": X,
    f"int8[1,20,6,7] b_fs_yx_fsv16, {PADDING}": X.astype(np.int8),
    f"int8[1,32,6,7] b_fs_yx_fsv16, {PADDING}": A,
    "float32[1,18,6,7] b_fs_yx_fsv16, no padding": OUTPUTS["quantized"],
    "float32[5,20,3,3] os_iyx_osv16, no padding": W3,
    "int8[32,20,1,3,3] os_is_zyx_osv16_isv16, no padding": W1[:, :, None],
    "int8[18,32,1,3,3] os_is_zyx_osv16_isv16, no padding": W2[:, :, None],
    "float16[256,256] bfyx, no padding": np.arange(2**16, dtype=np.uint16).view(np.float16).reshape(256, 256),
}


@once
def program(memory):
    folder, model = scratch_directory(), parser.parse_model(MODEL)
    model.graph.initializer.extend(map(numpy_helper.from_array, (W1, W2, W3), ("w1", "w2", "w3")))
    onnx.save(model, folder / "model.onnx")
    X.tofile(folder / "input")
    return package.client(folder / "model.onnx", folder / "input", memory)


def generated():
    return visualizers(SOURCES / "plugin_objects.h", "--views", SOURCES / "plugin_objects.toml")


class Run:
    """With `host`, the device claims no memory of its own, so the host can read all that the plugin holds."""

    def __init__(self, memory, on_core):
        self.folder = scratch_directory()
        saves = [f"viz save found.memories[{n}] {self.folder}/{n}.npy" for n in range(MOST_MEMORIES)]
        prints = [f"output found.memories._M_impl._M_start[{n}]" for n in range(MOST_MEMORIES)]
        stats = ["viz stats found.memories --json", "viz stats found.outputs --json"]
        commands = (*stats, *saves, "set print max-depth 0", *prints)
        self.seen = observe(Setting("gdb", on_core), program(memory), generated(), (), commands)
        self.memories, self.outputs = (json.loads(self.seen.replies[command]) for command in stats)
        self.summaries = [self.seen.replies[command] for command in prints[: len(self.memories)]]


run = once(Run)


@pytest.fixture(params=[False, True], ids=["live", "core"])
def on_host(request):
    return run("host", request.param)


@pytest.mark.parametrize("layout", EXPECTED)
def test_memories_hold_the_known_values(on_host, layout):
    found = [n for n, summary in enumerate(on_host.summaries) if f"{layout}, usm_host" in summary]
    assert found, on_host.summaries
    for n in found:
        saved = np.load(on_host.folder / f"{n}.npy")
        assert (saved.dtype, saved.shape) == (EXPECTED[layout].dtype, EXPECTED[layout].shape)
        assert saved.tobytes() == EXPECTED[layout].tobytes()


def test_stats_cover_the_plugins_own_map_of_outputs(on_host):
    rows = {re.findall(r"result:(\w+)", row["name"])[0]: row for row in on_host.outputs}
    assert rows.keys() == OUTPUTS.keys()
    for name, array in OUTPUTS.items():
        assert [rows[name][key] for key in ("shape", "min", "max")] == [list(array.shape), array.min(), array.max()]
        assert rows[name]["mean"] == pytest.approx(array.mean(dtype=float), 1e-12)
    assert_quiet(on_host.seen)


def test_device_memory_shows_its_layout_and_says_so():
    seen = run("device", False)
    wanted = f"int8[1,32,6,7] b_fs_yx_fsv16, {PADDING}, usm_device"
    assert any(wanted in summary for summary in seen.summaries), seen.summaries
    for summary, row in zip(seen.summaries, seen.memories):
        assert ("usm_device" in summary) == ("usm_device, which the host cannot read" in row.get("error", ""))


@pytest.mark.parametrize(("memory", "position"), [("host", 0), ("device", 1)])
def test_the_manuals_commands(memory, position):
    wanted = f"int8[1,32,6,7] b_fs_yx_fsv16, {PADDING}, usm_{memory}"
    index = next(n for n, summary in enumerate(run(memory, True).summaries) if wanted in summary)
    opening = [f"set $memory = found.memories._M_impl._M_start[{index}]", "set print max-depth 1"]
    block = examples("docs/libraries/cldnn.md", "(gdb)")[position]
    assert_replays([block], program(memory), generated(), before=opening, setting=Setting("gdb", on_core=True))


def test_formats_agree_with_the_plugins_own_table():
    lines = reports_of(program("host")).texts("formats")
    table = {name: (int(number), tag) for name, number, tag in map(str.split, lines)}
    assert {name: table[name] for name in TAGS} == {name: (FORMATS[name], tag.lower()) for name, tag in TAGS.items()}
    assert FORMATS["custom"] == len(table) + 1
