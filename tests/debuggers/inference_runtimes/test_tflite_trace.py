"""`viz trace` on Debian's stripped TensorFlow Lite, against a run in which the library keeps every tensor."""

import numpy as np
import pytest

from support.harness.debuggers import Setting
from support.harness.programs import Program
from support.harness.transcripts import transcript
from support.oracles.reports import reports_of
from support.oracles.traces import rows_in
from support.subjects.tflite import MODEL, real_program, real_visualizers

pytestmark = [
    pytest.mark.full,
    pytest.mark.xdist_group("tflite"),
    pytest.mark.parametrize("setting", [Setting("gdb", False), Setting("lldb", False)], ids=str),
]


def running(*arguments):
    return Program(real_program("traced").executable, (str(MODEL), *arguments))


def test_saved_outputs_are_the_librarys_own(setting, tmp_path):
    kept = reports_of(running("1", "keep"))
    _, ran = transcript(
        setting, running("1"), real_visualizers(), [f"viz trace --until nan --save {tmp_path}", "continue"]
    )
    saved = {
        row.output: (row, np.load(file)) for row, file in zip(rows_in(ran), sorted(tmp_path.iterdir()), strict=True)
    }
    assert len(saved) > len(kept.texts("name")) > 5, "the branch that runs has outputs too"
    for number, name in zip(kept.texts("node"), kept.texts("name")):
        row, array = saved[name]
        assert (row.node.startswith(f"[{number}] "), array.tobytes()) == (True, kept.content(name)), name
        row.assert_describes(array)


def test_it_stops_at_the_first_node_that_overflows(setting, tmp_path):
    kept = reports_of(running("5e37", "keep"))
    outputs = zip(kept.texts("node"), kept.texts("name"))
    number, name = next(each for each in outputs if not np.isfinite(np.frombuffer(kept.content(each[1]), "f4")).all())
    commands = ["viz trace --until nan", "continue", f"viz save $out0 {tmp_path}/out.npy"]
    _, stop, _ = transcript(setting, running("5e37"), real_visualizers(), commands)
    assert f"Stopped after [{number}] " in stop
    assert len(rows_in(stop)) > 1
    assert np.load(tmp_path / "out.npy").tobytes() == kept.content(name)
