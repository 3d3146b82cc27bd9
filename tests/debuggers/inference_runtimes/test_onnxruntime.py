"""conda-forge's ONNX Runtime, stripped and stopped in GetCapability, against the `onnx` package."""

import re

import ml_dtypes
import numpy
import pytest

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import SETTINGS, Setting, observe
from support.harness.tool import universal_files
from support.oracles.pages import assert_reads_as, examples, exchanges_in
from support.oracles.squeezenet import (
    assert_attributes_are_the_models,
    assert_graph_is_the_models,
    model_operations,
    operations,
)
from support.subjects.onnxruntime_session import generated, program

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("onnxruntime")]
everywhere = pytest.mark.parametrize("setting", SETTINGS, ids=str)

HALVES = (0, 0x8000, 1, 0x03FF, 0x3555, 0xC100, 0x7BFF, 0x7C00, 0xFC00, 0x7E00, 0x7F7F, 0x7F80, 0xFF80, 0x7FC0)
HALF_TYPES = {"MLFloat16": numpy.float16, "BFloat16": ml_dtypes.bfloat16}
GRAPHS = tuple(f"viz graph {name}" for name in ("graph_viewer", "graph", "part", "finished"))
TENSORS = tuple(f"viz tensor {name}" for name in ("floats", "integers", "strings", "on_device"))
GDB_ON_CORE = Setting("gdb", on_core=True)


def half_command(name, position):
    return f"viz as onnxruntime::{name} &halves._M_elems[{position}]"


def seen(setting):
    halves = tuple(half_command(name, n) for name in HALF_TYPES for n in range(len(HALVES)))
    expressions = ("graph_viewer", "node", "floats", "sequence")
    return observe(setting, program(), generated(), expressions, GRAPHS + TENSORS + halves)


@everywhere
@pytest.mark.parametrize("name", ["graph_viewer", "graph"])
def test_graph_is_the_models(setting, name):
    assert_graph_is_the_models(seen(setting).replies[f"viz graph {name}"])


def test_graph_inside_the_librarys_own_get_capability():
    commands = ("break *original", "continue", "frame", "viz graph onnxruntime::GraphViewer@$rdx")
    replies = observe(Setting("gdb", on_core=False), program(), generated(), (), commands).replies
    assert re.search(r"#0 .* in \?\? \(\) from .*stripped/libonnxruntime", replies["frame"])
    assert operations(replies[commands[-1]]) == model_operations()


def test_attributes_are_the_models():
    assert_attributes_are_the_models(seen(GDB_ON_CORE).replies["viz graph graph_viewer"])


@everywhere
def test_filtered_viewer_lists_only_its_nodes(setting):
    listing = seen(setting).replies["viz graph part"]
    assert list(operations(listing).items()) == [(n, model_operations()[n]) for n in (39, 40)]
    assert not re.search("problem|<|not in the order", listing)


@everywhere
def test_subgraphs_are_the_live_ones_with_their_providers(setting):
    listing = seen(setting).replies["viz graph finished"]
    assert re.findall(r"\[0\] (\w+) \(on CPUExecutionProvider\)", listing) in (
        ["If", "Neg", "Abs"],
        ["If", "Abs", "Neg"],
    )
    assert sorted(re.findall(r"(\w+) = graph (.*)", listing)) == [("else_branch", '"no"'), ("then_branch", '"yes"')]
    assert listing.count("captured x: float32[2]") == 2
    assert "problem" not in listing


@everywhere
def test_values_of_the_c_api(setting):
    def shown(name):
        heading, _, body = seen(setting).replies[f"viz tensor {name}"].partition("\n")
        return heading.split(", ")[0], re.findall(r'"[^"]*"|[-\d.]+', body)

    assert shown("floats") == ("float32[2,3]", ["1.5", "-2", "3", "4", "5", "0.25"])
    assert shown("integers") == ("int64[1,2,1,1,1,1,2]", ["1", "-2", "3", str(2**40)])
    assert shown("strings") == ("string[3]", ['"a"', '""', '"longer than a short string"'])
    assert 'the data is on the device "Cuda"' in seen(setting).replies["viz tensor on_device"]


@everywhere
def test_handles_expand(setting):
    shown = seen(setting).shown
    assert 'graph "squeezenet_old", nodes=105' in shown["graph_viewer"].text
    assert 'Conv "n0"' in shown["node"].text
    assert "float32[2,3]" in shown["floats"].text
    assert "sequence of tensors" in shown["sequence"].text
    assert "Traceback" not in seen(setting).console


@pytest.mark.parametrize("name", HALF_TYPES)
def test_half_floats_are_numpys(name):
    replies = seen(GDB_ON_CORE).replies
    shown = [numpy.float32(replies[half_command(name, n)].split()[0]) for n in range(len(HALVES))]
    expected = numpy.array(HALVES, numpy.uint16).view(HALF_TYPES[name]).astype(numpy.float32)
    assert list(map(repr, shown)) == list(map(repr, expected))


@once
def older_abseil():
    folder = scratch_directory()
    (folder / "absl").symlink_to("/usr/include/absl")
    return f"-I{folder}"


@pytest.mark.parametrize(
    ("flag", "reported"),
    [
        ("-DDISABLE_ABSEIL", GRAPHS),
        ("older Abseil", GRAPHS),
        ("-DENABLE_STRIDED_TENSORS", TENSORS),
        ("-DENABLE_TRAINING", ("viz graph graph_viewer", "viz graph part")),
    ],
)
def test_moved_members_are_reported_and_the_rest_is_right(flag, reported):
    wrong = generated(older_abseil() if flag == "older Abseil" else flag)
    replies = observe(GDB_ON_CORE, program(), wrong, (), GRAPHS + TENSORS).replies
    for command, reply in replies.items():
        if command in reported:
            assert re.fullmatch(r"(error: )?viz \w+: \w+: <corrupt: .*flags.*>\n?", reply), command
        else:
            assert reply == seen(GDB_ON_CORE).replies[command]


def test_the_manuals_commands():
    steps = exchanges_in(*examples("docs/libraries/onnxruntime.md", "(gdb) viz graph", "(gdb) viz tensor floats"))
    assert len(steps) >= 4
    # The universal files know this build, so nothing is generated.
    replies = observe(GDB_ON_CORE, program(), universal_files(), (), tuple(command for command, _ in steps)).replies
    for command, output in steps:
        assert_reads_as(output, replies[command])
