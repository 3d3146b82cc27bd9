"""A schema's package may be called `protobuf`, and its messages may be named like protobuf's own classes."""

import json

import pytest

from support.harness.debuggers import ON_CORES, child, observe
from support.harness.programs import Program, compile_object, link
from support.harness.tool import universal_files, visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.everyday import SOURCES
from support.subjects.sink import generate_as_one

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("namesakes")]

TEXT = 'number: 7\nbrief {\n  text: "hi"\n}\n'


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
@pytest.mark.parametrize("source", ["universal", "generated", "lite"])
def test_they_are_read_and_counted(source, setting):
    release, lite = obtain(SYSTEM), source == "lite"
    code = generate_as_one(release, {"namesakes": (SOURCES / "namesakes.proto").read_text()}, lite=lite)
    flags = [*release.compile_flags, f"-I{code}"]
    objects = [compile_object("gcc", each, flags) for each in (SOURCES / "namesakes.cc", code / "namesakes.pb.cc")]
    program = Program(link("gcc", "namesakes", objects, release.link_flags(lite)))
    loaded = universal_files() if source == "universal" else visualizers(code / "namesakes.pb.h", "--", *flags)

    commands = ("viz text message", "viz text base", "viz text dynamic", "viz messages --json")
    seen = observe(setting, program, loaded, ("message",), commands)
    *texts, census = (seen.replies[each] for each in commands)
    assert texts == [TEXT, TEXT, "number: 8\n"]
    assert child(seen.shown["message"], "brief", "text").text == '"hi"'
    counts = {row["type"]: row["count"] for row in json.loads(census)}
    assert counts == {f"peer.protobuf.{name}": 1 for name in ("Message", "MessageLite", "DynamicMessage")}
    assert "mismatched" not in seen.console
