"""Visualizers against programs that they were, and were not, generated for."""

import re
import shutil

import pytest

from support.checks.staleness import (
    EXPRESSIONS,
    FIRST_PARSE_TABLES,
    STATUS,
    TEXT,
    assert_added_field_is_caught,
    assert_class_is_compared_with_debug_info,
    assert_raw,
    look,
    state,
    warnings,
)
from support.harness.debuggers import ON_CORES, SETTINGS, child, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import generate, visualizers
from support.obtain.protobuf_releases import CONDA_VERSIONS, SYSTEM, number_of, obtain
from support.oracles.message_expectations import assert_quiet
from support.subjects.parcels import (
    SECRET,
    SECTIONS,
    parcel_code,
    parcel_program,
    parcel_visualizers,
    program_without_evidence,
    stripped_among_weights,
)
from support.subjects.well_known import events_program

OTHER_RELEASE = {"6.31.1": "6.33.5", "6.33.5": "6.31.1"}

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("staleness")]
on_cores = pytest.mark.parametrize("setting", ON_CORES, ids=str)
everywhere = pytest.mark.parametrize("setting", SETTINGS, ids=str)
both_runtimes = pytest.mark.parametrize("lite", [False, True], ids=["full", "lite"])
with_and_without_debug_info = pytest.mark.parametrize("debug_info", [True, False], ids=["debug_info", "stripped"])


def assert_shown_as_usual(seen):
    assert_quiet(seen)
    assert [(each.name, each.text) for each in seen.shown["label"].children] == [
        ("city", '"Oslo"'),
        ("fragile", "true"),
    ]
    assert [each.text for each in child(seen.shown["parcel"], "stops").children] == ["11", "22"]
    assert "card: 4242" in seen.replies[TEXT]


@on_cores
@with_and_without_debug_info
@both_runtimes
def test_matching_program_gets_no_alarm(release, lite, debug_info, setting):
    seen = look(setting, parcel_program(release, lite, debug_info), parcel_visualizers(release, lite))
    assert_shown_as_usual(seen)
    assert f"protobuf {release.version}" in seen.replies[STATUS]
    assert state(seen) == ("unverified" if lite else "verified"), seen.replies[STATUS]


@on_cores
@with_and_without_debug_info
@pytest.mark.parametrize("revision", ["grown", "padded"])
@both_runtimes
def test_added_field_is_caught(release, lite, revision, debug_info, setting, tmp_path):
    assert_added_field_is_caught(release, lite, revision, debug_info, setting, tmp_path)


@pytest.mark.also_in_ci("6.33.5")
@pytest.mark.only_releases(*(version for version in CONDA_VERSIONS if number_of(version) >= FIRST_PARSE_TABLES))
@on_cores
def test_parse_table_reveals_a_field_that_keeps_the_size(release, setting):
    """A lite program in a stripped library has no descriptors and no debug info, so no other evidence could tell."""
    program = parcel_program(release, True, False)
    matching = look(setting, program, parcel_visualizers(release, True))
    assert "the parse table has the same numbers, offsets and has-bits" in matching.replies[STATUS]
    stale = look(setting, program, parcel_visualizers(release, True, "padded"))
    (warning,) = warnings(stale)
    assert "it has a field number 3 that was not generated" in warning
    assert state(stale) == "mismatched"


@everywhere
def test_descriptor_reveals_a_change_that_moves_nothing(release, setting):
    seen = look(setting, parcel_program(release, False, True), parcel_visualizers(release, False, "retyped"))
    (warning,) = warnings(seen)
    assert "field city is string, not bytes" in warning


@on_cores
@pytest.mark.parametrize("section", SECTIONS)
def test_tables_are_found_in_the_middle_of_large_arrays(section, setting):
    release = obtain(SYSTEM)
    program = stripped_among_weights(release, section, 40_000_000)
    assert state(look(setting, program, parcel_visualizers(release, False))) == "verified"
    (warning,) = warnings(look(setting, program, parcel_visualizers(release, False, "retyped")))
    assert "field city is string, not bytes" in warning


@pytest.mark.also_in_ci("7.35.1")
@pytest.mark.only_releases("7.35.1")
@on_cores
@pytest.mark.parametrize(
    ("revision", "has_descriptor", "expected", "reason"),
    [
        (SECRET, True, "verified", ""),
        (SECRET, False, "unverified", "extension post.pin has debug_redact, but is not hidden"),
        ("open pin", True, "mismatched", "extension post.pin has another setting of debug_redact"),
        ("moved pin", True, "mismatched", "extension post.pin has the number 100, not 101"),
    ],
)
def test_an_extensions_number_and_secrecy_are_compared(
    release, revision, has_descriptor, expected, reason, setting, tmp_path
):
    header = parcel_code(release, False, revision) / "parcel.pb.h"  # The source beside it holds the descriptor.
    header = header if has_descriptor else shutil.copy(header, tmp_path)
    generated = generate(tmp_path / "out", header, "--", *release.compile_flags)
    seen = look(setting, parcel_program(release, False, True, SECRET), generated)
    assert state(seen) == expected, seen.replies[STATUS]
    assert reason in seen.replies[STATUS]


