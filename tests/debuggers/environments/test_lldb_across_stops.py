"""What LLDB keeps of a value while the program runs. The numbers here are those of cpp_fixtures/panes/panes.cc."""

from ast import literal_eval
from contextlib import closing

import pytest

from support.harness.dap_pane import LLDB_DAP, lldb_dap_pane
from support.harness.debuggers import DRIVERS, STOP
from support.harness.panes import pane_program, pane_visualizers
from support.harness.transcripts import settings, transcript
from support.obtain import debugger_releases

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("panes")]

LOAD = f"command script import {DRIVERS / 'lldb_rows.py'}"
GONE = "<not shown: this child is no longer there>"
ITEMS = 2500


def answers(setting, opening, question, stops):
    """To one line of Python at each stop, from the second on."""
    commands = [
        LOAD,
        f"breakpoint set --name {STOP}",
        "continue",
        f"script {opening}",
        *[f"script print(repr({question}))", "continue"] * stops,
    ]
    said = transcript(setting, pane_program(), pane_visualizers(), commands[:-1])
    return [literal_eval(each) for each in said[4::2]]


@pytest.mark.parametrize("setting", settings("lldb"))
def test_a_kept_child_shows_what_is_there_now(setting):
    paths = [("items",), ("items", "[0]"), ("ratings",), ("shelf",)]
    opening = f"kept = [lldb_rows.at('order', *path) for path in {paths}]"
    first, second, third, fourth = answers(setting, opening, "list(map(lldb_rows.leaves, kept))", stops=4)

    short, long, three = (
        {"sku": '"A-1"'},
        {"sku": '"a name too long to be stored inside its string"'},
        {"quantity": "3"},
    )
    attic = {"label": '"top"', "roomName": '"attic"'}
    assert first == [{"[0]": short}, short, {"[0]": "5", "[1]": "4"}, {"label": '"top"'}]
    assert second == [
        {"[0]": long, "[1]": three},
        long,
        {"[0]": "-1", "[1]": "4"},
        {**attic, "below": {"capacity": "12"}},
    ]
    assert third == [{"[0]": three}, three, GONE, attic]
    assert fourth == [{"[0]": three}, three, {"[0]": "1"}, attic]


@pytest.mark.parametrize("setting", settings("lldb"))
def test_a_kept_list_and_a_persistent_copy_outlast_their_stop(setting):
    opening = "items = lldb_rows.at('huge', 'items'); note = lldb_rows.at('order', 'note').Persist(); note.GetName()"
    # This frees the old children, and reuses their memory.
    churn = "len(lldb_rows.leaves(lldb_rows.at('huge', 'items')))"
    said = answers(setting, opening, f"({churn}, note.GetSummary(), str(items))", 2)
    for count, note, items in said:
        assert note == '"first"'
        assert f"size={count}" in items
        assert '"sku 1"' in items


@pytest.mark.parametrize("setting", settings("lldb"))
def test_the_children_of_earlier_stops_are_freed(setting):
    question = "(len(lldb_rows.leaves(lldb_rows.at('huge', 'items'))), lldb_rows.providers())"
    (items, first), _, (_, last) = answers(setting, "pass", question, stops=3)
    assert ITEMS < items < first
    assert last < 1.1 * first


@pytest.mark.parametrize("version", [None, pytest.param("lldb=21", marks=pytest.mark.full)])
def test_a_pane_frees_the_children_of_earlier_stops(version):
    counts = []
    with closing(lldb_dap_pane(f"{debugger_releases.obtain(version)}-dap" if version else LLDB_DAP)) as pane:
        pane.console(LOAD)
        for _ in range(3):
            [items] = [row for row in pane.children(pane.watch("huge")) if row.name == "items"]
            assert pane.children(pane.children(items)[999])[0].text == '"sku 999"'
            counts.append(int(pane.console("script print(lldb_rows.providers())").split()[-1]))
            pane.run_to_next_stop()
    assert counts[0] > 1000
    assert counts[-1] < 1.1 * counts[0]
