"""Living with the debugger's own settings and with other visualizers. The values are cpp_fixtures/panes/panes.cc's."""

import re

import pytest

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, observe
from support.harness.panes import pane_program, pane_visualizers
from support.harness.tool import schema_visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("panes")]

ORDER, LEDGER = 'note = "first"', '[0] = "stop 0"'


def copy_of(file, name, runtime=""):
    """In a folder as users name them. With a `runtime`, it passes for the output of another release."""
    copy = scratch_directory() / "my visualizérs" / name
    copy.parent.mkdir()
    copy.write_text(file.read_text().replace("load_runtime('", f"load_runtime('{runtime}"))
    return copy


def replies(setting, steps):
    """What the last command of each step prints. A different number of trailing spaces keeps repeats apart."""
    commands = [(name, command) for name, step in steps.items() for command in step]
    unique = [command + " " * index for index, (_, command) in enumerate(commands)]
    seen = observe(setting, pane_program(), pane_visualizers(), (), tuple(unique))
    assert_quiet(seen)
    assert not [reply for reply in seen.replies.values() if re.search("^error:|Traceback|Python Exception", reply)]
    return {name: seen.replies[command] for (name, _), command in zip(commands, unique)}


@once
def in_gdb(version):
    shop = schema_visualizers("shop", obtain(SYSTEM)) / "printers.py"
    listing = "info pretty-printer global dbgviz"
    steps = {
        "listed once": [listing],
        "listed twice": [f"source {copy_of(pane_visualizers() / 'printers.py', 'printers.py')}", listing],
        "loaded twice": ["print order"],
        "by default": ["print huge"],
        "few elements": ["with print elements 3 -- print huge.ratings()"],
        "flag": ["print -elements 3 -- huge.ratings()"],
        "many elements": ["with print elements 1500 -- print huge.ratings()"],
        "all elements": ["with print elements unlimited -- print huge.items()"],
        "characters": [f"with print {'characters' if version else 'elements'} 10 -- print huge"],
        "characters flag": ["print -elements 10 -- huge"],
        "depth": ["with print max-depth 2 -- print huge"],
        "help": ["help viz"],
        "two sets": [f"source {shop}", listing],
        "order of two": ["print order"],
        "ledger of two": ["print recent"],
        "order without one": ["disable pretty-printer global dbgviz;panes", "print order"],
        "ledger without one": ["print recent"],
        "ledger again": ["enable pretty-printer global dbgviz;panes", "print recent"],
        "two runtimes": [f"source {copy_of(shop, 'printers.py', 'other')}", listing],
        "order of two runtimes": ["print order"],
        "ledger of two runtimes": ["print recent"],
        "disabled": ["disable pretty-printer global dbgviz", "print order"],
        "enabled": ["enable pretty-printer global dbgviz", "print order"],
    }
    return replies(Setting("gdb", False, version), steps)


@once
def in_lldb(version):
    shop = schema_visualizers("shop", obtain(SYSTEM)) / "formatters.py"
    listing = "type summary list --category-regex dbgviz"

    def load(*copy):
        return f'command script import "{copy_of(*copy)}"'

    steps = {
        "listed once": [listing],
        "listed twice": [load(pane_visualizers() / "formatters.py", "formatters.py"), listing],
        "loaded twice": ["v order"],
        "far element": ["v huge.ratings[1002499] huge.items[1500].sku"],
        "few elements": ["settings set target.max-children-count 3", "v huge.ratings"],
        "characters": ["settings set target.max-string-summary-length 10", "v huge.note"],
        "characters behind a pointer": ["v -P1 huge_pointer"],
        "depth": ["v --depth 1 huge.shelf"],
        "help": ["help viz"],
        "disabled": ["type category disable dbgviz", "v --depth 1 order"],
        "enabled": ["type category enable dbgviz", "v order"],
        "two sets": [load(shop, "formatters.py"), "viz status"],
        "order of two": ["v order"],
        "ledger of two": ["v recent"],
        "two runtimes": [load(shop, "formatters.py", "other"), "type category list dbgviz.*"],
        "order of two runtimes": ["v order"],
        "ledger of two runtimes": ["v recent"],
    }
    return replies(Setting("lldb", False, version), steps)


def sessions(run, newest):
    name = run.__name__[len("in_") :]
    return [
        pytest.param((run, None), id=name),
        pytest.param((run, newest), id=f"{name}{newest}", marks=pytest.mark.full),
    ]


GDBS, LLDBS = sessions(in_gdb, 18), sessions(in_lldb, 21)
gdb_only = pytest.mark.parametrize("said", GDBS, indirect=True)
lldb_only = pytest.mark.parametrize("said", LLDBS, indirect=True)
both = pytest.mark.parametrize("said", GDBS + LLDBS, indirect=True)


@pytest.fixture
def said(request):
    run, version = request.param
    return run(version)


def numbers(text):
    return [int(number) for number in re.findall(r"(?:\{\s*|, |\] = )(\d+)", text)]


@both
def test_loading_twice_changes_nothing(said):
    assert "dbgviz" in said["listed once"]
    assert said["listed twice"] == said["listed once"]
    assert ORDER in said["loaded twice"]


@both
@pytest.mark.parametrize("company", ["two", "two runtimes"])
def test_sets_work_side_by_side(said, company):
    assert ORDER in said[f"order of {company}"]
    assert LEDGER in said[f"ledger of {company}"]


@both
def test_each_set_and_runtime_is_listed(said):
    assert "panes.h" in said["two sets"]
    assert "shop.pb.h" in said["two sets"]
    assert len(re.findall(r"^(?:Category:)? +dbgviz", said["two runtimes"], re.MULTILINE)) == 2


@both
def test_disabling_gives_the_raw_view(said):
    assert "Message" in said["disabled"]
    assert ORDER not in said["disabled"]
    assert ORDER in said["enabled"]


@gdb_only
def test_one_set_can_be_disabled(said):
    assert ORDER in said["order without one"]
    assert "entries = " in said["ledger without one"]
    assert "entries = " not in said["ledger again"]


@both
def test_limits_on_elements_characters_and_depth_hold(said):
    assert numbers(said["few elements"]) == [0, 3, 6]
    assert "..." in said["few elements"]
    assert '"nnnnnnnnnn"... (300 bytes)' in said["characters"]
    assert "below = " in said["depth"]
    assert "deep" not in said["depth"]


@gdb_only
def test_print_stops_at_its_limit_and_ranges_hide_nothing(said):
    assert numbers(said["by default"]) == list(range(0, 3 * 200, 3))
    assert numbers(said["flag"]) == [0, 3, 6]
    assert '"nnnnnnnnnn"... (300 bytes)' in said["characters flag"]
    assert numbers(said["many elements"]) == list(range(0, 3 * 1500, 3))
    assert re.findall(r'"sku (\d+)"', said["all elements"]) == list(map(str, range(2500)))


@lldb_only
def test_the_lldb_console_keeps_lists_flat_and_strings_short(said):
    assert re.search(rf' = {3 * 1002499}\n.* = "sku 1500"', said["far element"])
    assert '"nnnnnnnnnn"... (300 bytes)' in said["characters behind a pointer"]


@both
def test_the_debuggers_own_help_knows_viz(said):
    assert "Print, search and save" in said["help"]
