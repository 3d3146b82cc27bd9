"""The text of an Any under each kind of prefix, against the parser of the same protobuf release."""

import json
import subprocess

import pytest
from google.protobuf import any_pb2, duration_pb2

from dbgviz_runtime.protobuf.json_writer import to_json
from dbgviz_runtime.protobuf.text_writer import to_text
from dbgviz_runtime.protobuf.wire_reader import read_message
from dbgviz_runtime.tree.parsed_nodes import Literal, ParsedMessage
from runtime.fakes import expanded, generated_catalog
from support.obtain.protobuf_releases import CI_VERSIONS
from support.subjects.well_known import SOURCES, well_known_visualizers

ANY = "google.protobuf.Any"
PREFIXES = (
    *("type.googleapis.com", "type.googleprod.com", "type.googleapis.com/v1", "typeXgoogleapis.com", "example.com"),
    *("", "/", "/a", "a/", "a//b", "https://example.com", "%", "%4", "%4a", "%4g", "é", "a\x1b[2J", "a] {} #"),
    *(f"a{chr(code)}z" for code in range(9, 128) if not chr(code).isalnum()),
)

pytestmark = [pytest.mark.also_in_ci(*CI_VERSIONS), pytest.mark.thorough, pytest.mark.xdist_group("well_known")]


@pytest.fixture
def any_type(release):
    return generated_catalog(well_known_visualizers(release, "event")).message_type(ANY)


def packed(url):
    return any_pb2.Any(type_url=url, value=duration_pb2.Duration(seconds=7).SerializeToString()).SerializeToString()


def parsed_by_protoc(release, text):
    command = [release.protoc, f"-I{SOURCES}", f"--encode={ANY}", "event.proto"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=False).stdout


def test_text_is_expanded_exactly_when_that_parses_back(release, any_type):
    for prefix in PREFIXES:
        url = f"{prefix}/google.protobuf.Duration"
        text, expansion = to_text(read_message(any_type, packed(url))), f"[{url}] {{\n  seconds: 7\n}}\n"
        if parsed_by_protoc(release, expansion) == packed(url):
            assert text == expansion
        else:
            assert text.replace("\n", "").isprintable()
            assert parsed_by_protoc(release, text) == packed(url), text


def test_json_and_print_unpack_under_every_prefix(any_type):
    for prefix in PREFIXES:
        url = f"{prefix}/google.protobuf.Duration"
        contents = read_message(any_type, packed(url))
        assert json.loads(to_json(contents)) == {"@type": url, "value": "7s"}
        shown = expanded(ParsedMessage(Literal(""), contents))
        assert shown.startswith("Any(google.protobuf.Duration) = ")
        assert shown.endswith("unpacked = 7s = {seconds = 7}}")
        assert shown.isprintable()
