"""`viz diff` of seeded pairs, against MessageDifferencer. The files are written by protobuf's own printers."""

import json
import random
import re

import pytest

from dbgviz_runtime.base.formatting import unescaped
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import ON_CORES, observe
from support.harness.tool import universal_files, visualizers
from support.subjects.pairs import PAIRS, pairs, reports_in_core
from support.subjects.sink import sink_code

FORMATS = ("binpb", "txtpb", "json")

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("pairs"),
    pytest.mark.only_releases("system", "4.25.3", "7.35.1"),
    pytest.mark.also_in_ci("7.35.1"),
    pytest.mark.parametrize("source", ["generated", "universal"]),
]


def replies_to(release, source, commands):
    generated = (sink_code(release, False) / "all.h", "--", *release.compile_flags)
    loaded = universal_files() if source == "universal" else visualizers(*generated)
    replies = observe(ON_CORES[source == "generated"], pairs(release), loaded, (), tuple(commands)).replies
    return [replies[each] for each in commands]


@once
def differences(release, source):
    replies = replies_to(release, source, [f"viz diff left[{n}] right[{n}] --json" for n in range(PAIRS)])
    return [json.loads(each) for each in replies]


def paths_in(rows):
    """As the fixture writes them, with string keys in hexadecimal."""
    key = re.compile(r'\["((?:\\.|[^"\\])*)"\]')
    return whole_anys(key.sub(lambda found: f"[x{unescaped(found[1]).hex()}]", row["path"]) for row in rows)


def whole_anys(paths):
    """Of an Any that holds another type, older releases name the Any, and newer ones its two fields."""
    return {re.sub(r"^(anys?(?:\[\d+\])?)\.(?:type_url|value)$", r"\1", path.lstrip(".")) for path in paths}


def test_pairs_differ_where_message_differencer_says(release, source):
    reports, sizes, ambiguous = reports_in_core(release), set(), 0
    for n, rows in enumerate(differences(release, source)):
        expected = whole_anys(reports.content(f"paths {n}").decode().splitlines())
        sizes.add(min(len(expected), 2))
        is_one_insertion = n % 3 == 0 and bool(expected)
        if is_one_insertion:
            assert [None in (row["left"], row["right"]) for row in rows] == [True], n
        if is_one_insertion and paths_in(rows) != expected:
            # Among equal elements, either may be called the new one, and the oracle may match them up badly.
            ours, theirs = ({re.sub(r"\d+\]$", "", path) for path in each} for each in (paths_in(rows), expected))
            assert ours == theirs, n
            ambiguous += 1
        else:
            assert paths_in(rows) == expected, n
    print(f"{PAIRS - ambiguous} of {PAIRS} pairs have the very same paths")
    assert ambiguous < 10
    assert sizes == {0, 1, 2}


@pytest.mark.parametrize("format_", FORMATS)
def test_a_file_differs_as_its_message_does(release, source, format_):
    reports, folder = reports_in_core(release), scratch_directory()
    for n in range(PAIRS):
        (folder / f"{n}.{format_}").write_bytes(reports.content(f"{format_} {n}"))
    # Before release 22, the JSON printer leaves out groups and extensions.
    chosen = [n for n in range(PAIRS) if format_ != "json" or n % 4 != 0]
    replies = replies_to(release, source, [f"viz diff left[{n}] {folder}/{n}.{format_} --json" for n in chosen])
    for n, reply in zip(chosen, replies):
        kept = [row for row in differences(release, source)[n] if format_ != "json" or "[unknown]" not in row["path"]]
        assert reply.startswith("["), reply
        assert paths_in(json.loads(reply)) == paths_in(kept), n


@pytest.mark.parametrize("format_", FORMATS)
def test_a_message_equals_its_own_saved_file_and_no_other(release, source, format_):
    folder, chosen = scratch_directory(), range(0, PAIRS, 3)
    steps = ("save right[{0}] {1}", "diff right[{0}] {1}", "diff left[{0}] {1} --json")
    commands = [f"viz {step}".format(n, folder / f"{n}.{format_}") for n in chosen for step in steps]
    replies = replies_to(release, source, commands)
    assert set(replies[1::3]) == {"No differences.\n"}
    assert [paths_in(json.loads(each)) for each in replies[2::3]] == [
        paths_in(differences(release, source)[n]) for n in chosen
    ]


@pytest.mark.parametrize("format_", FORMATS)
def test_a_damaged_file_is_compared_or_refused_by_name(release, source, format_):
    reports, folder, chance = reports_in_core(release), scratch_directory(), random.Random(format_)
    for n in range(PAIRS):
        data = bytearray(reports.content(f"{format_} {n}"))
        place = chance.randrange(len(data))
        data[place : place + chance.choice((0, 1, 20))] = chance.choice(
            (b"", b"9" * 30, b"\xff", *map(str.encode, '{}[]"\\-.e'))
        )
        (folder / f"{n}.{format_}").write_bytes(data)
    replies = replies_to(release, source, [f"viz diff right[{n}] {folder}/{n}.{format_}" for n in range(PAIRS)])
    refused = [each for each in replies if not re.search(r"differences?\.$", each)]
    assert [each for each in refused if f".{format_} does not hold a " not in each] == []
    assert 0 < len(refused) < PAIRS
