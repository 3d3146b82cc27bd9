"""Edition 2026's JSON names and C++ namespaces, on a stand-in for protoc 36, against Python's protobuf.

The stand-in is the system's lite code with release 36's banner. Macros move its namespaces, and the JSON names are
added to its descriptors. The kitchen sink covers the real thing, when it is run on release 36 or later.
"""

import json

import pytest
from google.protobuf import descriptor_pb2, json_enumvalue_options_pb2, json_format, message_factory, text_format

from dbgviz_runtime.base.damage import Unavailable
from dbgviz_runtime.protobuf.json_writer import to_json
from dbgviz_runtime.protobuf.text_writer import to_text
from dbgviz_runtime.protobuf.wire_reader import read_message
from runtime.fakes import generated_catalog
from support.harness.caching import once, scratch_directory
from support.harness.processes import output_of
from support.harness.tool import visualizers
from support.oracles.reports import pool_of

SCHEMAS = {
    "palette": 'syntax = "proto3"; package palette; enum Hue { GREY = 0; TEAL = 1; }',
    "paint": """syntax = "proto3"; package paint;
        enum Finish { PLAIN = 0; MATT = 1; AWKWARD = 2; NAMELESS = -3; }
        message Paint { repeated Finish finishes = 1; map<string, Finish> by_room = 2; int32 litres = 3; }""",
    "wall": """syntax = "proto2"; package wall; import "paint.proto";
        enum Side { NORTH = 1; }
        message Wall { optional paint.Paint paint = 1; optional Side side = 2; extensions 100 to 199; }
        extend Wall { optional int32 beside = 100; }""",
    "remarks": """syntax = "proto2"; package remarks; import "palette.proto"; import "wall.proto";
        extend wall.Wall { optional int32 apart = 101; optional palette.Hue hue = 102; }""",
}
JSON_NAMES = {"TEAL": "teal", "MATT": "matt", "AWKWARD": "\"é\\\n\x1b'''", "NAMELESS": ""}
MOVED = ("-Dpalette=hues", "-Dwall=moved", "-Dremarks=aside")

FINISHES = 'paint { finishes: [PLAIN, MATT, AWKWARD, NAMELESS, 9] by_room { key: "hall" value: MATT } }'
REMARKS = "[remarks.apart]: 4 [remarks.hue]: TEAL"
SURE = "paint { litres: 2 } side: NORTH [wall.beside]: 3"  # Proto2 has no such option, and a message tells its package.

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("edition-2026")]


@once
def stand_in(version="7.36.0", schemas_beside=False):
    folder = scratch_directory()
    for name, text in SCHEMAS.items():
        (folder / f"{name}.proto").write_text(text)
    output_of(["protoc", "--cpp_out=lite:.", "-oset.pb", *(f"{name}.proto" for name in SCHEMAS)], cwd=folder)
    for name in SCHEMAS:
        header, source = folder / f"{name}.pb.h", f"// source: {name}.proto\n"
        header.write_text(header.read_text().replace(source, f"{source}// Protobuf C++ Version: {version}\n"))
        if not schemas_beside:
            (folder / f"{name}.proto").unlink()
    return folder


@once
def descriptors_with_json_names():
    files = descriptor_pb2.FileDescriptorSet.FromString((stand_in() / "set.pb").read_bytes())
    for value in (value for file in files.file for enum in file.enum_type for value in enum.value):
        if value.name in JSON_NAMES:
            value.options.Extensions[json_enumvalue_options_pb2.json].string = JSON_NAMES[value.name]
    path = scratch_directory() / "named.pb"
    path.write_bytes(files.SerializeToString())
    return path


def read(text, descriptors, folder, *arguments):
    """The message as Python's protobuf has it, and as dbgviz does."""
    pool = pool_of(descriptors)
    message = text_format.Parse(text, message_factory.GetMessageClass(pool.FindMessageTypeByName("wall.Wall"))())
    catalog = generated_catalog(visualizers(folder / "remarks.pb.h", *arguments))
    return message, read_message(catalog.message_type("wall.Wall"), message.SerializeToString())


def assert_prints_alike(message, contents):
    assert to_text(contents) == text_format.MessageToString(message)
    assert to_json(contents).isprintable()
    assert json.loads(to_json(contents)) == json_format.MessageToDict(message)


def test_descriptors_give_the_json_names_and_the_packages():
    named = descriptors_with_json_names()
    message, contents = read(f"{FINISHES} {REMARKS}", named, stand_in(), "--descriptor-set", named, "--", *MOVED)
    assert_prints_alike(message, contents)
    assert '"[remarks.hue]":"teal"' in to_json(contents)
    assert contents.fields[-1][0].of.schema_name == "palette.Hue"


def without_descriptors(text):
    return read(text, descriptors_with_json_names(), stand_in(), "--", *MOVED)


def test_json_is_refused_for_an_enum_that_may_have_other_names():
    message, contents = without_descriptors(FINISHES)
    assert to_text(contents) == text_format.MessageToString(message)
    with pytest.raises(Unavailable, match=r"values of finishes.*--descriptor-set"):
        to_json(contents)


def test_an_extension_goes_by_number_when_nothing_tells_its_package():
    _, contents = without_descriptors(REMARKS)
    assert to_text(contents) == "101: 4\n102: TEAL\n"
    assert contents.fields[-1][0].of.schema_name is None
    with pytest.raises(Unavailable, match=r"extension 101.*--descriptor-set"):
        to_json(contents)


def test_what_the_header_does_tell_needs_no_descriptors():
    assert_prints_alike(*without_descriptors(SURE))


@pytest.mark.parametrize(("version", "schemas_beside"), [("7.35.1", False), ("7.36.0", True)])
def test_an_older_release_or_the_schema_itself_rules_the_options_out(version, schemas_beside):
    folder = stand_in(version, schemas_beside)
    assert_prints_alike(*read(f"{FINISHES} {REMARKS}", folder / "set.pb", folder))
