"""`viz memory`, and byte totals and replaced operations in `viz graph`, on a class of the user's own."""

import re

import pytest

from support.checks.arenas import (
    assert_graph_shows_totals_replacements_and_the_plan,
    assert_the_manual_shows_the_real_report,
    replies,
)
from support.harness.debuggers import ON_CORES
from support.oracles.pages import ADDRESSES

pytestmark = [pytest.mark.xdist_group("arenas"), pytest.mark.parametrize("setting", ON_CORES, ids=str)]


def test_the_manual_shows_the_real_report(setting):
    assert_the_manual_shows_the_real_report(setting)


def test_damage_takes_one_row_and_is_left_out_of_the_totals(setting):
    lines = re.sub(ADDRESSES, "", replies(setting)["viz memory damaged"]).splitlines()
    assert "   1  <corrupt: -1 bytes at 0x>" in lines
    assert '   2  "mask"     -     block          32  -      [32, 64)' in lines
    assert lines[-1].startswith("  not counted: <corrupt: -1 bytes")
    assert "bytes: inputs 128, outputs 0 and 1 of unknown size" in replies(setting)["viz graph damaged"]


def test_other_types_are_refused(setting):
    assert "viz memory:" in replies(setting)["viz memory block"]


def test_graph_shows_totals_replacements_and_the_plan(setting):
    assert_graph_shows_totals_replacements_and_the_plan(setting)


def test_a_temporary_is_used_and_needs_no_producer(setting):
    assert replies(setting)["viz graph engine --around scratch"].splitlines()[1] == "  used by"
