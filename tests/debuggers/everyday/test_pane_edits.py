"""A pane's edits, types, paths and data breakpoints, over the protocols that IDEs speak."""

from contextlib import closing

import pytest

from support.checks.function_calls import skip_if_calls_fail
from support.harness.dap_pane import LLDB_DAP, gdb_dap_pane, lldb_dap_pane
from support.harness.debuggers import Setting
from support.harness.mi_pane import MiPane
from support.harness.panes import Scene
from support.obtain import debugger_releases
from support.subjects.everyday import service, service_visualizers

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("everyday")]

IN_CI = [pytest.mark.full, pytest.mark.also_in_ci]


def scene(is_loaded=True):
    return Scene(service(), service_visualizers() if is_loaded else None)


def newest(name):
    return str(debugger_releases.obtain(name))


MI = [
    pytest.param(lambda *loaded: MiPane(scene=scene(*loaded)), id="gdb-mi"),
    pytest.param(lambda *loaded: MiPane(newest("gdb=18"), scene(*loaded)), id="gdb18-mi", marks=IN_CI),
]
LLDB = [
    pytest.param(lambda *loaded: lldb_dap_pane(LLDB_DAP, scene(*loaded)), id="lldb-dap"),
    pytest.param(
        lambda *loaded: lldb_dap_pane(newest("lldb=21") + "-dap", scene(*loaded)),
        id="lldb21-dap",
        marks=pytest.mark.full,
    ),
]
ALL = [
    *MI,
    *LLDB,
    pytest.param(lambda *loaded: gdb_dap_pane(newest("gdb=18"), scene(*loaded)), id="gdb18-dap", marks=IN_CI),
]


def last_two(pane, *names):
    parent, row = None, pane.watch("request")
    for name in names:
        parent, [row] = row, [child for child in pane.children(row) if child.name == name]
    return parent, row


@pytest.mark.parametrize("open_pane", ALL)
def test_an_edit_is_written_or_refused(open_pane):
    with closing(open_pane()) as pane:
        assert pane.edit(*last_two(pane, "customer", "flags"), "9")
        assert pane.edit(*last_two(pane, "scores", "[1]"), "8")
        assert not pane.edit(*last_two(pane, "customer", "tier"), "0")
        assert not pane.edit(*last_two(pane, "customer", "name"), "1")
        assert not pane.edit(*last_two(pane, "detail", "unpacked", "price", "units"), "1")
        assert 'name: "Ada"\nflags: 9\ntier: GOLD' in pane.console("viz text request.customer")
        assert "[4,8]" in pane.console("viz json request.scores")


@pytest.mark.parametrize("open_pane", ALL)
def test_a_pane_evaluates_what_it_did_without_dbgviz(open_pane):
    """The calls come last, since a call into the program makes GDB's adapter forget its frames."""
    answers = []
    for is_loaded in (False, True):
        with closing(open_pane(is_loaded)) as pane:
            answers.append([pane.watch(each).text for each in ("depth", "request->id()+customer.name().size()")])
    bare, loaded = answers
    assert loaded == ["0", "10"]
    if bare != loaded and isinstance(pane, MiPane):
        skip_if_calls_fail(Setting("gdb", on_core=False))
    assert bare == loaded


@pytest.mark.parametrize("open_pane", LLDB)
def test_add_to_watch_and_data_breakpoints(open_pane):
    with closing(open_pane()) as pane:
        for names in (("id",), ("customer", "name"), ("items", "[1]", "price", "units"), ("limits", "[5]", "units")):
            _, row = last_two(pane, *names)
            assert pane.watch(row.path).text == row.text, row
        for names in (("limits", "[5]"), ("labels", '["eu"]')):  # LLDB would take the key for a position.
            assert not pane.can_evaluate(last_two(pane, *names)[1].path)
        address, size = pane.place_to_watch(*last_two(pane, "customer", "flags")).split("/")
        assert (size, pane.watch(f"*(unsigned *)0x{address}").text) == ("4", "255")


@pytest.mark.parametrize("open_pane", MI)
def test_a_corrupt_list_says_so_in_its_own_row(open_pane):
    with closing(open_pane()) as pane:
        pane.console("set var request->_impl_.scores_.current_size_ = -5")
        assert pane.watch("request->_impl_.scores_").text == "<corrupt: the size is negative or exceeds the capacity>"
        assert last_two(pane, "password")[1].type == "void [0]"


@pytest.mark.parametrize("open_pane", MI)
def test_the_program_is_verified_under_mi_too(open_pane):
    with closing(open_pane()) as pane:
        assert "the tables have the same offsets and has-bits" in pane.console("viz status")
        assert "mismatched" not in pane.console("viz status")
