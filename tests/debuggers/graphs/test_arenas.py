"""`viz memory`, and byte totals and replaced operations in `viz graph`, on a class of the user's own."""

import re

import pytest

from support.harness.debuggers import ON_CORES, observe
from support.harness.paths import FIXTURES, ROOT
from support.harness.programs import plain_program
from support.harness.tool import visualizers

COMMANDS = (
    "viz memory engine",
    "viz memory damaged",
    "viz memory block",
    "viz graph engine",
    "viz graph damaged",
    "viz graph engine --around scratch",
)

pytestmark = [pytest.mark.xdist_group("memory_role"), pytest.mark.parametrize("setting", ON_CORES, ids=str)]


def replies(setting):
    generated = visualizers(FIXTURES / "graphs/arenas.cc", "--views", FIXTURES / "graphs/arenas.toml")
    return observe(setting, plain_program("graphs/arenas.cc", "gcc"), generated, (), COMMANDS).replies


def without_addresses(text):
    return re.sub("0x[0-9a-f]+", "0x", text).splitlines()


def test_the_manual_shows_the_real_report(setting):
    shown = (ROOT / "docs/guide/arenas.md").read_text().partition("(gdb) viz memory engine\n")[2].partition("```")[0]
    assert without_addresses(replies(setting)["viz memory engine"]) == without_addresses(shown)


def test_damage_takes_one_row_and_is_left_out_of_the_totals(setting):
    lines = without_addresses(replies(setting)["viz memory damaged"])
    assert "   1  <corrupt: -1 bytes at 0x>" in lines
    assert '   2  "mask"     -     block          32  -      [32, 64)' in lines
    assert lines[-1].startswith("  not counted: <corrupt: -1 bytes")
    assert "bytes: inputs 128, outputs 0 and 1 of unknown size" in replies(setting)["viz graph damaged"]


def test_other_types_are_refused(setting):
    assert "viz memory:" in replies(setting)["viz memory block"]


def test_graph_shows_totals_replacements_and_the_plan(setting):
    assert replies(setting)["viz graph engine"].splitlines()[2:12] == [
        "  [2] Fused (replaces [0,1])",
        '    in  0 = #0 "image"',
        '    out 0 = #2 "mask"',
        '    tmp 0 = #3 "scratch"',
        "    bytes: inputs 128, outputs 32, temporaries 64",
        '  output #2 "mask"',
        "  bytes: inputs 128, outputs 32",
        "  plan: [2]",
        "  not in the order:",
        "    [0] Sobel (replaced by [2])",
    ]


def test_a_temporary_is_used_and_needs_no_producer(setting):
    assert replies(setting)["viz graph engine --around scratch"].splitlines()[1] == "  used by"
