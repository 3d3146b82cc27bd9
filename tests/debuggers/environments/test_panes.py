"""Variable panes, through the protocols that IDEs speak. The numbers here are those of cpp_fixtures/panes/panes.cc."""

import json
import re
from contextlib import closing

import pytest

from support.harness.dap_pane import gdb_dap_pane, lldb_dap_pane
from support.harness.mi_pane import MiPane
from support.harness.panes import pane_program
from support.harness.paths import SCHEMAS
from support.obtain import debugger_releases
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.pages import example
from support.oracles.reports import reports_of, schema_pool

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("panes")]

STOPS = 7
RATINGS = 1_002_500
PAGE = 1000


def newest_gdb():
    return str(debugger_releases.obtain("gdb=18"))


MI = pytest.param(MiPane, id="gdb-mi")
MI_18 = pytest.param(lambda: MiPane(newest_gdb()), id="gdb18-mi", marks=[pytest.mark.full, pytest.mark.also_in_ci])
DAP_18 = pytest.param(
    lambda: gdb_dap_pane(newest_gdb()), id="gdb18-dap", marks=[pytest.mark.full, pytest.mark.also_in_ci]
)
PANES = [MI, MI_18, DAP_18, pytest.param(lldb_dap_pane, id="lldb-dap")]


@pytest.fixture(scope="module", params=PANES)
def open_pane(request):
    return request.param


@pytest.fixture(scope="module")
def pane(open_pane):
    with closing(open_pane()) as opened:
        yield opened


def descend(pane, expression, *names):
    row = pane.watch(expression)
    for name in names:
        [row] = [child for child in pane.children(row) if child.name == name]
    return row


def labels(start, stop, step):
    return [f"[{first}..{first + step - 1}]" for first in range(start, stop, step)]


def test_the_manuals_ranges():
    with closing(lldb_dap_pane()) as pane:
        rows = pane.children(descend(pane, "huge", "items"))[PAGE - 1 :]
    assert [f"{row.name:15}{row.text}" for row in rows] == example("docs/guide/debuggers.md", "[999]").splitlines()


def test_a_million_elements_come_a_thousand_at_a_time(pane):
    pane.children_made()
    ratings = descend(pane, "huge", "ratings")
    assert pane.children_made() < 20

    rows = pane.children(ratings)
    assert [(row.name, row.text) for row in rows[:PAGE]] == [(f"[{i}]", str(3 * i)) for i in range(PAGE)]
    assert [row.name for row in rows[PAGE:]] == [*labels(PAGE, 10**6, PAGE), "[1000000..1999999]"]
    # MI reads the first child of each row, and lldb-dap the first of those that can expand.
    assert PAGE <= pane.children_made() < 2.1 * PAGE

    thousands = pane.children(rows[-1])
    assert [row.name for row in thousands] == labels(10**6, RATINGS, PAGE)
    assert thousands[-1].text in ("[1002000..1002499]", "{...}")  # GDB 13's MI has no summary for a row with children.
    last = pane.children(thousands[-1])
    assert [(row.name, row.text) for row in last] == [(f"[{i}]", str(3 * i)) for i in range(1_002_000, RATINGS)]
    assert pane.children_made() < 0.6 * PAGE


def test_a_page_makes_only_its_own_children(pane):
    items = descend(pane, "huge_pointer", "items")
    pane.children_made()
    assert [row.name for row in pane.page(items, 20, 5)] == [f"[{i}]" for i in range(20, 25)]
    assert 5 <= pane.children_made() < 60


def test_a_large_map_has_ranges(pane):
    pane.children_made()
    rows = pane.page(pane.watch("ledger"), PAGE - 1, 12)
    assert [row.name for row in rows] == [f"[{2 * (PAGE - 1)}]", *labels(PAGE, 12_000, PAGE)]
    [entry] = pane.page(rows[-1], 7, 1)
    assert (entry.name, entry.text) == (f"[{2 * 11_007}]", '"entry 11007"')
    assert pane.children_made() < 1.1 * PAGE


def test_a_tensors_values_have_ranges(pane):
    pane.children_made()
    [last] = pane.page(descend(pane, "samples", "values", "[1]"), PAGE + 498, 1)
    [element] = pane.page(last, 3, 1)
    assert (element.name, float(element.text)) == ("[499003]", 999_003)
    assert pane.children_made() < 1.6 * PAGE


def test_children_may_share_a_name(pane):
    rows = pane.children(pane.watch("repeats"))
    assert [(row.name.split()[0], row.text) for row in rows] == [("[1]", '"a"'), ("[1]", '"b"')]


@pytest.mark.parametrize("index", [1001, 2400])
def test_viz_paths_pass_over_ranges(pane, index):
    assert f'sku: "sku {index}"' in pane.console(f"viz text huge.items[{index}]")


def leaves_shown(pane, row):
    """Expands everything, and leaves out the rows that MI keeps for what has gone."""
    children = pane.children(row) if row.can_expand else []
    leaves = {child.name: leaves_shown(pane, child) for child in children if child.text != "<not set>"}
    assert all(not pane.children(child) for child in children if child.text == "<not set>" and child.can_expand)
    return leaves or row.text


def leaves_of(message):
    def leaf(field, value):
        if field.message_type:
            return leaves_of(value)
        return field.enum_type.values_by_number[value].name if field.enum_type else json.dumps(value)

    return {
        field.name: {f"[{i}]": leaf(field, each) for i, each in enumerate(value)}
        if field.is_repeated
        else leaf(field, value)
        for field, value in message.ListFields()
    }


def test_values_follow_the_program(open_pane):
    reports, pool = reports_of(pane_program()), schema_pool(obtain(SYSTEM), SCHEMAS / "shop.proto")
    with closing(open_pane()) as pane:
        for stop in range(STOPS):
            if stop:
                pane.run_to_next_stop()
            for name, when_empty in (("order", r"shop\.Order|\{\.\.\.\}"), ("moving", r"0x0+ ?")):
                shown = leaves_shown(pane, pane.watch(name))
                expected = leaves_of(reports.message(f"{name} {stop}", pool))
                assert shown == expected if expected else re.fullmatch(when_empty, shown), (name, stop)
            recent = {f"[{-each}]": f'"stop {each}"' for each in range(max(stop - 1, 0), stop + 1)}
            assert leaves_shown(pane, pane.watch("recent")) == recent


@pytest.mark.parametrize("open_gdb", [MI, MI_18, DAP_18])
def test_a_step_refreshes_long_lists_without_draining_them(open_gdb):
    with closing(open_gdb()) as pane:
        pane.children(descend(pane, "huge", "ratings"))
        assert len(pane.children(descend(pane, "huge", "items", "[2000..2999]"))) == 501
        pane.children_made()
        pane.run_to_next_stop()
        rows = pane.children(descend(pane, "huge", "items", "[2000..2999]"))
        assert (len(rows), leaves_shown(pane, rows[-1])) == (502, {"sku": '"late 1"'})
        assert pane.children_made() < 6 * PAGE
