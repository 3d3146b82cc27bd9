"""Bit-fields and standard containers on other processors, against what each program reports."""

import pytest

from support.harness.debuggers import ON_CORES, observe, output_before_core
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link
from support.harness.tool import visualizers
from support.oracles.container_descriptions import assert_shows_members
from support.oracles.message_expectations import assert_quiet, summary_of
from support.oracles.reports import Reports, reports_of
from support.subjects import android
from support.subjects.containers import built_containers
from support.subjects.platforms import ANDROID, TAGGED, on_platforms, release_of

BIT_FIELDS = FIXTURES / "machines/bit_fields.cc"

pytestmark = pytest.mark.parametrize("setting", ON_CORES, ids=str)


@on_platforms(TAGGED, "arm", "s390x", in_ci=(TAGGED, "s390x"))
def test_bit_fields_have_the_programs_values(platform, setting):
    release = release_of(platform)
    flags = release.compile_flags
    program = Program(link("gcc", "bits", [compile_object("gcc", BIT_FIELDS, flags)], release.link_flags(lite=True)))
    generated = visualizers(BIT_FIELDS, "--views", BIT_FIELDS.with_suffix(".toml"), "--", *flags)
    seen = observe(setting, program, generated, ("held",), ("viz text *fields", "viz status"))

    assert summary_of(seen.shown["held"]) == "a=5 b=3 flag=true colour=kBlue"
    rows = {row.name: row for row in seen.shown["held"].children}
    rows.update({f"packed.{row.name}": row for row in rows["packed"].children})
    reports = reports_of(program)
    assert {name: [rows[name].text] for name in reports.names()} == {
        name: reports.texts(name) for name in reports.names()
    }
    assert rows["label"].text == '"short"'
    assert '"short"' in seen.replies["viz text *fields"]
    assert "verified: it matches" in seen.replies["viz status"]
    assert_quiet(seen)


@on_platforms(TAGGED, ANDROID, "arm", "s390x", in_ci=(ANDROID,))
def test_standard_containers_show_their_contents(platform, setting):
    if platform == ANDROID:  # This spares building its protobuf.
        built = built_containers("standard.cc", "clang", ["-std=c++20", *android.ndk_flags()], android.ndk_link_flags())
    else:
        release = release_of(platform)
        built = built_containers("standard.cc", "gcc", [*release.compile_flags, "-std=c++20"], release.link_flags(True))
    program, generated = built
    seen = observe(setting, program, generated, ("held",))
    assert_shows_members(seen.shown["held"], Reports(output_before_core(program).read_text()))
    assert_quiet(seen)
