"""One table of messages, under every debugger, compiler and runtime, live and on a core."""

import itertools

import pytest

from support.checks.messages import (
    CASES,
    ON_EVERY_RELEASE,
    assert_children_are_the_fields_that_are_set,
    assert_nothing_warns,
    assert_null_pointer_has_no_fields,
    assert_printing_shows_the_fields_and_no_internals,
)
from support.harness.debuggers import SETTINGS
from support.harness.programs import COMPILERS, Variant
from support.obtain.protobuf_releases import CI_VERSIONS, SYSTEM

VARIANTS = [Variant(*choice) for choice in itertools.product(COMPILERS, (False, True), (True, False))]
RUNS = list(itertools.product(VARIANTS, SETTINGS))


def parameters(variant, setting, *case):
    """Variants that share object files go to one worker."""
    name = "-".join([str(variant), str(setting), *(each.expression for each in case)])
    marks = [pytest.mark.xdist_group(f"{variant.compiler}-{'lite' if variant.lite else 'full'}")]
    if variant != ON_EVERY_RELEASE or not setting.on_core:
        marks.append(pytest.mark.only_releases(SYSTEM))
    return pytest.param(variant, setting, *case, id=name, marks=marks)


pytestmark = pytest.mark.also_in_ci(*CI_VERSIONS)
every_run = pytest.mark.parametrize(("variant", "setting"), [parameters(*run) for run in RUNS])
every_case = pytest.mark.parametrize(
    ("variant", "setting", "case"),
    [parameters(variant, setting, case) for variant, setting in RUNS for case in CASES if case.applies_to(variant)],
)


@every_case
def test_children_are_the_fields_that_are_set(release, variant, setting, case):
    assert_children_are_the_fields_that_are_set(release, variant, setting, case)


@every_run
def test_printing_shows_the_fields_and_no_internals(release, variant, setting):
    assert_printing_shows_the_fields_and_no_internals(release, variant, setting)


@every_run
def test_null_pointer_has_no_fields(release, variant, setting):
    assert_null_pointer_has_no_fields(release, variant, setting)


@every_run
def test_nothing_warns(release, variant, setting):
    assert_nothing_warns(release, variant, setting)
