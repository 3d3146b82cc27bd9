"""A field that holds data while its hint bit is clear is marked, and written only where protobuf writes it."""

import pytest

from natvis.walking import complete_types, natvis_for, walk
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, observe
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet, assert_shows_message
from support.oracles.protobuf_printers import assert_same_json, assert_same_text
from support.oracles.reports import reports_of
from support.subjects.storage import storage_subject

NAMES = ("healthy", "stale", "holder")

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.only_releases("6.31.1", "6.33.5", "7.35.1"),
    pytest.mark.also_in_ci("7.35.1"),
    pytest.mark.xdist_group("hint-bits"),
]
in_both = pytest.mark.parametrize("debugger", ["gdb", "lldb"])


@pytest.fixture
def subject(release):
    return storage_subject("hints", release)


@once
def session(subject, debugger):
    saved = scratch_directory()
    commands = [f"viz {form} {name}" for name in NAMES for form in ("text", "json")]
    commands += [f"viz save {name} {saved / name}.{suffix}" for name in NAMES for suffix in ("pb", "txtpb", "json")]
    commands += ["output stale.nums(0)", "output stale.number()"] * (debugger == "gdb")
    generated = visualizers(subject.header, "--", *subject.release.compile_flags)
    return observe(Setting(debugger, on_core=True), subject.program, generated, NAMES, tuple(commands)), saved


def expected_rows(subject):
    """All that the stale message holds, with a mark after each field that protobuf left out."""
    written = [field.name for field, _ in subject.message("stale").ListFields()]
    rows = []
    for field, _ in subject.message("healthy").ListFields():
        rows += [field.name] if field.name in written else [field.name, f"[skipped {field.name}]"]
    assert "[skipped text]" in rows
    assert ("[skipped nums]" in rows) == (subject.release.number >= 33)
    return rows


@in_both
@pytest.mark.parametrize("name", NAMES)
def test_each_format_is_what_protobuf_writes(subject, debugger, name):
    seen, saved = session(subject, debugger)
    reports = reports_of(subject.program)
    assert (saved / f"{name}.pb").read_bytes() == reports.content(name)
    for text in (seen.replies[f"viz text {name}"], (saved / f"{name}.txtpb").read_text()):
        assert_same_text(text, reports.texts(f"text {name}")[0], subject.release)
    for json in (seen.replies[f"viz json {name}"], (saved / f"{name}.json").read_text()):
        assert_same_json(json, reports.texts(f"json {name}")[0], subject.release)


@in_both
def test_a_skipped_field_is_shown_and_marked(subject, debugger):
    seen, _ = session(subject, debugger)
    rows = seen.shown["stale"].children
    assert [row.name for row in rows] == expected_rows(subject)
    assert tuple(row for row in rows if not row.name.startswith("[")) == seen.shown["healthy"].children
    assert "[skipped text] = <protobuf does not serialize it" in seen.printed["stale"]
    assert_shows_message(seen.shown["healthy"], subject.message("healthy"))
    assert_quiet(seen)


def test_accessors_give_what_is_held_as_the_compiled_ones_do(subject):
    replies = session(subject, "gdb")[0].replies
    assert (replies["output stale.nums(0)"], replies["output stale.number()"]) == ("7", "8")


def test_natvis_marks_it_too(subject):
    flags = subject.release.compile_flags
    natvis = natvis_for(subject.header, flags=flags)
    seen = walk(subject.program, complete_types(subject.header, flags), natvis, ("healthy", "stale"))
    assert not seen.problems, "\n".join(seen.problems)
    assert [row.name for row in seen.shown["stale"].children] == expected_rows(subject)
    assert not any(row.name.startswith("[") for row in seen.shown["healthy"].children)
