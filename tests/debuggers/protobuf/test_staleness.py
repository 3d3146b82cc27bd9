"""Visualizers against programs that they were, and were not, generated for."""

import re

import pytest

from support.harness.debuggers import ON_CORES, SETTINGS, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet
from support.subjects.parcels import parcel_program, parcel_visualizers, program_without_evidence

EXPRESSIONS = ("label", "base", "parcel", "stops")
STATUS = "viz status"
TEXT = "viz text parcel"
FIRST_EXPORTED_DESCRIPTORS = 12  # Of the releases under test.
FIRST_PARSE_TABLES = 25
OTHER_RELEASE = {"6.31.1": "6.33.5", "6.33.5": "6.31.1"}

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("staleness")]
on_cores = pytest.mark.parametrize("setting", ON_CORES, ids=str)
everywhere = pytest.mark.parametrize("setting", SETTINGS, ids=str)
both_runtimes = pytest.mark.parametrize("lite", [False, True], ids=["full", "lite"])
with_and_without_debug_info = pytest.mark.parametrize("debug_info", [True, False], ids=["debug_info", "stripped"])


def look(setting, program, generated, *commands):
    return observe(setting, program, generated, EXPRESSIONS, (STATUS, TEXT, *commands))


def state(seen):
    return re.search(r"^  (\w+): ", seen.replies[STATUS], re.MULTILINE)[1]


def warnings(seen):
    everything = "\n".join([seen.console, *seen.printed.values(), *seen.replies.values()])
    assert not re.search("Traceback|Python Exception", everything), everything
    return re.findall(r"warning: .*`dbgviz generate` again.*", everything)


def child(shown, name):
    return next(each for each in shown.children if each.name == name)


def assert_shown_as_usual(seen):
    assert_quiet(seen)
    assert [(each.name, each.text) for each in seen.shown["label"].children] == [
        ("city", '"Oslo"'),
        ("fragile", "true"),
    ]
    assert [each.text for each in child(seen.shown["parcel"], "stops").children] == ["11", "22"]
    assert "card: 4242" in seen.replies[TEXT]


def assert_raw(seen, *expressions):
    for expression in expressions:
        assert not re.search(r"post\.|size=|mismatched", seen.printed[expression]), seen.printed[expression]


@on_cores
@with_and_without_debug_info
@both_runtimes
def test_matching_program_gets_no_alarm(release, lite, debug_info, setting):
    seen = look(setting, parcel_program(release, lite, debug_info), parcel_visualizers(release, lite))
    assert_shown_as_usual(seen)
    assert f"protobuf {release.version}" in seen.replies[STATUS]
    has_tables = release.number >= (FIRST_PARSE_TABLES if lite else FIRST_EXPORTED_DESCRIPTORS)
    if has_tables or (debug_info and setting.debugger == "gdb"):
        assert state(seen) == "verified", seen.replies[STATUS]
    elif not debug_info:
        assert state(seen) == "unverified", seen.replies[STATUS]


@on_cores
@with_and_without_debug_info
@pytest.mark.parametrize("revision", ["grown", "padded"])
@both_runtimes
def test_added_field_is_caught(release, lite, revision, debug_info, setting, tmp_path):
    save = f"viz save parcel {tmp_path / 'parcel.pb'}"
    seen = look(setting, parcel_program(release, lite, debug_info), parcel_visualizers(release, lite, revision), save)
    if lite and revision == "padded" and not debug_info and release.number < FIRST_PARSE_TABLES:
        # Such a program holds nothing that could tell, and an equal size must not pass for proof.
        assert state(seen) == "unverified"
        return
    (warning,) = warnings(seen)
    assert "post::Label" in warning
    assert state(seen) == "mismatched"
    assert_raw(seen, "label", "base")
    parcel = seen.shown["parcel"]
    assert child(parcel, "weight").text == "1250"
    for nested in (child(parcel, "label"), child(parcel, "earlier").children[0]):
        assert nested.text.startswith("<mismatched: post::Label")
        assert not nested.children
    assert "mismatched" in seen.replies[save]
    assert not list(tmp_path.iterdir())


@everywhere
def test_descriptor_reveals_a_change_that_moves_nothing(release, setting):
    seen = look(setting, parcel_program(release, False, True), parcel_visualizers(release, False, "retyped"))
    (warning,) = warnings(seen)
    assert "field city is string, not bytes" in warning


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
        load, show = f"command script import {stale / 'stale.py'}", "frame variable label"
    seen = observe(
        setting, parcel_program(release, True, False), parcel_visualizers(release, True), (), (load, show, STATUS)
    )
    assert "mismatched: " in seen.replies[STATUS]
    assert 'city = "Oslo"' in seen.replies[show]
    assert not warnings(seen)


@everywhere
@pytest.mark.parametrize("stripped", [False, True], ids=["symbols", "stripped"])
def test_another_release_condemns_messages_and_containers(release, stripped, setting):
    if release.version not in OTHER_RELEASE:
        pytest.skip(f"runs with --protobuf {' or '.join(OTHER_RELEASE)}")
    other = obtain(OTHER_RELEASE[release.version])
    program = program_without_evidence(release, False) if stripped else parcel_program(release, True, False)
    seen = look(setting, program, parcel_visualizers(other, True))
    (warning,) = warnings(seen)
    assert f"is not protobuf {other.version}" in warning
    assert state(seen) == "mismatched"
    assert_raw(seen, *EXPRESSIONS)
    assert "4242" not in seen.replies[TEXT]


@everywhere
def test_program_without_evidence_is_unverified_and_prints(setting):
    release = obtain(SYSTEM)
    seen = look(setting, program_without_evidence(release, True), parcel_visualizers(release, True))
    assert_shown_as_usual(seen)
    assert state(seen) == "unverified"
    assert "no evidence of post::Label" in seen.replies[STATUS]


@on_cores
@pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)], ids=["matching", "stale"])
def test_class_with_a_view_is_compared_with_debug_info(flags, setting):
    generated = visualizers(
        FIXTURES / "user_views/ring.cc", "--views", FIXTURES / "user_views/ring.toml", "--", "-std=c++17", *flags
    )
    seen = observe(setting, plain_program("user_views/ring.cc", "gcc"), generated, ("wrapped", "partial"), (STATUS,))
    assert state(seen) == ("mismatched" if flags else "verified")
    assert len(warnings(seen)) == len(flags)
    assert ("slots_ = " in seen.printed["wrapped"]) == bool(flags)


@on_cores
def test_handle_declared_without_members_is_no_mismatch(setting):
    source = FIXTURES / "staleness" / "handle.cc"
    generated = visualizers(source, "--views", source.with_suffix(".toml"), "--", "-DHANDLE_IN_FULL")
    seen = observe(setting, plain_program("staleness/handle.cc", "gcc"), generated, ("handle",), (STATUS,))
    assert_quiet(seen)
    assert "count=5" in seen.printed["handle"]
    assert state(seen) == "unverified"
