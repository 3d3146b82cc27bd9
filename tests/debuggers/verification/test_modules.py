"""The verdict, and the choice among loaded files, belong to the module that owns an object's vtable."""

import re
import shutil

import pytest

from support.harness.debuggers import GDB, SETTINGS, STOP, core_of, each
from support.harness.processes import output_of, run
from support.harness.transcripts import transcript
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.parcels import parcel_program, parcel_visualizers
from support.subjects.plugins import files_for, host, plugin

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("plugins")]


def both_loaded(setting, release, versions, tmp_path, lite=True, **options):
    """The reply to `viz text` for each plug-in's message, then what is printed in each one's frame."""
    program = host(
        *(plugin(release, each, lite=lite, **options) for each in versions), flags=[] if lite else ["-DAPART"]
    )
    older, newer = (files_for(release, each, lite) for each in versions)
    if setting.debugger == "gdb":
        load, show = f"source {newer / 'printers.py'}", "print config"
    else:  # LLDB takes a second script of the same name for the first.
        load, show = f"command script import {shutil.copy(newer / 'formatters.py', tmp_path / 'newer.py')}", "v config"
    texts = (f"viz text plug.Config@{name}" for name in ("first", "second"))
    commands = (load, *texts, "up 3", show, "down 2", show)
    said = transcript(setting, program, older, commands)
    return said[1], said[2], said[4], said[6]


def numbers(reply):
    return {name: int(number) for name, number in re.findall(r"\b(width|height)(?::| =) (\d+)", reply)}


RIGHT = [{"width": 10, "height": 11}, {"width": 20, "height": 21}]


@pytest.mark.also_in_ci("7.35.1")
@pytest.mark.only_releases(SYSTEM, "7.35.1")
@pytest.mark.parametrize("setting", SETTINGS, ids=str)
@pytest.mark.parametrize("versions", [("first", "swapped"), ("grown", "first")], ids="-".join)
def test_two_plugins_each_print_their_own_version(release, versions, setting, tmp_path):
    said = both_loaded(setting, release, versions, tmp_path)
    assert [numbers(reply) for reply in said] == RIGHT * 2, said
    assert not any("warning" in reply for reply in said), said


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
@pytest.mark.parametrize(
    ("other", "options"),
    [("grown", {}), ("swapped", {"embeds": True}), ("swapped", {"lite": False})],
    ids=["by-size", "by-embedded-printers", "by-tables"],
)
def test_they_are_told_apart_without_debug_info(other, options, setting, tmp_path):
    said = both_loaded(setting, obtain(SYSTEM), ("first", other), tmp_path, debug_info=False, **options)
    is_blind = "lite" in options and str(setting) == "lldb-core"  # It does not open the files of other namespaces.
    assert [numbers(reply) for reply in said[:2]] == ([{}, {}] if is_blind else RIGHT), said


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_the_plugin_without_a_file_is_named(setting):
    release = obtain(SYSTEM)
    program = host(plugin(release, "first"), plugin(release, "grown"))
    commands = ("viz text plug.Config@first", "viz text plug.Config@second", "viz status")
    fitting, other, status = transcript(setting, program, files_for(release, "first"), commands)
    assert (numbers(fitting), numbers(other)) == (RIGHT[0], {})
    # LLDB has already warned at the stop, where it shows the frame's arguments.
    assert setting.debugger == "lldb" or "with the headers of libgrown.so, and load the result too" in other
    assert "it does not fit the other plug::Config, in libgrown.so: " in status


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_where_nothing_tells_them_apart_neither_is_guessed(setting, tmp_path):
    said = both_loaded(setting, obtain(SYSTEM), ("first", "swapped"), tmp_path, debug_info=False)
    for reply in said[:2]:
        assert "nothing tells which is right" in reply
        assert not numbers(reply)


def test_a_rebuilt_plugins_printers_replace_the_old_ones(tmp_path):
    """Without debug info nothing would reveal the stale ones. The third build is the first again."""
    path, steps = tmp_path / "libplugin.so", [f"break {STOP}"]
    for version in ("first", "swapped", "first"):
        built = plugin(obtain(SYSTEM), version, debug_info=False, embeds=True)
        steps += ["echo <<run>>", f"shell cp --remove-destination {built} {path}", f"run {path}"]
        steps += ["viz text plug.Config@first", "viz status", "kill"]
    output = output_of([*GDB, "-iex", f"add-auto-load-safe-path {tmp_path}", *each("-ex", steps), host().executable])
    runs = output.split("<<run>>")[1:]
    assert [numbers(each) for each in runs] == [RIGHT[0]] * 3, output
    [first], [second], [third] = (re.findall(r"config\.pb\.h@\w+", each) for each in runs)
    assert first == third != second


def on_core(executable, core, generated, *commands, first=()):
    steps = [*first, f"source {generated / 'printers.py'}", f"file {executable}", f"core-file {core}", *commands]
    result = run([*GDB, *each("-ex", steps)])
    assert "Traceback" not in result.stderr, result.stderr
    return result.stdout


@pytest.mark.parametrize("debug_info", [True, False], ids=["in-executable", "in-library"])
def test_a_core_without_its_libraries_is_never_better_verified(debug_info, tmp_path):
    """GDB also opens the files that the core itself names, so the message's own library is really removed."""
    release = obtain(SYSTEM)
    program, generated = parcel_program(release, False, debug_info), parcel_visualizers(release, False)
    commands = ("frame function main", "viz text parcel", "viz status")
    whole = on_core(program.executable, core_of(program), generated, *commands)
    assert "\n  verified: " in whole
    core = tmp_path / "core"
    core.write_bytes(core_of(program).read_bytes().replace(b".so", b".no"))
    bare = on_core(program.executable, core, generated, *commands)
    assert "\n  unverified: " in bare
    assert "card: 4242" in bare


def test_a_core_is_not_judged_by_a_rebuilt_executable(tmp_path):
    release = obtain(SYSTEM)
    program = parcel_program(release, False, True)
    image = program.executable.read_bytes()
    [identifier] = re.findall(r"Build ID: (\w+)", output_of(["readelf", "--notes", program.executable]))
    (tmp_path / "parcel").write_bytes(image.replace(bytes.fromhex(identifier), bytes(len(identifier) // 2)))
    said = on_core(tmp_path / "parcel", core_of(program), parcel_visualizers(release, False), "viz status")
    assert "\n  unverified: " in said
    assert "is not the build that made this core" in said
