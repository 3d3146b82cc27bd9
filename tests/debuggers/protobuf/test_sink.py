"""Every protobuf feature on a core, against what the same release makes of the same messages."""

import re

import pytest

from support.obtain.protobuf_releases import CI_VERSIONS, SYSTEM
from support.oracles.message_expectations import assert_quiet
from support.subjects.sink import onnx_build, sink_build
from support.subjects.sink_trials import run_trial

BUILDS = {
    "full": lambda release: sink_build(release, False),
    "lite": lambda release: sink_build(release, True),
    "onnx": onnx_build,
}
pytestmark = [
    pytest.mark.also_in_ci(*CI_VERSIONS),
    pytest.mark.thorough,
    pytest.mark.parametrize("debugger", ["gdb", "lldb"]),
    pytest.mark.parametrize(
        "program",
        [
            pytest.param("full", marks=pytest.mark.xdist_group("sink-full")),
            pytest.param("lite", marks=pytest.mark.xdist_group("sink-lite")),
            pytest.param(
                "onnx", marks=[pytest.mark.xdist_group("sink-onnx"), pytest.mark.only_releases(SYSTEM, "7.35.1")]
            ),
        ],
    ),
]


@pytest.fixture
def trial(release, program, debugger):
    return run_trial(BUILDS[program](release), debugger)


def test_saved_messages_parse_back_equal(trial):
    trial.check_each(trial.assert_saved_equal)


def test_text_is_what_protobuf_prints(trial):
    trial.check_each(trial.assert_same_text)


def test_json_is_what_protobuf_prints(trial):
    trial.check_each(trial.assert_same_json)


def test_children_are_the_values_held(trial, program):
    trial.check_each(lambda expression: trial.assert_same_children(expression, plain_summaries=program != "onnx"))


def test_printing_starts_with_the_first_field_and_shows_no_damage(trial):
    def check(expression):
        text = trial.seen.printed[expression]
        is_pointer = re.match(r"(\$\d+ = )?\([^)]*\*\) ", text)
        assert not is_pointer or text.count("\n") == 1
        for child in () if is_pointer else trial.seen.shown[expression].children[:1]:
            assert f"{child.name} = " in text
        # A random ONNX tensor's shape really does disagree with its data.
        text = text.replace(", values = <corrupt: ", "")
        assert not re.search(r"<(corrupt|unreadable|error|incomplete)|^error|_impl_|_has_bits_", text), text

    trial.check_each(check)


def test_nothing_warns(trial):
    assert_quiet(trial.seen)
