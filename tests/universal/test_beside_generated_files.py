"""A generated file wins for the types that it matches, and the program's tables serve for the rest."""

import re

import pytest

from compatibility.frozen import program as frozen_program
from compatibility.frozen import released_scripts
from support.harness.debuggers import ON_CORES, loading
from support.harness.programs import onnx_program
from support.harness.tool import onnx_visualizers, universal_files, visualizers
from support.harness.transcripts import transcript
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.parcels import parcel_program, parcel_visualizers
from support.subjects.plugins import host, plugin
from support.subjects.sink import sink_build

PRINT = {"gdb": "print", "lldb": "frame variable"}

pytestmark = [pytest.mark.thorough, pytest.mark.parametrize("setting", ON_CORES, ids=str)]
in_either_order = pytest.mark.parametrize("is_universal_first", [True, False], ids=["before", "after"])


def with_both(setting, program, generated, is_universal_first, *commands):
    first, second = (universal_files(), generated)[:: 1 if is_universal_first else -1]
    return transcript(setting, program, first, (loading(setting.debugger, second), *commands))[1:]


@in_either_order
def test_the_views_of_a_generated_file_win(is_universal_first, setting):
    program = onnx_program("gcc", "pytorch-converted/test_Conv2d")
    [alone] = transcript(setting, program, onnx_visualizers(), ["viz graph model"])
    assert with_both(setting, program, onnx_visualizers(), is_universal_first, "viz graph model") == [alone]
    assert "Conv" in alone


@in_either_order
def test_a_stale_file_gives_way_to_the_tables(is_universal_first, setting):
    release = obtain(SYSTEM)
    commands = (f"{PRINT[setting.debugger]} parcel", "viz text parcel", "viz text base", "viz status")
    program, stale = parcel_program(release, False, True), parcel_visualizers(release, False, "grown")
    shown, text, by_base, status = with_both(setting, program, stale, is_universal_first, *commands)
    assert re.search(r"warning: .*post::Label: .* read from the program's own tables. Run `dbgviz generate`", shown)
    assert shown.count('city = "Oslo"') == 2
    assert [text, by_base] == transcript(setting, program, parcel_visualizers(release, False), commands[1:3])
    assert "mismatched" in status


def test_a_generated_message_gains_the_programs_extensions_and_payloads(setting):
    build = sink_build(obtain(SYSTEM), False)
    partial = visualizers(build.generated / "proto2.pb.h", build.generated / "known.pb.h")
    commands = ("viz text assorted", "viz text well_known")
    whole = transcript(setting, build.program, visualizers(*build.inputs, "--", *build.release.compile_flags), commands)
    assert with_both(setting, build.program, partial, True, *commands) == whole
    assert "[annex.extra_string]" in whole[0]
    assert "[type.googleapis.com/annex.Leaf]" in whole[1]


@in_either_order
def test_a_file_of_an_earlier_release_wins_too(is_universal_first, setting):
    show = PRINT[setting.debugger]
    commands = (f"{show} ledger", "viz text ledger", f"{show} parcel", "viz text parcel")
    said = with_both(setting, frozen_program("messages"), released_scripts(), is_universal_first, *commands)
    assert said[:2] == transcript(setting, frozen_program("messages"), released_scripts(), commands[:2])
    assert ('city = "Turin"' in said[2], 'sender: "Charles"' in said[3]) == (True, True)


def test_each_copy_of_protobuf_has_its_own_messages(setting):
    """LLDB does not find the files of the loader's other namespaces, and so cannot read their constants."""
    plugins = (plugin(obtain(SYSTEM), version, lite=False, debug_info=False) for version in ("first", "grown"))
    said = transcript(
        setting, host(*plugins, flags=["-DAPART"]), universal_files(), ("viz text first", "viz text second")
    )
    if setting.debugger == "gdb":
        assert said == ["width: 10\nheight: 11", "width: 20\nheight: 21"]
    else:
        assert all("the debugger has not found" in each for each in said), said


def test_a_newer_command_passes_over_an_earlier_release(setting):
    [census] = with_both(setting, frozen_program("messages"), released_scripts(), False, "viz messages")
    assert re.search(r"(?m)^ *\d+ +\d+  \w+\.Parcel$", census), census
