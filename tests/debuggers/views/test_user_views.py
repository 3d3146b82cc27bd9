"""A user's own view, with one layout for each of two versions of a class."""

import pytest

from support.checks.ring import (
    assert_damaged_ring_names_the_failed_check,
    assert_ring_shows_its_elements_in_order,
)
from support.harness.debuggers import SETTINGS
from support.harness.programs import COMPILERS

pytestmark = [
    pytest.mark.xdist_group("ring"),
    pytest.mark.parametrize("setting", SETTINGS, ids=str),
    pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)], ids=["first_layout", "second_layout"]),
    pytest.mark.parametrize("compiler", COMPILERS),
]


def test_ring_shows_its_elements_in_order(compiler, flags, setting):
    assert_ring_shows_its_elements_in_order(compiler, flags, setting)


def test_damaged_ring_names_the_failed_check(compiler, flags, setting):
    assert_damaged_ring_names_the_failed_check(compiler, flags, setting)
