"""The natvis file, evaluated by GDB, on the messages that the Python printers are tested with."""

import re

import pytest

from natvis.walk_expectations import assert_field, assert_message
from natvis.walking import complete_types, mutated, natvis_for, walk
from support.checks.messages import CASES, ON_EVERY_RELEASE, program, reported
from support.harness.debuggers import output_before_core
from support.harness.programs import Variant, generated_code
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.reports import Reports, pool_of
from support.subjects.sink import sink_build

shop_group = pytest.mark.xdist_group("clang-full")

pytestmark = pytest.mark.thorough


def shop_natvis(release):
    return natvis_for(generated_code(release) / "shop.pb.h", flags=release.compile_flags)


def shop_variant(release):
    """The build that test_messages.py makes anyway, except where that one crashes."""
    return Variant() if release.number == 29 else ON_EVERY_RELEASE


def walk_shop(release, file, expressions):
    types = complete_types(generated_code(release) / "shop.pb.h", release.compile_flags)
    return walk(program(release, shop_variant(release)), types, file, expressions)


def assert_case(release, seen, case):
    assert not seen.problems, "\n".join(seen.problems)
    message = reported(release, shop_variant(release), case.report or case.expression)
    if case.field:
        field = message.DESCRIPTOR.fields_by_name[case.field]
        assert_field(seen.shown[case.expression], field, getattr(message, case.field), case.expression)
    else:
        assert_message(seen.shown[case.expression], message, case.expression)


@shop_group
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.expression)
def test_children_are_the_fields_that_are_set(release, case):
    assert_case(release, walk_shop(release, shop_natvis(release), tuple(each.expression for each in CASES)), case)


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


@pytest.mark.xdist_group("sink-full")
def test_every_protobuf_feature(release, pytestconfig):
    if not release.is_system and not pytestconfig.getoption("full"):
        pytest.skip("slow, so other releases than the system's need --full")
    build = sink_build(release, False)
    held = Reports(output_before_core(build.program).read_text())
    types = complete_types(build.generated / "all.h", release.compile_flags)
    seen = walk(build.program, types, natvis_for(*build.inputs, flags=release.compile_flags), tuple(held.names()))
    assert not seen.problems, "\n".join(seen.problems)
    assert seen.shown
    pool, failures = pool_of(build.generated / "descriptors.pb"), []
    for expression, shown in seen.shown.items():
        try:
            assert_message(shown, held.message(expression, pool), expression)
        except AssertionError as failure:
            failures.append(str(failure))
    assert not failures, "\n".join(failures)
