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


def walk_hidden_link(views, *expressions):
    source = FIXTURES / "user_views/hidden_link.cc"
    file = natvis_for(source, "--views", views, flags=("-std=c++17",))
    return file, walk(plain_program("user_views/hidden_link.cc", "gcc"), None, file, expressions)


def test_a_natvis_layout_serves_when_the_debug_info_lacks_a_class():
    _, seen = walk_hidden_link(FIXTURES / "user_views/hidden_link.toml", "chain")
    assert seen.problems == []
    assert ["demo::Link" in loss for loss in seen.losses] == [True]
    held = reports_of(plain_program("user_views/hidden_link.cc", "gcc")).texts("chain")
    assert [child.text for child in seen.shown["chain"].children] == held


def test_an_array_may_list_itself():
    _, seen = walk_hidden_link(FIXTURES / "user_views/hidden_link.toml", "few", "many")
    assert [shown.text for shown in seen.shown.values()] == ["[4,2]", "[1,2,3,4,5,... size=7]"]


def test_a_long_line_is_broken_only_inside_its_expressions(tmp_path):
    words = "a  {{ b }} c " * 20
    total = " + ".join(["count * cells[0] * cells[1]"] * 40)
    (tmp_path / "v.toml").write_text(f'[[view]]\ntype = "demo::Digits"\nsummary = "{words}{{{total}}}{words}."\n')
    file, seen = walk_hidden_link(tmp_path / "v.toml", "few")
    assert max(map(len, file.read_text().splitlines())) <= 1000
    assert seen.shown["few"].text == f"{words.format()}{40 * 2 * 4 * 2}{words.format()}."
