"""Real damage, depth and text under the real GDB and LLDB. The values are those written in cpp_fixtures/garbage."""

import re

import pytest

from garbage.cores import cut_short
from garbage.verdicts import MARK, assert_harmless
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, core_of, observe
from support.harness.paths import FIXTURES
from support.harness.programs import Variant, message_program, plain_program
from support.harness.tool import schema_visualizers, visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet

WRECKS = ("zeros", "uninitialised", "ones", "freed", "dangling", "own_child", "lost_item", "hostile", "deep")
COMMANDS = ("viz text {}", "viz json {}", "viz find {} B-2", "viz stats {}", "viz save {} saved.pb")
UNLIMITED = {"gdb": "set print max-depth unlimited", "lldb": "settings set target.max-children-depth 5000"}
PRINT = {"gdb": "print", "lldb": "frame variable"}

pytestmark = [pytest.mark.xdist_group("commands"), pytest.mark.parametrize("debugger", ["gdb", "lldb"])]


def look(debugger, commands, **options):
    program = message_program("garbage/wrecks.cc", ("shop", "inventory"), obtain(SYSTEM), Variant(complete_types=False))
    if "cut_at" in options:
        options["core"] = cut_short(core_of(program), options.pop("cut_at"), scratch_directory() / "core")
    generated = schema_visualizers("shop", obtain(SYSTEM))
    seen = observe(Setting(debugger, on_core=True), program, generated, (), tuple(commands), **options)
    assert_quiet(seen)
    for reply in seen.replies.values():
        assert_harmless(reply)
    return seen.replies


def everything_about(debugger, names):
    return [command.format(name) for name in names for command in (PRINT[debugger] + " {}", *COMMANDS)]


@once
def wrecks(debugger):
    """Under LC_ALL=C, where GDB refuses any text but ASCII. The limits are raised last."""
    saved = scratch_directory() / "deep.pb"
    raised = [
        f"viz save deep {saved}",
        "viz find deep bottom",
        "viz find deepest top",
        "viz limit depth 2500",
        "viz limit",
    ]
    raised += [f"{PRINT[debugger]}  deep", "viz find deepest bottom", "viz text deepest"]
    raised += ["viz limit message-depth 2500", "viz text  deepest", "viz text dangling.items"]
    commands = [UNLIMITED[debugger], *everything_about(debugger, WRECKS), *raised]
    return look(debugger, commands, locale="C"), saved


@pytest.mark.parametrize("name", ["uninitialised", "ones", "own_child", "lost_item"])
def test_damage_is_marked_and_never_saved(debugger, name):
    replies, _ = wrecks(debugger)
    assert MARK.search(replies[f"{PRINT[debugger]} {name}"])
    assert MARK.search(replies[f"viz text {name}"])
    assert "nothing was saved" in replies[f"viz save {name} saved.pb"]


@pytest.mark.parametrize("name", ["dangling", "lost_item"])
def test_the_neighbours_of_a_lost_element_are_shown(debugger, name):
    replies, _ = wrecks(debugger)
    assert re.search(r'id = 7.*sku = "B-2"', replies[f"{PRINT[debugger]} {name}"], re.S)
    assert re.search(r'id: 7.*sku: "B-2"', replies[f"viz text {name}"], re.S)
    assert f"{name}.items[1].sku\n" in replies[f"viz find {name} B-2"]


def test_a_message_that_contains_itself(debugger):
    printed = wrecks(debugger)[0][f"{PRINT[debugger]} own_child"]
    assert re.search(r'label = "bottom",?\s+below = <cycle: inventory.Shelf at 0x', printed)


def test_hostile_text_is_escaped(debugger):
    replies, _ = wrecks(debugger)
    accent = r"\303\251" if debugger == "gdb" else "\N{LATIN SMALL LETTER E WITH ACUTE}"
    assert rf'label = "\033[2J\000caf{accent}\377\302\233"' in replies[f"{PRINT[debugger]} hostile"]
    assert replies["viz text hostile"] == r'label: "\033[2J\000caf\303\251\377\302\233"' + "\n"


def test_deep_nesting_is_whole_in_text_json_and_files(debugger):
    replies, saved = wrecks(debugger)
    assert replies["viz text deep"].count("below {") == replies["viz json deep"].count('"below"') == 999
    expected = b"\x12\x06bottom"
    for _ in range(999):
        size = len(expected)
        expected = b"\x4a" + bytes([size] if size < 128 else [size % 128 + 128, size // 128]) + expected
    assert saved.read_bytes() == expected


def test_a_limit_says_how_to_raise_it_and_can_be_raised(debugger):
    replies, _ = wrecks(debugger)
    for command in (f"{PRINT[debugger]} deep", "viz find deep bottom"):
        assert re.search(r"nested more than 100 deep, at \w+; raise `viz limit depth`>", replies[command])
    assert re.search(r"^depth +2500  levels of children$", replies["viz limit"], re.M)
    assert 'label = "bottom"' in replies[f"{PRINT[debugger]}  deep"]
    assert replies["viz find deepest bottom"] == "deepest" + ".below" * 2499 + ".label\n"
    assert "raise `viz limit message-depth`" in replies["viz text deepest"]
    assert 'label: "bottom"' in replies["viz text  deepest"]


@pytest.mark.full
def test_a_truncated_core(debugger):
    """The heap is lost from the middle of `deepest` on, which is after `deep` and before `hostile`."""
    address = int(re.search(r"deep, at (\w+);", wrecks(debugger)[0]["viz find deepest top"])[1], 16)
    replies = look(
        debugger, [*everything_about(debugger, ("deep", "deepest", "hostile")), "viz status"], cut_at=address
    )
    assert 'label: "bottom"' in replies["viz text deep"]
    assert "<unreadable 0x" in replies[f"{PRINT[debugger]} hostile"]
    assert replies["viz text deepest"].count("below {") >= 90
    assert "<unreadable 0x" in replies["viz text deepest"]
    assert "nothing was saved" in replies["viz save deepest saved.pb"]


@pytest.mark.full
def test_values_in_registers_or_optimised_out(debugger):
    source = FIXTURES / "garbage" / "optimised.cc"
    names = ("in_registers", "by_register", "gone", "gone_pointer")
    program = plain_program("garbage/optimised.cc", "gcc", ("-O2",))
    generated = visualizers(source, "--views", source.with_suffix(".toml"), "--", "-std=c++17", "-w")
    seen = observe(Setting(debugger, on_core=False), program, generated, names, tuple(map("viz text {}".format, names)))
    assert_quiet(seen)
    assert [child.text for child in seen.shown["by_register"].children] == ["4", "5"]
    assert re.search(r"size=2 \(saved.*\b4\b.*\b5\b", seen.printed["in_registers"], re.DOTALL)
    assert "not in memory" in seen.replies["viz text in_registers"]
    for name in ("gone", "gone_pointer"):
        for output in (seen.printed[name], seen.replies[f"viz text {name}"]):
            assert re.search(r"optimized out|not available|not in memory", output)
