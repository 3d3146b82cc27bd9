"""LLDB on minidumps of the kitchen-sink and ONNX programs, against what protobuf makes of the same messages."""

import pytest

from support.oracles.message_expectations import assert_quiet, assert_shows_message
from support.oracles.protobuf_printers import assert_same_text
from support.subjects.sink_trials import run_trial
from support.subjects.windows_sink import windows_onnx_build, windows_sink_build

BUILDS = {"sink": windows_sink_build, "onnx": windows_onnx_build}
pytestmark = [
    pytest.mark.full,
    pytest.mark.xdist_group("lldb-minidump-messages"),
    pytest.mark.parametrize("lite", [False, True], ids=["full", "lite"]),
    pytest.mark.parametrize("program", BUILDS),
]


@pytest.fixture
def trial(program, lite):
    return run_trial(BUILDS[program](lite), "lldb")


def test_saved_messages_parse_back_equal(trial):
    trial.check_each(trial.assert_saved_equal)


def test_text_is_what_protobuf_prints(trial):
    def check(expression):
        [expected] = trial.judged.texts(f"text {expression}")
        assert_same_text(trial.seen.replies[f"viz text {expression}"], expected, trial.build.release)

    trial.check_each(check)


def test_children_are_the_values_held(trial, program):
    def check(expression):
        shown = trial.seen.shown[expression]
        assert_shows_message(shown, trial.message(expression), expression, plain_summaries=program != "onnx")

    trial.check_each(check)


def test_the_only_doubt_is_the_release_or_the_lite_runtime(trial, lite):
    assert_quiet(trial.seen)
    for reply in trial.saving.values():
        assert ("a lite program has no schema" if lite else "protobuf is linked statically") in reply
        assert "cannot be read" not in reply
        assert "not found" not in reply
