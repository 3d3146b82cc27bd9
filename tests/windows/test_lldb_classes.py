"""LLDB on minidumps of programs with classes: their real types in both ABIs, and the evidence in a PDB."""

import pytest

from support.checks.staleness import STATUS, state, warnings
from support.harness.debuggers import Setting, observe
from support.harness.minidumps import WindowsProgram, microsoft_binary, microsoft_target, plain_windows_program
from support.harness.paths import FIXTURES
from support.harness.tool import generate, visualizers
from support.obtain.mingw import TARGET, toolchain
from support.oracles.message_expectations import assert_quiet

LLDB = Setting("lldb", on_core=True)
HIERARCHY = FIXTURES / "windows/hierarchy.h"
TARGETS = {"Microsoft": microsoft_target(), "Itanium": f"--target={TARGET}"}
DOG = {"legs": "4", "toys": "2", "tricks": "3"}
DUCK = {"legs": "2", "depth": "5", "height": "6", "feathers": "7"}
SHEEP = {"legs": "4", "number": "8", "wool": "9"}
# As hierarchy.cc has them.
REAL_MEMBERS = {
    **dict.fromkeys(("dog_as_animal", "dog_as_pet", "unlisted"), DOG),
    **dict.fromkeys(("duck_as_animal", "duck_as_swimmer", "duck_as_flyer"), DUCK),
    **dict.fromkeys(("sheep_as_animal", "sheep"), SHEEP),
    "cow": {"number": "8", "milk": "10"},
    "cat": {"toys": "2", "mice": "12"},
    "whole_herd": {**DOG, "heads": "13"},
}

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("lldb-minidump-classes")]
both_abis = pytest.mark.parametrize("abi", TARGETS)


def hierarchy_program(abi, *flags):
    if abi == "Itanium":
        return plain_windows_program("windows/hierarchy.cc", flags)
    return WindowsProgram(microsoft_binary("hierarchy.exe", HIERARCHY.with_suffix(".cc"), flags))


def hierarchy_visualizers(abi, header=HIERARCHY):
    return visualizers(header, "--views", HIERARCHY.with_suffix(".toml"), "--", "-std=c++17", TARGETS[abi])


def look_at_farm(program, generated):
    seen = observe(LLDB, program, generated, ("held",), (STATUS,))
    return seen, {each.name: each for each in seen.shown["held"].children}


def members(shown):
    return {each.name: each.text for each in shown.children}


@both_abis
def test_objects_are_shown_by_their_real_types(abi):
    seen, rows = look_at_farm(hierarchy_program(abi), hierarchy_visualizers(abi))
    assert_quiet(seen)
    assert state(seen) == "verified", seen.replies[STATUS]
    assert {pointer: members(rows[pointer]) for pointer in REAL_MEMBERS} == REAL_MEMBERS
    assert seen.shown["held"].text == "Dog, Duck, Sheep, Cat, Herd and Stray"


@both_abis
def test_what_is_no_such_object_shows_no_members(abi):
    _, rows = look_at_farm(hierarchy_program(abi), hierarchy_visualizers(abi))
    assert "no vtable" in rows["garbage"].text
    assert "RTTI names farm::Barn::Cat, which is no farm::Animal" in rows["unrelated"].text
    assert rows["garbage"].children == rows["unrelated"].children == ()


def test_microsofts_rtti_names_a_template_and_lacks_a_class_without_virtual_functions():
    _, rows = look_at_farm(hierarchy_program("Microsoft"), hierarchy_visualizers("Microsoft"))
    assert members(rows["herd"]) == {**DOG, "heads": "13"}
    assert members(rows["fence"])["posts"] == "11"
    assert members(rows["fence"])["number"].startswith("<not shown: without a virtual function")


@both_abis
def test_without_rtti_objects_keep_their_static_type(abi):
    seen, rows = look_at_farm(hierarchy_program(abi, "-fno-rtti"), hierarchy_visualizers(abi))
    assert_quiet(seen)
    assert members(rows["dog_as_pet"]) == {"toys": "2"}
    assert members(rows["duck_as_animal"]) == {"legs": "2"}
    for pointer, member, value in (("duck_as_swimmer", "depth", "5"), ("sheep", "wool", "9")):
        assert members(rows[pointer])[member] == value
        assert "no RTTI" in members(rows[pointer])["legs"]
    assert "no vtable" in rows["garbage"].text


