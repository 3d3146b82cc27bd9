"""The natvis file, evaluated by GDB, on the messages that the Python printers are tested with."""

import re

import pytest

from natvis.walk_expectations import MISSING_NOTE, Expectations
from natvis.walking import complete_types, mutated, natvis_for, only_fallbacks, walk
from support.checks.messages import CASES, program, reported
from support.harness.debuggers import output_before_core
from support.harness.programs import Variant, generated_code
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.reports import Reports, pool_of
from support.subjects.sink import sink_build

shop_group = pytest.mark.xdist_group("gcc-full")

pytestmark = pytest.mark.thorough


def shop_natvis(release):
    return natvis_for(generated_code(release) / "shop.pb.h", flags=release.compile_flags)


def walk_shop(release, file, expressions, *, through_base=False):
    """GDB finds the class behind a `Message*` only if `Message` is described, which plain -g leaves to protobuf."""
    types = complete_types(generated_code(release) / "shop.pb.h", release.compile_flags) if through_base else None
    return walk(program(release, Variant()), types, file, expressions)


def assert_case(release, seen, case):
    assert not seen.problems, "\n".join(seen.problems)
    message = reported(release, Variant(), case.report or case.expression)
    if case.field:
        field = message.DESCRIPTOR.fields_by_name[case.field]
        Expectations().assert_field(seen.shown[case.expression], field, getattr(message, case.field), case.expression)
    else:
        Expectations().assert_message(seen.shown[case.expression], message, case.expression)


@shop_group
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.expression)
def test_children_are_the_fields_that_are_set(release, case):
    expressions = tuple(each.expression for each in CASES)
    seen = walk_shop(release, shop_natvis(release), expressions, through_base="base" in case.expression)
    assert_case(release, seen, case)


@shop_group
@pytest.mark.parametrize(
    ("entry", "old", "new", "complaint"),
    [
        ("inventory::Shelf", "has_bits_[0] &amp; 1u)", "has_bits_[0] &amp; 0x80000000u)", "order.shelf"),
        ("shop::Order", "_impl_.items_", "_impl_.articles_", "shop::Order discarded"),
    ],
    ids=["moved_has_bit", "renamed_member"],
)
def test_mutation_is_caught(entry, old, new, complaint):
    release = obtain(SYSTEM)
    seen = walk_shop(release, mutated(shop_natvis(release), entry, old, new), ("order",))
    assert bool(seen.problems) == ("discarded" in complaint)
    with pytest.raises(AssertionError, match=re.escape(complaint)):
        assert_case(release, seen, CASES[0])


@pytest.mark.parametrize("is_lazy", [False, True], ids=["checked", "lazy"])
def test_fields_whose_classes_clang_leaves_out_do_not_pass_for_unset(is_lazy):
    """Under plain -g, clang leaves `RepeatedField<int>` and its like to protobuf's own debug info."""
    release = obtain(SYSTEM)
    seen = walk(program(release, Variant("clang")), None, shop_natvis(release), ("order",), is_lazy)
    if is_lazy:
        assert seen.shown["order"].children[-1].text == MISSING_NOTE
    else:
        assert any("shop::Order discarded" in problem for problem in seen.problems)


@pytest.fixture
def build(release, pytestconfig):
    if not release.is_system and not pytestconfig.getoption("full"):
        pytest.skip("slow, so other releases than the system's need --full")
    return sink_build(release, False)


@pytest.mark.xdist_group("sink-full")
@pytest.mark.parametrize("debug_info", ["plain", "plain-lazy", "complete"])
def test_every_protobuf_feature(release, build, debug_info):
    held = Reports(output_before_core(build.program).read_text())
    is_complete = debug_info == "complete"
    types = complete_types(build.generated / "all.h", release.compile_flags) if is_complete else None
    # Plain -g leaves `MessageLite` and protobuf's own messages to the library, which has no debug info.
    names = [
        name for name in held.names() if is_complete or not re.search("_ways|descriptors|well_known|prefixes", name)
    ]
    file = natvis_for(*build.inputs, flags=release.compile_flags)
    seen = walk(build.program, types, file, tuple(names), is_lazy=debug_info == "plain-lazy")
    # So it does with the class of a repeated message extension, whose row then shows an error.
    problems = [
        each for each in seen.problems if is_complete or not re.search("<.*MessageLite>|in current_size_$", each)
    ]
    assert not problems, "\n".join(problems)
    assert not (is_complete and seen.losses), "\n".join(seen.losses)
    assert seen.shown
    pool = pool_of(build.generated / "descriptors.pb")
    expectations = Expectations(has_library_classes=is_complete, finds_real_classes=is_complete)
    failures = expectations.failures(seen.shown, lambda name: held.message(name, pool))
    assert not failures, "\n".join(failures)


@pytest.mark.xdist_group("sink-full")
def test_the_fallback_of_a_map_shows_the_same_entries(release, build):
    file = only_fallbacks(natvis_for(*build.inputs, flags=release.compile_flags))
    seen = walk(build.program, None, file, ("maps",))
    assert not seen.problems, "\n".join(seen.problems)
    held = Reports(output_before_core(build.program).read_text())
    Expectations().assert_message(
        seen.shown["maps"], held.message("maps", pool_of(build.generated / "descriptors.pb")), "maps"
    )
