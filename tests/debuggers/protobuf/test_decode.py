"""`viz decode` of seeded messages, whole and damaged, against protoc."""

import re

import pytest

from support.harness.debuggers import ON_CORES, observe
from support.harness.tool import universal_files, visualizers
from support.subjects.pairs import PAIRS, TYPES, pairs, protoc, reports_in_core
from support.subjects.sink import sink_code

DAMAGE = re.compile(r"# damaged at offset (\d+) of (\d+)\b.*\n\Z")
UNPACKED = re.compile(r"(?m)^ *\[type.googleapis.com/")

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("pairs"),
    pytest.mark.only_releases("system", "4.25.3", "7.35.1"),
    pytest.mark.also_in_ci("7.35.1"),
    pytest.mark.parametrize("source", ["generated", "universal"]),
]


def decoded(release, source, array, is_typed):
    """Each blob, with its type and what dbgviz makes of it. One debugger serves each source."""
    generated = (sink_code(release, False) / "all.h", "--", *release.compile_flags)
    loaded = universal_files() if source == "universal" else visualizers(*generated)
    commands = tuple(f"viz decode {array}[{n}] {TYPES[n] * is_typed}" for n in range(PAIRS))
    replies = observe(ON_CORES[source == "universal"], pairs(release), loaded, (), commands).replies
    reports = reports_in_core(release)
    return [(reports.content(f"{array} {n}"), TYPES[n], replies[each]) for n, each in enumerate(commands)]


def test_whole_messages_read_as_protoc_decodes_them(release, source):
    exact = 0
    for data, type_name, text in decoded(release, source, "encoded", True):
        expected = protoc(release, f"--decode={type_name}", data).stdout.decode()
        if not UNPACKED.search(text):
            exact += 1
            assert text == expected
            continue
        # protoc leaves an Any packed. All around it is the same, and its payload is what protoc makes of those bytes.
        packed = re.compile(r'(?m)^( *)type_url: "(.*)"\n(?: *value: "(.*)"\n)?')

        def unpacked(found):
            payload = (found[3] or "").encode().decode("unicode_escape").encode("latin-1")
            lines = protoc(release, f"--decode={found[2].rpartition('/')[2]}", payload).stdout.decode().splitlines()
            return "".join(
                f"{found[1]}{line}\n" for line in (f"[{found[2]}] {{", *(f"  {each}" for each in lines), "}")
            )

        assert text == packed.sub(unpacked, expected)
    assert PAIRS * 3 // 4 <= exact < PAIRS


@pytest.mark.parametrize("array", ["encoded", "damaged"])
def test_without_a_type_it_reads_as_decode_raw(release, source, array):
    refused = 0
    for data, _, text in decoded(release, source, array, False):
        expected, fault = protoc(release, "--decode_raw", data), DAMAGE.search(text)
        assert (fault is not None) == (expected.returncode != 0), text[-300:]
        refused += fault is not None
        if fault is None:
            assert text == expected.stdout.decode()
        elif ", in " not in fault[0]:
            assert int(fault[2]) == len(data)
            assert text[: fault.start()] == protoc(release, "--decode_raw", data[: int(fault[1])]).stdout.decode()
    assert (refused > PAIRS // 4) if array == "damaged" else (refused == 0)


def test_damaged_bytes_give_what_parsed_and_where_they_fail(release, source):
    whole, kinds = decoded(release, source, "encoded", True), set()
    for (intact, _, intact_text), (data, type_name, text) in zip(whole, decoded(release, source, "damaged", True)):
        expected, fault = protoc(release, f"--decode={type_name}", data), DAMAGE.search(text)
        if b"invalid UTF-8" in expected.stderr or UNPACKED.search(intact_text):
            continue  # dbgviz shows such a string, and protoc refuses the whole.
        assert (fault is not None) == (expected.returncode != 0), text[-300:]
        if fault is None:
            kinds.add("parses")
            assert type_name == "sink.Maps" or text == expected.stdout.decode()
        elif intact.startswith(data):
            kinds.add("cut inside" if ", in " in fault[0] else "cut")
            assert set(text[: fault.start()].splitlines()) <= set(intact_text.splitlines())
            assert 0 <= len(data) - int(fault[1]) < 600, "more than the last field was lost"
        else:
            kinds.add("changed")
    assert kinds == {"parses", "cut", "cut inside", "changed"}