@pytest.mark.parametrize(("abi", "other"), [("Microsoft", "Itanium"), ("Itanium", "Microsoft")])
def test_formatters_for_the_other_abi_are_caught(abi, other, tmp_path):
    """Both ABIs lay out this class alike, so only its vtable tells."""
    (tmp_path / "pet.toml").write_text('[[view]]\ntype = "farm::Barn::Cat"\nsummary = "caught {mice}"\n')
    generated = generate(tmp_path / "out", HIERARCHY, "--views", tmp_path / "pet.toml", "--", TARGETS[other])
    seen = observe(LLDB, hierarchy_program(abi), generated, ("cat",))
    (warning,) = warnings(seen)
    assert f"it has the {abi} C++ ABI, not the {other} one" in warning
    assert "mice = 12" in seen.printed["cat"]
    assert "caught" not in seen.printed["cat"]


@both_abis
def test_a_change_in_the_real_class_is_caught(abi, tmp_path):
    header = tmp_path / HIERARCHY.name
    header.write_text(HIERARCHY.read_text().replace("int tricks", "float tricks"))
    seen, rows = look_at_farm(hierarchy_program(abi), hierarchy_visualizers(abi, header))
    assert "member tricks is int of 4 bytes, not float" in warnings(seen)[0]
    assert "<mismatched: farm::Dog" in rows["dog_as_pet"].text
    assert members(rows["duck_as_animal"]) == DUCK


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("gauge", "", "", None),
        ("gauge", "int total", "unsigned total", "member total is signed, not unsigned"),
        ("gauge", "ready : 3", "ready : 2", "member armed is at bit"),
        ("gauge", "Serial, Revision", "Revision, Serial", "is missing or has moved"),
        ("gauge", "kIdle, kBusy", "kIdle, kPaused, kBusy", "member mode has no enumerator kPaused"),
        ("gauge", "int reading = 3;\n  int spare", "int spare = 3;\n  int reading", "member sensor.reading"),
        ("gauge", "vector<int>", "vector<float>", "member samples"),
        ("meter", "", "", None),
        ("meter", "kScale = 1000", "kScale = 100", "plant::Meter::kScale, which is 1000, not 100"),
        ("meter", "kOffset = 40", "kOffset = 4", "plant::kOffset, which is 40, not 4"),
        ("meter", "kQueued, kDone", "kQueued, kRunning, kDone", "plant::Meter::State, which differs"),
        ("meter", "int key", "long long key", "plant::Record, which differs: it has 4 bytes, not 8"),
    ],
)
def test_a_class_and_what_its_view_uses_are_compared_with_the_pdb(name, old, new, reason, tmp_path):
    source, header = FIXTURES / "staleness" / f"{name}.h", tmp_path / f"{name}.h"
    assert old in source.read_text()
    header.write_text(source.read_text().replace(old, new))
    views = ("--views", source.with_suffix(".toml"))
    generated = generate(tmp_path / "out", header, *views, "--", *toolchain().compile_flags)
    seen = observe(LLDB, plain_windows_program(f"staleness/{name}.cc"), generated, (name,), (STATUS,))
    assert state(seen) == ("mismatched" if reason else "verified"), seen.replies[STATUS]
    assert [reason in warning for warning in warnings(seen)] == ([True] if reason else [])
    assert ("reading=3" in seen.printed[name] or "units=45" in seen.printed[name]) == (reason is None)


@pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)])
def test_a_template_is_found_under_the_symbol_that_lldb_takes_for_its_name(flags):
    source = FIXTURES / "user_views/ring.cc"
    views = ("--views", source.with_suffix(".toml"))
    generated = visualizers(source, *views, "--", "-std=c++17", *toolchain().compile_flags, *flags)
    seen = observe(LLDB, plain_windows_program("user_views/ring.cc"), generated, ("wrapped",), (STATUS,))
    assert state(seen) == ("mismatched" if flags else "verified"), seen.replies[STATUS]
    assert ("slots_ = " in seen.printed["wrapped"]) == bool(flags)
