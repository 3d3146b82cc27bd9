"""LLDB on minidumps of the kitchen-sink and ONNX programs, against what protobuf makes of the same messages."""

import json
import re

import pytest

from support.harness.debuggers import ON_CORES, core_of, observe
from support.harness.tool import dbgviz, visualizers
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


def test_the_census_has_each_variable_under_its_thread(trial, program, lite):
    build, on_stack = BUILDS[program](lite), [each for each in trial.expressions if each.isidentifier()]
    commands = ("viz messages --threads --json", *(f"frame variable --raw --format hex &{each}" for each in on_stack))
    generated = visualizers(*build.inputs, "--", *build.release.compile_flags)
    listed, *places = observe(ON_CORES[1], build.program, generated, (), commands).replies.values()
    addresses = {int(re.search(r"= (0x\w+)", each)[1], 16) for each in places}
    assert addresses, places
    assert addresses <= {row["address"] for row in json.loads(listed)}


def test_a_report_of_a_minidump_needs_a_generated_file_and_says_so(program, lite):
    build = BUILDS[program](lite)
    arguments = ("core", build.program.executable, core_of(build.program))
    bare = dbgviz(*arguments)
    assert (bare.returncode, "Those of mingw" in bare.stderr) == (1, True)
    loaded = dbgviz(*arguments, "--load", visualizers(*build.inputs, "--", *build.release.compile_flags))
    assert re.search(r"  #1  main at .*\n(  #.*\n)*(.*\n)*?  \S+@0x\w+  \d+ bytes, on the stack", loaded.stdout)
