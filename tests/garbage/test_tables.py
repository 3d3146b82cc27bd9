"""Seeded damage to what a program says of its own messages. With nothing generated, that is all there is to go by."""

import pickle
import random
import re
import tracemalloc
from collections import Counter

import pytest

from garbage.actions import FAILED, counting_calls
from garbage.cores import cut_short
from garbage.corruptions import Case, cases, damaged
from garbage.subjects import run_in
from garbage.survey import Specimen, Trace
from garbage.tables import CENSUSES, Console
from garbage.verdicts import MARK, assert_harmless
from support.harness.caching import once
from support.harness.debuggers import ON_CORES, core_of, observe
from support.harness.tool import universal_files
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.sink import dynamic_build, sink_build
from support.subjects.stripped_sink import addresses_in, static_sink

MOST_BYTES = 64 * 2**20
WEIGHED_EVERY = 16
UNTYPED = re.compile(r'\d+: -?\d+|(type_url|value): ".*"')  # An enum in an extension, or an Any.
SUBJECTS = {
    "static": (lambda: static_sink(obtain(SYSTEM)), "proto2 maps proto3 well_known"),
    "shared-7.35.1": (lambda: sink_build(obtain("7.35.1"), False), "proto2 maps cords editions well_known"),
    "dynamic": (lambda: dynamic_build(obtain(SYSTEM)), "messages[0] messages[5] messages[12]"),
}


@once
def snapshot_of(subject):
    build, names = SUBJECTS[subject]
    return pickle.loads(run_in("gdb", build().program, universal_files(), "take_tables", names).read_bytes())


def garbage(chance):
    """None stands for memory that is lost."""
    size = chance.choice((4, 8, 8, 64))
    return chance.choice((bytes(size), b"\xff" * size, b"\xcc" * size, chance.randbytes(size), None))


def assert_nothing_is_wrong(shown, healthy):
    """Each line is the right one, or says why it is not there. What has lost its type shows its number or its bytes."""

    def nameless(line):
        return re.sub(r"^(\[.*?\]|\d+)", "[]", line.strip())

    if shown == healthy or shown.startswith(FAILED):
        return
    right = set(map(nameless, healthy.splitlines()))
    others = [line.strip() for line in shown.splitlines() if nameless(line) not in right and not MARK.search(line)]
    assert [line for line in others if not UNTYPED.fullmatch(line)] == []
    is_explained = MARK.search(shown) or others or len(shown.splitlines()) == len(healthy.splitlines())
    assert is_explained, "something is missing, and nothing says so"


def run_cases(subject, count):
    (snapshot, messages), chance, tally, failures = snapshot_of(subject), random.Random(subject), Counter(), []
    for number in range(count):
        address, (healthy, of_tables, of_objects) = chance.choice(list(messages.items()))
        # A DynamicMessage's descriptors are read anew each time, so nothing tells them from its own words.
        case = Case(None, "", "", chance.choice(of_objects if subject == "dynamic" else of_tables), garbage(chance))
        with damaged(snapshot, case), counting_calls():
            if number % WEIGHED_EVERY == 0:
                tracemalloc.start()
            shown = Console(snapshot.texts, snapshot).text_at(address)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        tally["same" if shown == healthy else "refused" if shown.startswith(FAILED) else "in part"] += 1
        try:
            assert_harmless(shown)
            assert peak < MOST_BYTES
            if not case.touches(set(of_objects)):
                assert_nothing_is_wrong(shown, healthy)
        except AssertionError as failure:
            failures.append(f"case {number}, {(case.data or b'').hex()[:16]} at {case.address:#x}: {failure}"[:600])
    print(f"{count} cases: {dict(tally)}")
    assert not failures, f"{len(failures)} failed:\n" + "\n".join(failures[:8])
    return set(tally)


@pytest.mark.thorough
@pytest.mark.xdist_group("generated code")
def test_a_sample_of_damaged_tables_shows_nothing_wrong():
    # Only one case in fifty is shown in part, so a sample this small may have none.
    assert run_cases("static", 60) >= {"same", "refused"}


@pytest.mark.full
@pytest.mark.parametrize("subject", SUBJECTS)
def test_damaged_tables_show_nothing_wrong(subject, damage_factor):
    assert run_cases(subject, 1000 * damage_factor) == {"same", "refused", "in part"}


def live_messages(summary):
    return sum(int(count.replace(",", "")) for count in re.findall(r"(?m)^ *([\d,]+) +[\d,.]+ ", summary))


@pytest.mark.full
@pytest.mark.parametrize("subject", SUBJECTS)
def test_damaged_messages_leave_a_census(subject, damage_factor):
    (snapshot, messages), count, changed = snapshot_of(subject), 100 * damage_factor, 0
    specimens = [
        Specimen("a message", address, 16, dict.fromkeys(CENSUSES, Trace(words, 0)))
        for address, (_, _, words) in messages.items()
    ]
    console = Console(snapshot.texts, snapshot)
    healthy = {line: console.viz(line) for line in CENSUSES}
    most = live_messages(healthy["messages"])
    assert most > len(messages)
    for case in cases(specimens, snapshot, count, seed=subject):
        with damaged(snapshot, case), counting_calls():
            shown = console.viz(case.action)
        assert_harmless(shown)
        # One word can make one message at most, by taking the address of a vtable.
        assert case.action != "messages" or live_messages(shown) <= most + 1, f"{case}: {shown}"
        changed += shown != healthy[case.action]
    print(f"{count} cases: {changed} changed the census")
    assert 0 < changed < count
    assert console.viz("messages") == healthy["messages"]


@pytest.mark.full
@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_a_core_that_ends_among_the_tables(setting, tmp_path):
    program = sink_build(obtain(SYSTEM), False).program
    commands = (f"viz text {addresses_in(program)['assorted']}", "viz text assorted", "viz status")
    where = ("print &descriptor_table_proto2_2eproto", "print &sink::_Sink_default_instance_")
    whole = observe(ON_CORES[0], program, universal_files(), (), (*commands, *where)).replies
    for index, place in enumerate(where):
        core = cut_short(core_of(program), int(re.search(r"0x\w+", whole[place])[0], 16), tmp_path / f"core{index}")
        seen = observe(setting, program, universal_files(), ("assorted",), commands, core)
        assert not re.search("Traceback|internal error", seen.console + "".join(seen.replies.values()))
        for command in commands[:2]:
            assert seen.replies[command] == whole[command] or "cannot be read" in seen.replies[command]
