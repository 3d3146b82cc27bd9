"""Stock ONNX Runtime behind its public headers, with only the universal files, against the runtime's own answers."""

import json
import re

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from support.harness.debuggers import ON_CORES, SETTINGS, Setting, observe
from support.harness.programs import Program
from support.harness.tool import universal_files
from support.harness.transcripts import settings, transcript
from support.obtain.models import all_minilm
from support.oracles.message_expectations import assert_quiet
from support.oracles.traces import rows_in
from support.subjects import stored_libraries
from support.subjects.onnxruntime_inference import (
    SOURCE,
    every_output,
    executable,
    overflowing_minilm,
    running,
    small_model,
)

X = np.arange(6, dtype="f4").reshape(2, 3) / 2
LIVE = [Setting("gdb", False), Setting("lldb", False)]
TO_MAIN = {
    "gdb": "frame function main",
    "lldb": "script lldb.thread.SetSelectedFrame(next(each.idx for each in lldb.thread if each.name == 'main'))",
}
HOOK = "onnxruntime::StreamExecutionContext::RecycleNodeInputs"

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("onnxruntime client")]
live = pytest.mark.parametrize("setting", LIVE, ids=str)
on_cores = pytest.mark.parametrize("setting", ON_CORES, ids=str)
stored_builds = pytest.mark.parametrize(
    "origin", [pytest.param("conda", marks=pytest.mark.also_in_ci), "stripped", "trixie"]
)


@pytest.mark.parametrize("name", stored_libraries.BUILDS)
def test_making_the_stored_catalogs_again_changes_nothing(name):
    assert stored_libraries.stored()[name] == stored_libraries.catalogs_of(name), "run ./dev store onnxruntime"


@stored_builds
@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_values_and_the_session_are_shown(setting, origin, tmp_path):
    commands = (f"viz save inputs[0] {tmp_path}/x.npy", f'viz save session.weights["bias"] {tmp_path}/bias.npy')
    commands += ("viz stats inputs --json", "viz stats session", "viz graph session", "viz graph handle.graph")
    commands += (f"viz diff session {small_model()}", "viz diff borrowed inputs[0]", "viz status")
    seen = observe(
        setting, running(small_model(), origin), universal_files(), ("session", "borrowed", "empty"), commands
    )
    saved, _, inputs, weights, listing, graph, changes, same, status = seen.replies.values()
    assert re.fullmatch(r"Saved \d+ bytes to .*\n", saved)
    assert (np.load(tmp_path / "x.npy").tolist(), np.load(tmp_path / "bias.npy").tolist()) == (X.tolist(), [1, 2, 3])
    assert [(row["name"], row["max"]) for row in json.loads(inputs)] == [("inputs[0]", 2.5)]
    assert re.search(r"(?m)^top +float32\[\] +2 +2", weights)
    assert "Not read: 1 constant that the runtime has taken out" in weights
    assert "in  max = top: float32[] = 2\n" in listing
    assert ("problem" in listing + graph, listing.count("captured product")) == (False, 2)
    assert (changes.startswith("No differences"), same.startswith("No differences")) == (True, True), changes
    assert ("Debian 13's" if origin == "trixie" else "conda-forge's") in status
    shown = [seen.shown[each].text for each in ("session", "borrowed", "empty")]
    assert shown == ['session of graph "small", nodes=8', "float32[2,3]", "empty"]
    assert_quiet(seen)


@on_cores
@pytest.mark.parametrize("origin", ["conda", "trixie"])
def test_a_real_session_is_its_model(setting, origin, tmp_path):
    model = onnx.load(all_minilm())
    weights = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    commands = (
        "viz graph session",
        f"viz diff session {all_minilm()} --json",
        "viz stats session",
        "viz graph session.graph",
    )
    commands += (f'viz save session.weights["embeddings.word_embeddings.weight"] {tmp_path}/words.npy',)
    listing, changes, stats, graph, _ = observe(
        setting, running(all_minilm(), origin), universal_files(), (), commands
    ).replies.values()
    assert "problem" not in listing + graph
    assert sorted(re.findall(r'(?m)^  \[\d+\] \w+ "(.*?)"', listing)) == sorted(
        each.name for each in model.graph.node if each.op_type != "Constant"
    )
    assert json.loads(changes) == []
    rows = {line.split()[0]: line.split()[2:4] for line in stats.splitlines() if line.split()[0] in weights}
    assert rows == {name: [f"{end:.6g}" for end in (weights[name].min(), weights[name].max())] for name in rows}
    assert f"Not read: {len(weights) - len(rows)} constants" in stats
    np.testing.assert_array_equal(np.load(tmp_path / "words.npy"), weights["embeddings.word_embeddings.weight"])


@on_cores
def test_an_optimised_session_has_no_problem_and_shows_its_fusions(setting):
    commands = ("viz graph session --summary", f"viz diff session {all_minilm()}")
    summary, changes = observe(
        setting, running(all_minilm(), "conda", "on"), universal_files(), (), commands
    ).replies.values()
    assert "problem" not in summary
    assert len(re.findall(r"(?m)^  removed +\[\d+\] Sqrt", changes)) == 13
    assert len(re.findall(r"(?m)^  added +\[\d+\] \S*LayerNormalization", changes)) == 13


