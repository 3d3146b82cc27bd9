"""A view's code has constants, and the layouts of other types, built in. Those are compared too."""

import pytest

from support.checks.staleness import STATUS, state, warnings
from support.harness.debuggers import ON_CORES, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import generate, visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.pages import example
from support.subjects.parcels import CURRENT, parcel_code, parcel_program

SOURCES = FIXTURES / "staleness"
VIEWS = ("--views", SOURCES / "meter.toml")
SUMMARY = "units=45 done=true kWarm records=3 hits=99 ceiling=8"
EDITS = {
    "static constant": ("kScale = 1000", "kScale = 100", "plant::Meter::kScale, which is 1000, not 100"),
    "constant of a namespace": ("kOffset = 40", "kOffset = 4", "plant::kOffset, which is 40, not 4"),
    "enumerator": ("kQueued, kDone", "kQueued, kRunning, kDone", "plant::Meter::State, which differs"),
    "cast to an enum": ("kCold, kWarm", "kWarm, kCold", "plant::Phase, which differs"),
    "sizeof": ("int key", "long key", "plant::Record, which differs: it has 4 bytes, not 8"),
    "cast pointer": ("hits = 99;\n  int misses", "misses = 99;\n  int hits", "member hits is at offset 0, not 4"),
    "unique_ptr": ("floor = 2;\n  int ceiling", "ceiling = 2;\n  int floor", "member ceiling is at offset 4, not 0"),
}

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("meter"),
    pytest.mark.parametrize("setting", ON_CORES, ids=str),
]
both_compilers = pytest.mark.parametrize("compiler", ["gcc", "clang"])


def look(setting, generated, compiler="gcc"):
    return observe(setting, plain_program("staleness/meter.cc", compiler), generated, ("meter",), (STATUS,))


def edited(old, new, folder, views=VIEWS):
    assert old in (SOURCES / "meter.h").read_text()
    (folder / "meter.h").write_text((SOURCES / "meter.h").read_text().replace(old, new))
    return generate(folder / "out", folder / "meter.h", *views)


@both_compilers
def test_the_matching_class_is_verified(setting, compiler):
    seen = look(setting, visualizers(SOURCES / "meter.h", *VIEWS), compiler)
    assert (state(seen), warnings(seen)) == ("verified", []), seen.replies[STATUS]
    assert SUMMARY in seen.printed["meter"]


@both_compilers
@pytest.mark.parametrize("edit", EDITS)
def test_a_change_outside_the_class_is_caught(edit, setting, compiler, tmp_path):
    old, new, reason = EDITS[edit]
    seen = look(setting, edited(old, new, tmp_path), compiler)
    (warning,) = warnings(seen)
    assert reason in warning
    assert state(seen) == "mismatched"
    assert "units=" not in seen.printed["meter"]


@pytest.mark.parametrize(
    ("declaration", "layout", "reason"),
    [
        ("#define UNIT 7", 'summary = "{raw / UNIT}"', "UNIT, whose value is not in the debug info"),
        ("struct Unused { int n; };", 'summary = "{((Unused*)counters)->n}"', "Unused, which has no debug info"),
        ("", 'probe.align = "alignof($Self)"\nsummary = "{align}"', "alignof(plant::Meter), whose value is not in"),
    ],
    ids=["macro", "class", "probe"],
)
def test_what_debug_info_lacks_leaves_the_class_unverified(declaration, layout, reason, setting, tmp_path):
    (tmp_path / "views.toml").write_text(f'[[view]]\ntype = "plant::Meter"\n{layout}\n')
    start = "namespace plant {"
    seen = look(setting, edited(start, f"{declaration}\n{start}", tmp_path, ("--views", tmp_path / "views.toml")))
    assert (state(seen), warnings(seen)) == ("unverified", [])
    assert reason in seen.replies[STATUS]


@pytest.mark.parametrize(
    ("revision", "reason"),
    [
        (CURRENT, None),
        ("retyped", "its view uses post::Label, which differs: field city is string, not bytes"),
        ("renumbered speed", "its view uses enum post.Speed, which has no "),
    ],
)
def test_a_messages_view_relies_on_other_messages_and_on_enums(revision, reason, setting, tmp_path):
    """The program has no debug info for its messages, so the evidence is all from its tables."""
    release = obtain(SYSTEM)
    (tmp_path / "views.toml").write_text(
        '[[view]]\ntype = "post::Parcel"\nsummary = "to {label->city} express={weight == EXPRESS}"\n'
    )
    header = parcel_code(release, False, revision) / "parcel.pb.h"
    generated = generate(tmp_path / "out", header, "--views", tmp_path / "views.toml")
    seen = observe(setting, parcel_program(release, False, False), generated, ("parcel",), ("viz text parcel", STATUS))
    assert state(seen) == ("mismatched" if reason else "verified"), seen.replies[STATUS]
    assert ("express=false" in seen.printed["parcel"]) == (reason is None)
    assert reason is None or reason in warnings(seen)[0]


def test_the_manuals_view(setting, tmp_path):
    summary = example("docs/guide/staleness.md", "summary")
    (tmp_path / "view.toml").write_text(f'[[view]]\ntype = "plant::Meter"\n{summary}')
    views = ("--views", tmp_path / "view.toml")
    assert (
        "5 units, 99 hits" in look(setting, generate(tmp_path / "same", SOURCES / "meter.h", *views)).printed["meter"]
    )
    for name in ("static constant", "cast pointer"):
        (tmp_path / name).mkdir()
        assert state(look(setting, edited(*EDITS[name][:2], tmp_path / name, views))) == "mismatched"
