"""The natvis file, evaluated by GDB, on a user's own views."""

import pytest

from natvis.walking import natvis_for, walk
from support.checks.ring import REPORT_BY_EXPRESSION
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.oracles.reports import reports_of

pytestmark = pytest.mark.xdist_group("ring")


@pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)], ids=["first_layout", "second_layout"])
def test_ring_shows_its_elements_in_order(flags):
    program = plain_program("user_views/ring.cc", "gcc", flags)
    file = natvis_for(
        FIXTURES / "user_views/ring.cc", "--views", FIXTURES / "user_views/ring.toml", flags=("-std=c++17", *flags)
    )
    seen = walk(program, None, file, ("damaged", *REPORT_BY_EXPRESSION))
    assert seen.problems == []
    for expression, report in REPORT_BY_EXPRESSION.items():
        elements = [float(text) for text in reports_of(program).texts(report)]
        assert seen.shown[expression].text == f"size={len(elements)}"
        assert [float(child.text) for child in seen.shown[expression].children] == elements
    assert seen.shown["damaged"].text == "<corrupt: count_ <= capacity_>"
    assert seen.shown["damaged"].children == ()


def test_tree_and_list_show_their_elements_in_order():
    program = plain_program("user_views/linked.cc", "gcc")
    file = natvis_for(
        FIXTURES / "user_views/linked.cc", "--views", FIXTURES / "user_views/linked.toml", flags=("-std=c++17",)
    )
    seen = walk(program, None, file, ("tree", "bare", "spine"))
    assert seen.problems == []
    for expression, shown in seen.shown.items():
        assert [child.text for child in shown.children] == reports_of(program).texts(expression)
