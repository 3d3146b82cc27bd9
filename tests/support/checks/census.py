"""Compares `viz messages` with what cpp_fixtures/census has counted for itself."""

from __future__ import annotations

import json
import re
from pathlib import Path

from support.harness.debuggers import Observation, Setting, observe, output_before_core
from support.harness.programs import Program
from support.oracles.reports import Reports, reports_of

COMMANDS = tuple(
    f"viz messages {arguments}".strip()
    for arguments in ("", "--json", "--threads", "--threads --json", "depot.Crate --json", "depot.Part --json")
)


def census_of(setting: Setting, program: Program, loaded: Path, *more: str) -> Observation:
    return observe(setting, program, loaded, (), (*COMMANDS, *more))


def _untagged(pointer: bytes) -> int:
    return int(pointer) % 2**56


def live_addresses(program: Program) -> dict[str, list[int]]:
    """By type, in the process that made the core."""
    reports = Reports(output_before_core(program).read_text())
    kinds = [name for name in reports.names() if name.startswith("live ")]
    return {name.split()[1]: sorted(map(_untagged, reports.content(name).split())) for name in kinds}


def own_rows(seen: Observation) -> list[dict]:
    """Protobuf makes messages too, for its descriptors, and some of those linger once they are freed."""
    rows = json.loads(seen.replies["viz messages --json"])
    others = [row["type"] for row in rows if not row["type"].startswith("depot")]
    assert [each for each in others if not re.match(r"(google\W+protobuf|pb)\W", each)] == []
    return [row for row in rows if row["type"] not in others]


def assert_counts_are_exact(seen: Observation, program: Program) -> None:
    rows = own_rows(seen)
    assert {row["type"]: row["count"] for row in rows} == {
        kind: len(at) for kind, at in live_addresses(program).items()
    }
    assert [row["bytes"] for row in rows] == sorted((row["bytes"] for row in rows), reverse=True)
    assert [row["failed"] for row in rows if row["type"] == "depot.Texts"] == [1], "the lookalike is not apart"
    assert "failed the checks" in seen.replies["viz messages"]


def assert_addresses_are_exact(seen: Observation, program: Program) -> None:
    for kind in ("depot.Crate", "depot.Part"):
        rows = json.loads(seen.replies[f"viz messages {kind} --json"])
        assert sorted(row["address"] for row in rows) == live_addresses(program)[kind]


def assert_bytes_are_near(seen: Observation, full_program: Program, has_maps: bool = True) -> None:
    """Within a quarter of SpaceUsedLong(), for each type."""
    reports = reports_of(Program(full_program.executable, ("bytes",)))
    ratios = {row["type"]: row["bytes"] / int(reports.content(f"bytes {row['type']}")) for row in own_rows(seen)}
    print(ratios)
    if not has_maps:
        assert ratios.pop("depot.Tables") > 1
    assert {kind: ratio for kind, ratio in ratios.items() if not 0.75 <= ratio <= 1.25} == {}


def assert_threads_hold_their_own(seen: Observation, program: Program, can_unwind: bool = True) -> None:
    """Only unwinding leads from a signal's own stack to the thread's."""
    reports, text = Reports(output_before_core(program).read_text()), seen.replies["viz messages --threads"]
    by_id = {
        int(own): (int(number), lines)
        for number, own, lines in re.findall(r"Thread (\d+) \(id (\d+)\)\n((?:  .*\n)*)", text)
    }
    rows = json.loads(seen.replies["viz messages --threads --json"])
    for role in ("stack", "inside", "signal")[: 2 + can_unwind]:
        system_id, address = map(_untagged, reports.content(f"thread {role}").split())
        number, lines = by_id[system_id]
        assert [row["address"] for row in rows if number in row["threads"]] == [address], role
        assert f"depot.Crate@{address:#x} " in lines
        assert ("on the stack" in lines) == (role != "inside")
