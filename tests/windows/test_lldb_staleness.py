"""LLDB on minidumps of one program, with the formatters of its own schema, of earlier ones and of other targets."""

import pytest

from support.checks.staleness import STATUS, TEXT, assert_raw, look, state, warnings
from support.harness.debuggers import Setting, child, core_of, observe
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.parcels import CURRENT, parcel_visualizers
from support.subjects.windows_parcels import (
    BOTH_DLLS,
    PROTOBUF_DLL,
    STATIC,
    windows_parcel_program,
    windows_parcel_visualizers,
)

LLDB = Setting("lldb", on_core=True)
pytestmark = [pytest.mark.full, pytest.mark.xdist_group("lldb-minidump-parcels")]
both_runtimes = pytest.mark.parametrize("lite", [False, True], ids=["full", "lite"])
every_linking = pytest.mark.parametrize("linking", [STATIC, PROTOBUF_DLL, BOTH_DLLS])


def assert_shows_the_parcel(seen):
    assert warnings(seen) == []
    assert 'city: "Oslo"' in seen.replies[TEXT]
    assert child(seen.shown["base"], "city").text == '"Oslo"'
    assert [each.text for each in seen.shown["stops"].children] == ["11", "22"]


@both_runtimes
@every_linking
def test_a_healthy_program_is_as_verified_as_it_can_be(lite, linking):
    seen = look(LLDB, windows_parcel_program(lite, linking), windows_parcel_visualizers(lite))
    assert_shows_the_parcel(seen)
    assert state(seen) == ("unverified" if lite or linking == STATIC else "verified"), seen.replies[STATUS]
    assert "it uses libstdc++ too" in seen.replies[STATUS]
    assert ("is the same release" in seen.replies[STATUS]) == (linking != STATIC)
    assert ("debug info has the same size" in seen.replies[STATUS]) == (lite and linking != BOTH_DLLS)


@pytest.mark.parametrize("revision", ["grown", "padded"])
@pytest.mark.parametrize(
    ("lite", "linking"),
    [(False, STATIC), (False, PROTOBUF_DLL), (False, BOTH_DLLS), (True, STATIC), (True, PROTOBUF_DLL)],
)
def test_an_added_field_is_caught(lite, linking, revision, tmp_path):
    save = f"viz save parcel {tmp_path / 'parcel.pb'}"
    seen = look(LLDB, windows_parcel_program(lite, linking), windows_parcel_visualizers(lite, revision), save)
    (warning,) = warnings(seen)
    assert "post::Label" in warning
    assert state(seen) == "mismatched"
    assert_raw(seen, "label", "base")
    assert child(seen.shown["parcel"], "weight").text == "1250"
    assert child(seen.shown["parcel"], "label").text.startswith("<mismatched: post::Label")
    assert "mismatched" in seen.replies[save]
    assert not list(tmp_path.iterdir())


def test_a_lite_dll_without_a_pdb_is_not_taken_for_a_match():
    seen = look(LLDB, windows_parcel_program(True, BOTH_DLLS), windows_parcel_visualizers(True, "padded"))
    assert state(seen) == "unverified"


@pytest.mark.parametrize("linking", [STATIC, BOTH_DLLS])
def test_without_rtti_a_symbol_names_the_message(linking):
    """It is in the PDB, or among the exports."""
    program = windows_parcel_program(True, linking, ("-fno-rtti",))
    assert_shows_the_parcel(look(LLDB, program, windows_parcel_visualizers(True)))


@both_runtimes
def test_a_dll_of_another_release_is_caught(lite):
    seen = look(LLDB, windows_parcel_program(lite, PROTOBUF_DLL, version="3.20.3"), windows_parcel_visualizers(lite))
    (warning,) = warnings(seen)
    assert ".dll, which is not protobuf 3.21" in warning
    assert_raw(seen, "parcel", "base", "stops")


@pytest.mark.parametrize(("revision", "expected"), [(CURRENT, "verified"), ("padded", "mismatched")])
def test_a_dump_is_judged_by_itself_after_a_rebuild(revision, expected):
    dump, rebuilt = core_of(windows_parcel_program(False, PROTOBUF_DLL)), windows_parcel_program(False, STATIC)
    seen = observe(LLDB, rebuilt, windows_parcel_visualizers(False, revision), (), (STATUS,), dump)
    assert state(seen) == expected, seen.replies[STATUS]


def test_formatters_for_linux_are_caught():
    seen = look(LLDB, windows_parcel_program(False, STATIC), parcel_visualizers(obtain(SYSTEM), False))
    (warning,) = warnings(seen)
    assert "it is in the PE format, and so not for x86_64-pc-linux-gnu" in warning
    assert_raw(seen, "parcel", "base", "stops")


@pytest.mark.parametrize("version", [18, 21])
def test_other_releases_of_lldb_do_the_same(version):
    setting, program = Setting("lldb", True, version), windows_parcel_program(False, BOTH_DLLS)
    seen = look(setting, program, windows_parcel_visualizers(False))
    assert_shows_the_parcel(seen)
    assert state(seen) == "verified"
    assert state(look(setting, program, windows_parcel_visualizers(False, "padded"))) == "mismatched"
