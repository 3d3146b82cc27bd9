"""`viz trace` on a runtime that has only a user's view, against what the program reports of each output."""

import re

import numpy as np
import pytest

from support.harness.caching import scratch_directory
from support.harness.debuggers import ON_CORES, Setting, loading, observe
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import Program, objcopy, plain_program
from support.harness.tool import dbgviz, visualizers
from support.harness.transcripts import settings, transcript
from support.oracles.traces import rows_in

SOURCE, VIEWS = FIXTURES / "tracing/engine.cc", FIXTURES / "tracing/engine.toml"
ON_ENTRY = """
[[view]]
type = "engine::Block"
top_level = false
trace = { functions = "engine::finished", object = "1", operation = "layers[$2]", number = "$2" }
"""
FILES = ["0001-scaled_0__a__.npy", "0002-grown.npy", "0003-last.npy", "0004-last.npy"]

pytestmark = pytest.mark.xdist_group("own trace")
everywhere = pytest.mark.parametrize("setting", settings("gdb", "lldb"))


def program(*flags):
    return plain_program("tracing/engine.cc", "gcc", ("-pthread", *flags))


def generated(text=None):
    """With a text, that takes the place of the fixture's `trace` role."""
    if text is None:
        return visualizers(SOURCE, "--views", VIEWS)
    return visualizers(SOURCE, "--views", with_trace(text))


def with_trace(text):
    views = scratch_directory() / "views.toml"
    views.write_text(VIEWS.read_text().partition("trace =")[0] + text)
    return views


def outputs():
    return [
        np.frombuffer(bytes.fromhex(line.split("\t")[2]), "f4")
        for line in output_of([program().executable]).splitlines()
    ]


@everywhere
@pytest.mark.parametrize("view", [None, ON_ENTRY], ids=["on return", "on entry"])
def test_each_output_is_listed_and_saved(setting, view, tmp_path):
    folder = tmp_path / "new é/outputs"
    commands = [f'viz trace --save "{folder}"', "continue", "viz trace off", "viz trace off"]
    _, ran, total, again = transcript(setting, program(), generated(view), commands)
    assert sorted(each.name for each in folder.iterdir()) == FILES
    rows = rows_in(ran)
    for row, name, expected in zip(rows, FILES, outputs(), strict=True):
        np.testing.assert_array_equal(np.load(folder / name), expected)
        row.assert_describes(expected)
    assert [row.node for row in rows][:2] == [
        f'{"[0] " * bool(view)}Scale "first"',
        f'{"[1] " * bool(view)}Exp "second"',
    ]
    assert "\x1b" not in ran
    assert (total, "no trace is on" in again) == ("Operations traced: 4. Outputs: 4, with a NaN or an inf: 3.", True)


@everywhere
def test_it_stops_wherever_a_fault_is_new(setting):
    looks = [
        "viz tensor $in0",
        "viz stats $out0",
        "viz text $node.name",
        "viz tensor $out1",
        "stepi",
        "viz tensor $in0",
    ]
    commands = ["viz trace --until nan", "continue", *looks, "continue", "continue"]
    _, first, before, after, name, absent, _, stale, second, end = transcript(setting, program(), generated(), commands)
    assert (before.endswith("[10 20 90]"), "first inf at [2]" in after, name) == (True, True, '"second"'), before
    assert ("only $node, $in0, $out0" in absent, "held only until the program went on" in stale) == (True, True)
    assert 'Stopped after Exp "second", which has made the first inf.' in first
    assert [row.number for row in rows_in(second)] == [3, 4]
    assert 'Stopped after Sub "fourth", which has made a new NaN.' in second
    assert "These are the values of $out0, which has taken its memory." in second
    assert "exited" in end


@everywhere
def test_a_trace_can_be_set_before_the_run_and_outlives_it(setting):
    is_gdb = setting.debugger == "gdb"
    run = "run >/dev/null" if is_gdb else "process launch --stdout /dev/null"
    commands = [
        "kill",
        "viz trace",
        run,
        run,
        "viz trace off",
        run,
        "info breakpoints" if is_gdb else "breakpoint list",
    ]
    _, waiting, first, second, _, untraced, left = transcript(setting, program(), generated(), commands)
    assert waiting.startswith("Tracing from `main` on")
    assert [len(rows_in(each)) for each in (first, second, untraced)] == [4, 4, 0]
    assert left.startswith("No breakpoints")


@everywhere
def test_off_lets_the_program_run_on_untraced(setting):
    commands = ["viz trace --until nan", "continue", "viz trace off", "continue"]
    *_, total, end = transcript(setting, program(), generated(), commands)
    assert (total.startswith("Operations traced: 2."), rows_in(end), "exited" in end) == (True, [], True)


@pytest.mark.parametrize("setting", [Setting("gdb", False), Setting("lldb", False)], ids=str)
def test_what_cannot_be_traced_says_why(setting, tmp_path):
    stripped = Program(objcopy(program().executable, "--strip-symbol=_ZNK6engine5Layer7forwardB5cxx11Ev"))
    (tmp_path / "file").touch()
    commands = ["viz trace", "viz trace --until zero", f"viz trace --save {tmp_path}/file/below", "viz trace on"]
    said = transcript(setting, stripped, generated(), commands)
    expected = [
        "no module has the symbol engine::Layer::forward",
        "--until takes `nan`",
        "cannot make the folder",
        "Usage",
    ]
    assert [text in reply for text, reply in zip(expected, said)] == [True] * 4, said
    overloaded, unused = (
        generated(f'trace.functions = "{each}"') for each in ("engine::overloaded", "_ZN6engine10overloadedEi")
    )
    commands = ["viz trace", loading(setting.debugger, unused), "viz trace", "continue", "viz trace off"]
    refusal, *_, total = transcript(setting, program(), overloaded, commands)
    assert "name one of _ZN6engine10overloadedEf _ZN6engine10overloadedEi" in refusal
    assert "Nothing was traced: the program has not called _ZN6engine10overloadedEi" in "".join([*_, total])


@pytest.mark.parametrize("setting", [Setting("gdb", False), Setting("lldb", False)], ids=str)
def test_a_wrong_argument_stops_the_program_and_names_the_keys(setting):
    view = generated('valid = "size(name) < 9"\ntrace = { functions = "engine::finished", object = "0" }')
    _, stop, total = transcript(setting, program(), view, ["viz trace", "continue", "viz trace off"])
    assert re.search(r"argument 0 of engine::finished is no engine::Layer: .*`returns_object`", stop), stop
    assert total.startswith("Operations traced: 1. Outputs: 0")


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_a_core_cannot_be_traced(setting):
    assert (
        "needs a running program" in observe(setting, program(), generated(), (), ("viz trace",)).replies["viz trace"]
    )


@pytest.mark.parametrize(
    ("role", "message"),
    [
        ('trace = { functions = "f", on_return = "in != 0" }', "'on_return' must not depend on the object"),
        ('trace.functions = "{name}"', "'functions' takes plain names"),
        ('trace.on_return = "true"', "the role 'trace' needs 'functions'"),
        ('summary = "{$1}"', r"\$1"),
    ],
)
def test_a_mistake_in_the_role_is_reported(role, message, tmp_path):
    result = dbgviz("generate", SOURCE, "--views", with_trace(role), "-o", tmp_path)
    assert re.search(rf"views.toml:\d+.*error: .*{message}", result.stderr), result.stderr
