"""One thing changes in a schema or its flags, and the program is then debugged with the files from before."""

import re

import pytest

from support.checks.mutants import REFUSED, RIGHT, WRONG, outcomes, with_verdict
from support.harness.debuggers import Setting
from support.harness.paths import ROOT
from support.obtain import libcxx, static_protobuf
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.mutants import LIBRARY, PLAIN, STATIC, STRIPPED, Mutant
from support.subjects.mutations import UNCHANGED

WAYS = {
    "plain-gdb": (PLAIN, Setting("gdb", on_core=False)),
    "plain-lldb": (PLAIN, Setting("lldb", on_core=True)),
    "stripped-gdb": (STRIPPED, Setting("gdb", on_core=True)),
    "stripped-lldb": (STRIPPED, Setting("lldb", on_core=False)),
    "static-gdb": (STATIC, Setting("gdb", on_core=False)),
    "static-lldb": (STATIC, Setting("lldb", on_core=True)),
    "gdbserver": (LIBRARY, Setting("gdb", on_core=False, is_remote=True)),
}
# The rows of the manual's table of what escapes in a lite program.
NAMES, NUMBERS, TYPES, ENUMS, OPTIONS, EXTENSIONS, PLACES = (
    *("A field's name", "A field's number", "A field's type", "An enum's values", "A default or a JSON name"),
    *("An extension", "The fields or their order"),
)
ESCAPES = {
    NAMES: ("renamed field", "recased field", "swapped names"),
    NUMBERS: ("renumbered field", "swapped numbers", "swapped alternatives"),
    TYPES: (
        *("type of the same storage", "type of other storage", "enum type", "int for enum", "element type"),
        *("map key", "map value", "delimited", "cord"),
    ),
    ENUMS: ("inserted enumerator", "renamed enumerator", "swapped enumerators"),
    OPTIONS: ("changed default", "added default", "JSON name"),
    EXTENSIONS: ("renamed extension",),
    PLACES: (
        *("added field", "added bool", "added alternative", "removed field", "reordered fields", "presence"),
        *("repeated for single", "moved into oneof", "split oneof"),
    ),
}

pytestmark = pytest.mark.thorough
every_way = pytest.mark.parametrize("way", WAYS)
on_chosen_releases = pytest.mark.only_releases(SYSTEM, static_protobuf.PACKAGED, "7.35.1")
in_ci = pytest.mark.also_in_ci("7.35.1")
with_seeds = pytest.mark.parametrize("seed", [pytest.param(0, marks=in_ci), pytest.param(1, marks=pytest.mark.full)])
of_full, of_lite = (pytest.mark.xdist_group(f"mutations-{name}") for name in ("full", "lite"))
both_runtimes = pytest.mark.parametrize(
    "lite", [pytest.param(False, marks=of_full, id="full"), pytest.param(True, marks=of_lite, id="lite")]
)


def with_old_schema(mutant, way):
    return outcomes(mutant, *WAYS[way], mutant.visualizers(is_old=True))


@on_chosen_releases
@every_way
@with_seeds
@of_full
def test_the_full_runtime_never_shows_a_wrong_value(release, way, seed):
    found = with_old_schema(Mutant(release, False, seed), way)
    assert with_verdict(found, WRONG) == {}
    # Packing some types, and in some releases the order of declarations, moves nothing and changes no value.
    assert set(with_verdict(found, RIGHT)) - {"reordered fields", "packed"} == {UNCHANGED}
    for each in found:
        assert each.verdict != RIGHT or each.is_called_unverified == (WAYS[way][0] == STATIC), each


@on_chosen_releases
@every_way
@with_seeds
@of_lite
def test_lite_shows_no_wrong_value_as_verified(release, way, seed):
    found = with_old_schema(Mutant(release, True, seed), way)
    assert {each.verdict for each in found if each.mutation == UNCHANGED} == {RIGHT}
    for each in found:
        assert each.is_called_unverified or next(iter(each.replies.values())).startswith("error: "), each
    escaped = with_verdict(found, WRONG)
    assert "JSON name" in escaped  # So the judge can tell a wrong value.
    assert {name: escaped[name] for name in escaped if not any(name in row for row in ESCAPES.values())} == {}
    if WAYS[way][0] == PLAIN:
        assert not {"renamed field", "added field", "added bool", *ESCAPES[ENUMS]} & set(escaped)
        assert {each.verdict for each in found if each.mutation in ("swapped alternatives", "message type")} == {
            REFUSED
        }
    if release.number >= 25:
        assert not {"added field", "added bool", "removed field", "renumbered field"} & set(escaped)


def test_the_manual_lists_what_escapes():
    section = (ROOT / "docs/guide/staleness.md").read_text().partition("## What escapes in a lite program")[2]
    assert set(ESCAPES) <= set(re.findall(r"^\| (.+?) \|", section, re.MULTILINE))


FLAGS = {
    "libc++": libcxx.compile_flags,
    "old string ABI": lambda: ("-D_GLIBCXX_USE_CXX11_ABI=0",),
}


@on_chosen_releases
@every_way
@both_runtimes
@pytest.mark.parametrize("change", [*FLAGS, "other runtime", "other release"])
def test_files_for_other_flags_show_no_wrong_value(release, change, lite, way):
    mutant = Mutant(release, lite, 0)
    if change in FLAGS:
        generated = mutant.visualizers(*FLAGS[change]())
    elif change == "other runtime":
        generated = Mutant(release, not lite, 0).visualizers()
    else:
        generated = Mutant(obtain("6.31.1") if release.number > 31 else obtain("3.20.3"), lite, 0).visualizers()
    found = outcomes(mutant, *WAYS[way], generated)
    shown = [each for each in found if each.verdict != REFUSED]
    assert all(each.is_called_unverified for each in shown)
    assert lite or with_verdict(shown, WRONG) == {}
    assert WAYS[way][0] == STATIC or shown == []


@in_ci
@every_way
@both_runtimes
def test_no_matching_program_raises_an_alarm(release, lite, way):
    mutant = Mutant(release, lite, 0)
    found = outcomes(mutant, *WAYS[way], mutant.visualizers())
    assert [each for each in found if each.verdict != RIGHT] == []
    has_offsets = release.number >= 8 or WAYS[way][0] in (PLAIN, LIBRARY)
    is_verified = not lite and WAYS[way][0] != STATIC and has_offsets
    assert [each for each in found if each.is_called_unverified == is_verified] == []