@live
def test_a_client_in_c(setting):
    source = SOURCE.with_name("handles.c")
    line = next(n for n, text in enumerate(source.read_text().splitlines(), 1) if "The tests stop" in text)
    program = Program(executable("conda", source), (str(small_model()),))
    commands = ["viz tensor values[0]", "viz stats values", "viz graph session --summary"]
    tensor, stats, summary = transcript(setting, program, universal_files(), commands, f"handles.c:{line}")
    assert (tensor, "1 tensor of 3 elements" in stats) == ("float32[3], row-major\n[1 2 3]", True)
    assert summary.startswith('session of graph "small"')


@on_cores
def test_each_weight_is_counted_once_and_prepacked_ones_are_told(setting):
    commands = ("viz stats session", "viz stats session.weights", 'viz stats session.weights["onnx::MatMul_850"]')
    whole, weights, absent = observe(
        setting, running(all_minilm(), "conda", "saved"), universal_files(), (), commands
    ).replies.values()
    assert whole.splitlines()[-2:] == weights.splitlines()[-2:]
    assert ("could not be read" in whole, "Not read: 36 constants" in weights, "prepacked" in absent) == (
        False,
        True,
        True,
    )


@on_cores
def test_another_build_is_refused_with_the_remedy(setting):
    program = running(small_model(), "unstable")
    commands = (
        "viz tensor inputs[0]",
        "viz stats inputs",
        "viz graph session",
        "viz tensor OrtValue@0x10",
        "viz status",
    )
    seen = observe(setting, program, universal_files(), ("session",), commands)
    for reply in seen.replies.values():
        assert re.search(r"libonnxruntime.so\S* is another build; run `dbgviz generate`.*onnxruntime.md", reply), reply
    assert seen.printed == observe(setting, program, None, ("session",)).printed


@live
@pytest.mark.parametrize("origin", ["stripped", "trixie"])
def test_a_stripped_library_cannot_be_traced_and_the_symbol_is_named(setting, origin):
    [refusal] = transcript(setting, running(small_model(), origin), universal_files(), ["viz trace"])
    assert f"no module has the symbol {HOOK}" in refusal


@pytest.mark.also_in_ci
@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_a_trace_goes_into_branches_and_past_what_is_no_tensor(setting, tmp_path):
    _, ran = transcript(
        setting, running(small_model()), universal_files(), [f"viz trace --save {tmp_path}", "continue"]
    )
    product = X * np.array([1, 2, 30], "f4")
    expected = {
        "product": product,
        "capped": X.clip(max=2),
        "low": X[:1],
        "high": X.clip(max=2)[1:],
        "s": product + np.arange(1, 4, dtype="f4"),
    }
    rows = {row.output: row for row in rows_in(ran)}
    assert set(rows) == {*expected, "joined", "total", "is_large", "t", "y"}
    for name, array in expected.items():
        rows[name].assert_describes(array)
        np.testing.assert_array_equal(np.load(tmp_path / f"{rows[name].number:04}-{name}.npy"), array)
    assert "SequenceConstruct -> list: <not shown: it is no tensor" in ran


@live
def test_the_saved_outputs_of_a_transformer_are_the_runtimes_own(setting, tmp_path):
    _, ran = transcript(
        setting, running(all_minilm()), universal_files(), [f"viz trace --until nan --save {tmp_path}", "continue"]
    )
    rows, expected = rows_in(ran), every_output(all_minilm())
    assert sorted(row.output for row in rows) == sorted(expected)
    for row, file in zip(rows, sorted(tmp_path.iterdir()), strict=True):
        saved = np.load(file)
        assert (file.name, saved.tobytes() == expected[row.output]) == (
            f"{row.number:04}-{re.sub(r'[^A-Za-z0-9.-]', '_', row.output)}.npy",
            True,
        )
        row.assert_describes(saved)


@live
def test_it_stops_at_the_first_node_that_overflows(setting, tmp_path):
    model, expected = onnx.load(overflowing_minilm()), every_output(overflowing_minilm())
    types = {
        each.name: each.type.tensor_type.elem_type for each in onnx.shape_inference.infer_shapes(model).graph.value_info
    }
    floats = {
        name: np.frombuffer(data, "f4") for name, data in expected.items() if types.get(name) == onnx.TensorProto.FLOAT
    }
    culprit = next(node for node in model.graph.node if not np.isfinite(floats.get(node.output[0], 0)).all())
    commands = [
        "viz trace --until nan",
        "continue",
        *(f"viz save ${each} {tmp_path}/{each}.npy" for each in ("in0", "out0")),
    ]
    commands += [TO_MAIN[setting.debugger]]
    commands += ["viz graph session --around $node --depth 0"]
    _, stop, *_, around = transcript(setting, running(overflowing_minilm()), universal_files(), commands)
    assert re.findall(r'(?m)^  \[\d+\] \w+ "(.*?)"', around) == [culprit.name]
    for name, value in (("in0", culprit.input[0]), ("out0", culprit.output[0])):
        assert np.load(tmp_path / f"{name}.npy").tobytes() == expected[value]
    assert f'{culprit.op_type} "{culprit.name}", which has made the first inf.' in stop
    assert rows_in(stop)[-1].output == culprit.output[0]
    assert [row for row in rows_in(stop)[:-1] if row.nan or row.inf] == []
