"""Protobuf runtimes that are not as released: under another namespace, or with a layout that no view knows."""

import re
from pathlib import Path

import pytest

from natvis.reading import text_of, unbroken
from support.harness.debuggers import Setting, observe
from support.harness.paths import SCHEMAS
from support.harness.processes import describe
from support.harness.programs import Variant, generated_code, message_program
from support.harness.tool import dbgviz, generate, visualizers
from support.obtain.protobuf_releases import CI_VERSIONS, SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet, assert_shows_message
from support.oracles.pages import assert_reads_as, example
from support.oracles.reports import reports_of, schema_pool
from support.subjects.sink import sink_build, sink_code
from support.subjects.sink_trials import run_trial

# A stand-in for MapField after release 36. It adds nothing to its base, so release 35's program has this layout too.
MAP_FIELD_WITHOUT_ENTRY = """
#include <google/protobuf/map_field.h>
namespace stand_in::protobuf::internal {
using namespace ::google::protobuf;
using namespace ::google::protobuf::internal;
extern const int entry_globals;
template <auto* kEntry, typename Key, typename Value>
struct MapField : TypeDefinedMapFieldBase<Key, Value> {};
}
"""

pytestmark = pytest.mark.thorough


@pytest.mark.also_in_ci(*CI_VERSIONS)
@pytest.mark.only_releases(SYSTEM, "3.6.1", "7.35.1")
def test_renamed_google_namespace_gives_the_same_views(release):
    arguments = (sink_code(release, False) / "proto3.pb.h", "--", *release.compile_flags)
    usual, renamed = visualizers(*arguments), visualizers(*arguments, "-Dgoogle=google_private")

    natvis = unbroken(text_of(renamed))
    assert "google::" not in natvis
    restored = natvis.replace("google_private::", "google::")
    assert sorted(restored.splitlines()) == sorted(unbroken(text_of(usual)).splitlines())

    def types_with_views(directory, namespace):
        lines = (directory / "printers.py").read_text().splitlines()
        names = [line.partition("\t")[0] for line in lines if line.startswith(f"{namespace}::") and '"view"' in line]
        return {name.replace(f"{namespace}::", "") for name in names}

    assert "protobuf::RepeatedField<double>" in types_with_views(usual, "google")
    assert types_with_views(renamed, "google_private") == types_with_views(usual, "google")


@pytest.fixture
def altered(tmp_path):
    """The arguments for a schema on the system's runtime, in a copy of whose header one member has a new name."""
    name = "google/protobuf/repeated_field.h"
    copy = tmp_path / "include" / name
    copy.parent.mkdir(parents=True)
    copy.write_text((Path("/usr/include") / name).read_text().replace("current_size_", "length_"))
    return generated_code(obtain(SYSTEM)) / "shop.pb.h", "--", f"-I{tmp_path / 'include'}"


def test_class_that_fits_no_layout_fails_generation(altered, tmp_path):
    result = dbgviz("generate", "-o", tmp_path / "out", *altered)
    assert result.returncode == 2, describe(result)
    assert_reads_as(example("docs/libraries/protobuf.md", "<built-in>"), result.stderr, r"(?<=:)\d+|(?<=line )\d+")
    for fragment in ("current_size_", "--views"):
        assert fragment in result.stderr
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.xdist_group("gcc-full")
def test_a_view_file_adds_the_missing_layout(altered, tmp_path):
    (tmp_path / "era.toml").write_text(example("docs/libraries/protobuf.md", "[[view]]"))
    repaired = generate(tmp_path / "out", "--views", tmp_path / "era.toml", *altered)

    # A new name moves nothing, so the program built with the real header has this layout too.
    release = obtain(SYSTEM)
    program = message_program("messages/messages.cc", ("inventory", "shop"), release, Variant())
    expected = reports_of(program).message("long_lists", schema_pool(release, SCHEMAS / "shop.proto"))
    for debugger in ("gdb", "lldb"):
        seen = observe(Setting(debugger, on_core=True), program, repaired, ("long_lists",))
        assert_shows_message(seen.shown["long_lists"], expected)
        assert_quiet(seen)


@pytest.mark.also_in_ci("7.35.1")
@pytest.mark.only_releases("7.35.1")
@pytest.mark.xdist_group("sink-full")
def test_maps_edited_through_reflection_need_no_entry_class(release, tmp_path):
    build = sink_build(release, False)
    header, count = re.subn(
        r"::google::protobuf::internal::MapField<\w+,",
        "::stand_in::protobuf::internal::MapField<&::stand_in::protobuf::internal::entry_globals,",
        (build.generated / "proto2.pb.h").read_text(),
    )
    assert count > 10
    (tmp_path / "proto2.pb.h").write_text(
        header.replace("// @@protoc_insertion_point(includes)", MAP_FIELD_WITHOUT_ENTRY)
    )
    inputs = (tmp_path / "proto2.pb.h", "--descriptor-set", build.generated / "descriptors.pb")
    trial = run_trial(build, "gdb", inputs, only=("maps", "stale_"))
    trial.check_each(trial.assert_saved_equal)
