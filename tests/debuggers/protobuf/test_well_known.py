"""Well-known types in `print` and `frame variable`. The values are those written in events.cc."""

import pytest

from support.harness.debuggers import SETTINGS, observe
from support.obtain.protobuf_releases import CI_VERSIONS
from support.oracles.message_expectations import assert_quiet
from support.subjects.well_known import events_program, well_known_visualizers

EVENT = {
    "at": "2023-11-14T22:13:20.250Z",
    "took": "-1.000000500s",
    "count": "-7",
    "note": '"hi"',
    "digest": r'"\303\251"',
    "done": "false",
    "share": "0.25",
    "labels": '{"a": {"x": "y"}, "b": [1.5, null], "c": true, "d": []}',
    "own": "diary.Timestamp",
}

pytestmark = [
    pytest.mark.also_in_ci(*CI_VERSIONS),
    pytest.mark.thorough,
    pytest.mark.xdist_group("well_known"),
    pytest.mark.parametrize("setting", [setting for setting in SETTINGS if setting.on_core], ids=str),
]


@pytest.fixture
def seen(setting, release):
    expressions = ("event", "packed", "twice", "foreign", "torn", "empty", "late")
    observation = observe(setting, events_program(release), well_known_visualizers(release, "event"), expressions)
    assert_quiet(observation)
    return observation


def rows(shown):
    return {child.name: child for child in shown.children}


def outline(shown):
    return [(child.name, child.text, outline(child)) for child in shown.children]


def test_summaries_read_naturally(seen):
    assert {child.name: child.text for child in seen.shown["event"].children} == EVENT
    for name, summary in EVENT.items():
        assert name == "own" or f"{name} = {summary}" in seen.printed["event"]


def test_fields_stay_among_the_children(seen):
    assert outline(rows(seen.shown["event"])["at"]) == [("seconds", "1700000000", []), ("nanos", "250000000", [])]


def test_a_payload_looks_like_the_message_that_was_packed(seen):
    packed, twice = seen.shown["packed"], seen.shown["twice"]
    assert (packed.text, twice.text) == ("Any(diary.Event)", "Any(google.protobuf.Any)")
    assert list(rows(packed)) == ["type_url", "value", "unpacked"]
    assert outline(rows(packed)["unpacked"]) == outline(seen.shown["event"])
    assert outline(rows(twice)["unpacked"]) == outline(packed)
    assert EVENT["at"] in seen.printed["twice"]


def test_what_cannot_be_read_says_why(seen):
    assert rows(seen.shown["foreign"])["unpacked"].text == "<not shown: elsewhere.Thing was not generated>"
    assert rows(seen.shown["torn"])["unpacked"].text == "<corrupt: field 11 runs past the end>"
    assert (seen.shown["empty"].text, seen.shown["empty"].children) == ("google.protobuf.Any", ())
    assert "out of range" in seen.shown["late"].text
    assert rows(seen.shown["late"])["seconds"].text == str(2**40)
