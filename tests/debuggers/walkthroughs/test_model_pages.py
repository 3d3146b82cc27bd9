"""Replays the examples that look at an ONNX model."""

import onnx
import pytest

from support.checks.pages import assert_replays
from support.harness.debuggers import Setting
from support.harness.paths import ONNX_MODELS
from support.harness.programs import Program, onnx_program
from support.harness.tool import onnx_visualizers
from support.harness.transcripts import transcript
from support.obtain.models import all_minilm
from support.oracles.pages import example, examples
from support.oracles.squeezenet import SQUEEZENET
from support.subjects.onnx_models import broken, model_files, nested

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("model pages")]


def holding(model):
    [path] = model_files({"model": model}) if isinstance(model, onnx.ModelProto) else [model]
    return Program(onnx_program("gcc", "").executable, (str(path),))


def test_a_small_graph():
    assert_replays(examples("docs/guide/graphs.md", "(gdb) viz graph model\n"), holding(nested()), onnx_visualizers())


def test_a_broken_graph():
    [listing] = transcript(Setting("gdb", False), holding(broken()), onnx_visualizers(), ["viz graph model"])
    problems = [line.strip() for line in listing.splitlines() if "problem:" in line]
    assert problems == example("docs/guide/graphs.md", "problem:").splitlines()


def test_squeezenet():
    blocks = examples("docs/guide/graphs.md", "(gdb) viz graph model --around r0")
    blocks += examples("docs/reference/commands.md", "(gdb) viz find")
    assert_replays(blocks, holding(SQUEEZENET), onnx_visualizers())


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
def test_asking_for_a_part(debugger):
    lines = example("docs/guide/printing.md", "(gdb) p model").splitlines(keepends=True)
    typed = [line for line in lines if line.startswith(f"({debugger})")]
    [reply] = assert_replays(typed, holding(SQUEEZENET), onnx_visualizers(), setting=Setting(debugger, False))
    assert f'"{onnx.load(SQUEEZENET).graph.node[100].name}"' in reply


def test_a_weight(tmp_path):
    blocks = examples("docs/guide/tensors.md", "(gdb) viz tensor model", "(gdb) viz stats model")
    program = holding(ONNX_MODELS / "pytorch-converted/test_Conv2d/model.onnx")
    *_, compared = assert_replays(blocks, program, onnx_visualizers(), before=[f"cd {tmp_path}"])
    assert compared.startswith("No differences"), compared
    assert sorted(each.name for each in tmp_path.iterdir()) == ["weight.npy", "weight.png"]


@pytest.mark.full
def test_a_large_graph(tmp_path):
    blocks = examples("docs/guide/graphs.md", "(gdb) viz graph model --summary", "(gdb) viz save model part.dot")
    _, brief, around, _ = assert_replays(blocks, holding(all_minilm()), onnx_visualizers(), before=[f"cd {tmp_path}"])
    assert ("MatMul" in brief, "Softmax" in around, "Softmax" in (tmp_path / "part.dot").read_text()) == (True,) * 3
