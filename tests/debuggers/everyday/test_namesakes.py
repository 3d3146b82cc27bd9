"""A schema's package may be called `protobuf`, and its messages may be named like protobuf's own classes."""

import json

import pytest

from support.harness.debuggers import ON_CORES, child, observe
from support.harness.tool import universal_files
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.everyday import SOURCES
from support.subjects.manual import program_around

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("namesakes")]

STATEMENTS = """\
peer::protobuf::Message message;
message.set_number(7);
message.mutable_brief()->set_text("hi");
peer::protobuf::DynamicMessage dynamic;
dynamic.set_number(8);
const google::protobuf::MessageLite* base = &message;
"""
TEXT = 'number: 7\nbrief {\n  text: "hi"\n}\n'


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
@pytest.mark.parametrize("source", ["universal", "generated", "lite"])
def test_they_are_read_and_counted(source, setting):
    schemas = {"namesakes": (SOURCES / "namesakes.proto").read_text()}
    program, generated = program_around(STATEMENTS, schemas, obtain(SYSTEM), lite=source == "lite")
    loaded = universal_files() if source == "universal" else generated

    commands = ("viz text message", "viz text base", "viz text dynamic", "viz messages --json")
    seen = observe(setting, program, loaded, ("message",), commands)
    *texts, census = (seen.replies[each] for each in commands)
    assert texts == [TEXT, TEXT, "number: 8\n"]
    assert child(seen.shown["message"], "brief", "text").text == '"hi"'
    counts = {row["type"]: row["count"] for row in json.loads(census)}
    assert counts == {f"peer.protobuf.{name}": 1 for name in ("Message", "MessageLite", "DynamicMessage")}
    assert "mismatched" not in seen.console
