"""When the generator was not given everything, the commands write what is right or nothing."""

import re
import shutil

import pytest

from support.harness.caching import once, scratch_directory
from support.obtain.protobuf_releases import CI_VERSIONS, SYSTEM
from support.subjects.sink import sink_build
from support.subjects.sink_trials import run_trial

pytestmark = [
    pytest.mark.also_in_ci(*CI_VERSIONS),
    pytest.mark.thorough,
    pytest.mark.xdist_group("sink-full"),
    pytest.mark.parametrize("debugger", ["gdb", "lldb"]),
]
with_editions = pytest.mark.only_releases("5.27.5", "7.35.1")


@once
def lone_edition_header(build):
    return shutil.copy(build.generated / "editions.pb.h", scratch_directory())


@pytest.mark.only_releases(SYSTEM, "7.35.1")
def test_extensions_of_a_file_that_was_not_given_are_saved(release, debugger):
    build = sink_build(release, False)
    trial = run_trial(build, debugger, (build.generated / "proto2.pb.h",), only=("crowd", "cleared_fields"))
    assert "throng" not in trial.seen.printed["crowd"]
    trial.check_each(trial.assert_saved_equal)


@with_editions
def test_fields_that_may_be_delimited_are_not_saved(release, debugger):
    build = sink_build(release, False)
    trial = run_trial(build, debugger, (lone_edition_header(build),), only=("editions",))
    in_doubt = [
        expression
        for expression in trial.expressions
        if any(field.message_type for field, _ in trial.message(expression).ListFields())
    ]
    assert in_doubt
    for expression in in_doubt:
        assert trial.judged.texts(f"saved {expression}") == ["no file"]
        assert "--descriptor-set" in trial.saving[expression]


@with_editions
def test_a_descriptor_set_removes_the_doubt(release, debugger):
    build = sink_build(release, False)
    inputs = (lone_edition_header(build), "--descriptor-set", build.generated / "descriptors.pb")
    trial = run_trial(build, debugger, inputs, only=("editions",))
    trial.check_each(trial.assert_saved_equal)


@pytest.mark.only_releases("6.31.1", "7.35.1")
def test_json_is_refused_for_an_extension_that_may_be_a_string_or_bytes(release, debugger):
    build = sink_build(release, True)
    trial = run_trial(build, debugger, (build.generated / "extensions.pb.h",), only=("assorted",))
    reply = trial.seen.replies["viz json assorted"]
    assert "annex.extra_string" in reply
    assert "--descriptor-set" in reply
    trial.assert_saved_equal("assorted")


def test_edition_2026_is_not_guessed_at(release, debugger):
    if release.number < 36:
        pytest.skip("this release has no edition 2026")
    build = sink_build(release, True)
    trial = run_trial(build, debugger, (build.generated / "remarks2026.pb.h",), only=("edition2026",))
    trial.check_each(trial.assert_saved_equal)
    texts = "".join(trial.seen.replies[f"viz text {expression}"] for expression in trial.expressions)
    assert "[sink2026.beside]: " in texts
    assert "\n101: " in texts
    assert not re.search("aside|moved", texts)
    for expression in trial.expressions:
        assert "--descriptor-set" in trial.seen.replies[f"viz json {expression}"]
