"""What the universal files cannot read is left to the debugger, with the cause and its cure."""

import re
import sys
from pathlib import Path

import pytest

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import GDB, ON_CORES, each, loading
from support.harness.paths import FIXTURES
from support.harness.processes import run
from support.harness.programs import onnx_program, plain_program
from support.harness.tool import universal_files, visualizers
from support.harness.transcripts import transcript
from support.obtain.protobuf_releases import SYSTEM, obtain, stored_text
from support.subjects.parcels import parcel_program
from support.subjects.sink import dynamic_build, sink_build
from support.subjects.sink_trials import run_trial
from support.subjects.stored_catalogs import decoded, encoded, with_other_stored

PRINT = {"gdb": "print", "lldb": "frame variable"}
SCRIPT = {"gdb": "python", "lldb": "script"}
WARNING = re.compile(r"\n?warning: .*\n")

pytestmark = pytest.mark.thorough
on_cores = pytest.mark.parametrize("setting", ON_CORES, ids=str)


def _but_for_bases(text):
    """LLDB has several ways to say that a base class is incomplete."""
    return re.sub(r"(::Message(Lite)? = <incomplete type).*", r"\1", text)


def assert_left_to_the_debugger(setting, program, loaded, cause):
    commands = [f"{PRINT[setting.debugger]} {name}" for name in ("parcel", "label", "base")]
    *shown, text, by_base = transcript(setting, program, loaded, [*commands, "viz text parcel", "viz text base"])
    bare = transcript(setting, program, None, commands)
    [warning] = WARNING.findall("\n".join([*shown, ""]))
    assert re.search(rf"post::Parcel cannot be read: {cause}", warning)
    assert [_but_for_bases(WARNING.sub("", f"{each}\n").strip()) for each in shown] == [*map(_but_for_bases, bare)]
    assert re.search(rf"viz text: parcel: post::Parcel cannot be read: {cause}", text)
    assert re.search(rf"viz text: base: post::Label cannot be read: {cause}", by_base)


@on_cores
@pytest.mark.parametrize("debug_info", [False, True])
def test_a_lite_message_needs_generating(debug_info, setting):
    program = parcel_program(obtain(SYSTEM), True, debug_info)
    assert_left_to_the_debugger(setting, program, universal_files(), "it is a lite message.*run `dbgviz generate`")


@once
def without_the_systems_release() -> Path:
    """A stand-in for a release that is newer than the stored catalogs."""
    others = {version: each for version, each in decoded(stored_text()).items() if version != obtain(SYSTEM).version}
    return with_other_stored(universal_files(), encoded(others))


@on_cores
def test_an_unknown_release_is_not_guessed_at(setting):
    cause = "no stored catalog fits libprotobuf.so.32.* run `dbgviz generate --universal"
    assert_left_to_the_debugger(
        setting, parcel_program(obtain(SYSTEM), False, True), without_the_systems_release(), cause
    )


@pytest.mark.only_releases("3.6.1")
@pytest.mark.also_in_ci("3.6.1")
@on_cores
def test_a_release_without_tables_says_so(release, setting):
    cause = "libprotobuf.so.17 has no tables of a known kind; before protobuf 3.8, run `dbgviz generate` with"
    assert_left_to_the_debugger(setting, parcel_program(release, False, True), universal_files(), cause)


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
@pytest.mark.parametrize("build", [lambda release: sink_build(release, False), dynamic_build], ids=["tables", "heap"])
def test_the_command_that_is_named_cures_it(build, debugger):
    """Its output has no stored catalog, and so reads everything by what it was taught."""
    run_trial(build(obtain(SYSTEM)), debugger, loaded=visualizers("--universal")).assert_all_is_right()


@on_cores
def test_any_generated_file_teaches_the_kinds_of_field_that_it_has(setting):
    build = sink_build(obtain(SYSTEM), False)
    load = loading(setting.debugger, visualizers(build.generated / "proto3.pb.h"))
    commands = (load, "viz text maps", "viz text well_known.times", "viz text assorted", "viz status")
    _, maps, times, assorted, status = transcript(setting, build.program, without_the_systems_release(), commands)
    assert "its containers are read as proto3.pb.h has them, for protobuf 3.21.12" in status
    assert re.search(r"^int32_to_string \{$", maps, re.MULTILINE)
    assert (
        "# bool_to_bool: <not shown: no loaded file has a map of this kind; run `dbgviz generate --universal`" in maps
    )
    assert "seconds" in times
    assert 'many_leaf {\n  label: "first"\n}' in assorted


@on_cores
def test_a_program_without_protobuf_costs_nothing(setting):
    """The modules that could search it are never even imported."""
    program = plain_program("containers/standard.cc", "gcc", ("-std=c++20", f"-I{FIXTURES}"))
    imported = "import sys; print([name for name in sys.modules if name.endswith(('.universal', '.target'))])"
    commands = [f"{PRINT[setting.debugger]} held", "bt", f"{PRINT[setting.debugger]} held"]
    commands += (
        ["p stdout", "p *stdout", "p *stdout->_markers"] if setting.debugger == "gdb" else ["target variable stdout"]
    )
    *shown, modules = transcript(
        setting, program, universal_files(), [*commands, f"{SCRIPT[setting.debugger]} {imported}"]
    )
    assert shown == transcript(setting, program, None, commands)
    assert modules == "[]"


def test_pythons_upb_messages_are_named_as_such():
    code = (
        "from google.protobuf import any_pb2; import os; m = any_pb2.Any(); os.write(2, b'%d\\n' % id(m)); os.abort()"
    )
    address = "python gdb.set_convenience_variable('it', int(open('address').read()))"
    steps = [
        f"source {universal_files()}/printers.py",
        f'run -c "{code}" 2>address',
        address,
        "viz text $it",
        "viz status",
    ]
    result = run([*GDB, *each("-ex", steps), sys.executable], scratch_directory())
    assert "upb messages are not C++ objects; dbgviz cannot read those" in result.stderr.splitlines()[-1]
    assert "upb messages are not C++ objects" in result.stdout.splitlines()[-1]


@on_cores
def test_a_tensor_command_says_that_views_are_missing(setting):
    commands = ("viz stats model", "viz graph model", "viz tensor model.graph.initializer[0]")
    for reply in transcript(setting, onnx_program("gcc", "pytorch-converted/test_Conv2d"), universal_files(), commands):
        assert "which have no views; for ONNX, run `dbgviz generate`" in reply
