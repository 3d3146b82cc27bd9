"""`viz messages`, against a program that counts its own messages."""

import json
import re

import pytest

from support.checks import census
from support.harness.debuggers import ON_CORES, SETTINGS, STOP, Setting, each, loading, observe
from support.harness.interrupting import after_ctrl_c
from support.harness.programs import Program, plain_program
from support.harness.tool import universal_files
from support.harness.transcripts import transcript
from support.obtain.protobuf_releases import CI_VERSIONS, SYSTEM, obtain
from support.subjects.depot import depot, depot_visualizers

GDB_CORE = ON_CORES[0]
on_cores = pytest.mark.parametrize("setting", ON_CORES, ids=str)
pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("census")]


def loaded_for(release, source):
    if source == "universal" and release.number < 8:
        pytest.skip("before protobuf 3.8 a program has no tables")
    return universal_files() if source == "universal" else depot_visualizers(release, source == "lite")


@pytest.mark.also_in_ci(*CI_VERSIONS)
@on_cores
@pytest.mark.parametrize("source", ["universal", "generated", "lite"])
def test_the_census_is_exact(release, source, setting):
    program = depot(release, source == "lite")
    seen = census.census_of(setting, program, loaded_for(release, source))
    census.assert_counts_are_exact(seen, program)
    census.assert_addresses_are_exact(seen, program)
    census.assert_threads_hold_their_own(seen, program)
    if source != "lite":  # A lite message keeps its unknown fields as bytes, and cannot tell its own size.
        # Up to 3.12, SpaceUsedLong() leaves out a map's nodes and the characters of its strings.
        census.assert_bytes_are_near(seen, program, has_maps=release.number > 12)


@pytest.mark.parametrize("setting", [one for one in SETTINGS if not one.on_core], ids=str)
def test_a_live_process_is_counted_too(setting):
    program = depot(obtain(SYSTEM))
    census.assert_counts_are_exact(census.census_of(setting, program, universal_files()), program)


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        ("universal", ("-O2",)),
        ("generated", ("-fno-rtti", "-DGOOGLE_PROTOBUF_NO_RTTI")),
        ("universal", ("-fno-rtti", "-DGOOGLE_PROTOBUF_NO_RTTI")),
        ("lite", ("-fno-pie", "-no-pie")),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_a_stripped_program_is_counted_exactly(source, flags):
    release = obtain(SYSTEM)
    program = depot(release, source == "lite", flags, is_stripped=True)
    seen = census.census_of(GDB_CORE, program, loaded_for(release, source))
    census.assert_counts_are_exact(seen, program)
    census.assert_threads_hold_their_own(seen, program)


def test_lite_messages_without_a_file_are_counted_by_their_classes():
    program = depot(obtain(SYSTEM), lite=True)
    replies = observe(GDB_CORE, program, universal_files(), (), census.COMMANDS[:2]).replies
    counts = {row["type"]: (row["count"], row["bytes"]) for row in json.loads(replies["viz messages --json"])}
    expected = {kind.replace(".", "::"): (len(at), None) for kind, at in census.live_addresses(program).items()}
    assert counts == {**expected, "depot::Texts": (3, None)}, "without a layout, nothing tells the lookalike"
    assert re.search("neither checked nor measured: depot::.* lite message.*dbgviz generate", replies["viz messages"])


@pytest.mark.also_in_ci("7.35.1")
def test_dynamic_messages_count_and_their_prototypes_do_not(release):
    program, command = Program(depot(release).executable, ("dynamic",)), "viz messages depot.Chain --json"
    rows = json.loads(observe(GDB_CORE, program, loaded_for(release, "universal"), (), (command,)).replies[command])
    assert sorted(row["address"] for row in rows) == census.live_addresses(program)["depot.Chain"]


@on_cores
def test_each_listed_message_is_an_expression(setting):
    program = Program(depot(obtain(SYSTEM)).executable, ("dynamic",))
    listings = [f"viz messages depot.{kind}" for kind in ("Chain", "Texts")]
    chains, texts = observe(setting, program, universal_files(), (), tuple(listings)).replies.values()
    *lines, total = chains.splitlines()
    assert total.startswith(f"{len(lines)} live depot.Chain")
    assert re.search(r"(?m)^depot.Texts at 0x\w+ fails its checks: <", texts)
    asks = tuple(f"viz json {line.split()[0]}" for line in (*lines[:2], *lines[-12:]))
    assert any(line.startswith("0x") for line in lines[-12:]), "no DynamicMessage is among them"
    replies = observe(setting, program, universal_files(), (), asks).replies
    assert [set(json.loads(reply)) <= {"next"} for reply in replies.values()] == [True] * 14


@on_cores
def test_mistakes_are_named(setting):
    commands = ("viz messages Crate", "viz messages depot.Unused", "viz messages no.Such", "viz messages a b")
    replies = observe(setting, depot(obtain(SYSTEM)), universal_files(), (), commands).replies
    said = ("did you mean depot.Crate?", "No live depot.Unused.", "no loaded file has the type no.Such", "too many")
    assert [part in reply for part, reply in zip(said, replies.values())] == [True] * 4, replies


@on_cores
def test_a_program_without_protobuf_has_none(setting):
    program = plain_program("user_views/ring.cc", "gcc")
    [reply] = observe(setting, program, universal_files(), (), ("viz messages",)).replies.values()
    assert reply.startswith("No live message was found.\nNo class of a message was seen.")


@on_cores
def test_the_users_thread_and_frame_stay_selected(setting):
    where = ("thread", "frame") if setting.debugger == "gdb" else ("thread info", "frame info")
    said = transcript(setting, depot(obtain(SYSTEM)), universal_files(), [*where, "viz messages --threads", *where])
    assert "main" in said[1]
    assert said[:2] == said[3:]


@pytest.mark.full
@pytest.mark.parametrize("on_core", [False, True], ids=["live", "core"])
@pytest.mark.parametrize(
    ("debugger", "version"),
    [pytest.param("gdb", 10, marks=pytest.mark.also_in_ci), ("gdb", 18), ("lldb", 18), ("lldb", 21)],
)
def test_other_debuggers_count_alike(debugger, version, on_core):
    program = depot(obtain(SYSTEM))
    seen = census.census_of(Setting(debugger, on_core, version), program, universal_files())
    census.assert_counts_are_exact(seen, program)
    if on_core:  # GDB 10 cannot load Debian 12's C library, and so cannot unwind through it.
        census.assert_threads_hold_their_own(seen, program, can_unwind=version != 10)


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
def test_a_long_search_shows_its_progress_and_stops_on_ctrl_c(debugger):
    program, setting = plain_program("census/vast.cc", "gcc"), Setting(debugger, on_core=False)
    steps = [loading(debugger, universal_files()), f"b {STOP}", "run", "viz messages"]
    command = [*setting.launcher, *each("-ex" if debugger == "gdb" else "-o", steps), program.executable]
    screen = after_ctrl_c(command, b"% (Ctrl-C stops)")
    assert re.search(r"Searching memory: \d+% \(Ctrl-C stops\)", screen)
    assert "viz: interrupted" in screen
    assert "live message" not in screen
