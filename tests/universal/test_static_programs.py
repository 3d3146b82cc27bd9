"""Programs that have protobuf linked in, where no library's name tells the release or the standard library."""

import re

import pytest

from support.harness.debuggers import loading
from support.harness.tool import universal_files, visualizers
from support.obtain import other_protobufs, static_protobuf
from support.obtain.protobuf_releases import SYSTEM, obtain, stored_text
from support.oracles.message_expectations import assert_quiet
from support.subjects.platforms import sink_on
from support.subjects.sink_trials import run_trial
from support.subjects.stored_catalogs import decoded, encoded, with_other_stored
from support.subjects.stripped_sink import static_sink, stripped_trial

pytestmark = [pytest.mark.thorough, pytest.mark.parametrize("debugger", ["gdb", "lldb"])]


@pytest.mark.every_stored_release
@pytest.mark.only_releases(SYSTEM, "3.8.0", "3.9.2", "3.10.1", "3.11.4", static_protobuf.PACKAGED)
@pytest.mark.xdist_group("generated code")
def test_the_round_trip_in_a_stripped_program(release, debugger):
    trial = stripped_trial(static_sink(release), debugger, universal_files())
    trial.assert_all_is_right()
    assert re.search(rf"as stored for protobuf .*\b3?\d\.{release.number}\.", trial.seen.replies["viz status"])


@pytest.mark.full
@pytest.mark.parametrize(
    ("library", "title"),
    [
        pytest.param(other_protobufs.OLD_ABI, "_GLIBCXX_USE_CXX11_ABI=0", marks=pytest.mark.xdist_group("old-abi")),
        pytest.param(other_protobufs.LIBCXX, "libc++", marks=pytest.mark.xdist_group("libc++")),
    ],
)
def test_the_round_trip_with_another_standard_library(library, title, debugger):
    build = sink_on(library)
    run_trial(build, debugger, loaded=universal_files()).assert_all_is_right()
    stripped = stripped_trial(build, debugger, universal_files())
    stripped.assert_all_is_right()
    assert title in stripped.seen.replies["viz status"]


@pytest.fixture
def with_a_twin():
    """A stand-in for releases that no evidence tells apart: a second stored catalog, whose numbers lie elsewhere."""

    def moved(line):
        is_changed = line.startswith("google::protobuf::RepeatedField<long>\t")
        return line.replace('"data":"{u64[8]}"', '"data":"({u64[8]}+8)"') if is_changed else line

    stored = decoded(stored_text())
    stored["4.22.0"] = [
        each._replace(heading={**each.heading, "version": 4022000}, types=[*map(moved, each.types)])
        for each in stored[obtain(SYSTEM).version]
    ]
    return with_other_stored(universal_files(), encoded(stored))


@pytest.mark.xdist_group("generated code")
def test_what_two_releases_would_read_differently_is_refused_until_one_is_generated_for(with_a_twin, debugger):
    build = static_sink(obtain(SYSTEM))
    torn = stripped_trial(build, debugger, with_a_twin)
    assert "3.21.12 or 4.22.0 with libstdc++, as far as those agree" in torn.seen.replies["viz status"]
    assert "run `dbgviz generate --universal`" in torn.saving["assorted"]
    text = torn.seen.replies["viz text assorted"]
    assert "# packed_sint64: <not shown: several protobuf releases fit this program" in text
    assert 'one_string: "a string too long to be stored inline"' in text
    torn.assert_saved_equal("maps")

    generated = visualizers(build.generated / "proto3.pb.h")
    cured = stripped_trial(build, debugger, with_a_twin, loading(debugger, generated))
    cured.assert_all_is_right()
    assert_quiet(cured.seen)