@on_cores
def test_raw_view_is_the_debuggers_own(setting):
    release = obtain(SYSTEM)
    program = parcel_program(release, True, True)
    show = "print *label" if setting.debugger == "gdb" else "frame variable *label"
    stale = observe(setting, program, parcel_visualizers(release, True, "grown"), ("label",), (show,))
    scalars = re.compile(r"(?:urgent|fragile)_ = \w+")
    raw = scalars.findall(observe(setting, program, None, (), (show,)).replies[show])
    assert len(raw) == 2
    assert scalars.findall(stale.replies[show]) == raw


@on_cores
def test_matching_file_wins_over_a_newer_stale_one(setting):
    release = obtain(SYSTEM)
    stale = parcel_visualizers(release, True, "grown")
    load, show = f"source {stale / 'printers.py'}", "print *label"
    if setting.debugger == "lldb":
        # LLDB takes a second script of the same name for the first.
        (stale / "stale.py").write_bytes((stale / "formatters.py").read_bytes())
        load, show = f"command script import {stale / 'stale.py'}", "frame variable -P1 label"
    seen = observe(
        setting, parcel_program(release, True, False), parcel_visualizers(release, True), (), (load, show, STATUS)
    )
    assert "mismatched: " in seen.replies[STATUS]
    assert 'city = "Oslo"' in seen.replies[show]
    assert not warnings(seen)


@pytest.mark.also_in_ci("6.33.5")  # With printers for 6.31.1, whose has-bits are elsewhere.
@pytest.mark.only_releases(*OTHER_RELEASE)
@everywhere
@pytest.mark.parametrize("stripped", [False, True], ids=["symbols", "stripped"])
def test_another_release_condemns_messages_and_containers(release, stripped, setting):
    other = obtain(OTHER_RELEASE[release.version])
    program = program_without_evidence(release, False) if stripped else parcel_program(release, True, False)
    seen = look(setting, program, parcel_visualizers(other, True))
    (warning,) = warnings(seen)
    assert f"is not protobuf {other.version}" in warning
    assert state(seen) == "mismatched"
    assert_raw(seen, *EXPRESSIONS)
    assert not re.search(r"\b4242\b", seen.replies[TEXT])


@everywhere
def test_program_without_evidence_is_unverified_and_prints(setting):
    release = obtain(SYSTEM)
    seen = look(setting, program_without_evidence(release, True), parcel_visualizers(release, True))
    assert_shown_as_usual(seen)
    assert state(seen) == "unverified"
    assert "post::Label" in seen.replies[STATUS]
    assert "protobuf is linked statically" in seen.replies[STATUS]


@on_cores
@pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)], ids=["matching", "stale"])
def test_class_with_a_view_is_compared_with_debug_info(flags, setting):
    assert_class_is_compared_with_debug_info(flags, setting)


@on_cores
def test_handle_declared_without_members_is_no_mismatch(setting):
    source = FIXTURES / "staleness" / "handle.cc"
    generated = visualizers(source, "--views", source.with_suffix(".toml"), "--", "-DHANDLE_IN_FULL")
    seen = observe(setting, plain_program("staleness/handle.cc", "gcc"), generated, ("handle",), (STATUS,))
    assert_quiet(seen)
    assert "count=5" in seen.printed["handle"]
    assert state(seen) == "unverified"


@on_cores
def test_the_payload_of_an_any_is_not_parsed_by_a_stale_schema(setting, tmp_path):
    schema = (FIXTURES / "well_known/event.proto").read_text()
    (tmp_path / "event.proto").write_text(schema.replace("Int64Value count", "Int64Value total"))
    stale = generate(tmp_path / "out", tmp_path / "event.proto")
    commands = ("viz text packed", "viz json packed")
    seen = observe(setting, events_program(obtain(SYSTEM)), stale, ("packed",), commands)
    assert len(warnings(seen)) == 1
    assert "<mismatched: diary::Event" in child(seen.shown["packed"], "unpacked").text
    assert "total: " not in seen.printed["packed"].replace(" =", ":")
    assert "total {" not in seen.replies[commands[0]]
    assert "<mismatched: diary::Event" in seen.replies[commands[1]]


@on_cores
@both_runtimes
def test_saving_says_when_a_type_is_unverified(lite, setting, tmp_path):
    release, save = obtain(SYSTEM), f"viz save parcel {tmp_path / 'parcel.pb'}"
    seen = look(setting, parcel_program(release, lite, True), parcel_visualizers(release, lite), save)
    _, *notes = seen.replies[save].splitlines()
    unverified = "post::Parcel and 2 more types are unverified: a lite program has no schema to compare."
    assert notes[:1] == ([unverified] if lite else [])
