"""The natvis file is valid by Microsoft's schema, and has an entry for every message."""

import re

import pytest

from natvis.reading import entries
from natvis.subjects import RING, schemas
from support.harness.paths import ONNX_HEADER
from support.harness.programs import generated_code
from support.harness.tool import onnx_visualizers, schema_visualizers
from support.oracles.natvis_schema import assert_valid

pytestmark = pytest.mark.xdist_group("natvis-text")


def message_classes(header, namespace):
    names = re.findall(
        r"^class .*?(\w+)\s+(?:final\s+|PROTOBUF_FINAL\s+)?:\s*public ", header.read_text(), re.MULTILINE
    )
    assert names
    return {f"{namespace}::{name}" for name in names}


def test_every_onnx_message_has_an_entry():
    assert message_classes(ONNX_HEADER, "onnx") <= entries(onnx_visualizers()).keys()


def test_nested_and_imported_messages_have_entries(release):
    covered = entries(schema_visualizers("shop", release)).keys()
    for package in ("shop", "inventory"):
        assert message_classes(generated_code(release) / f"{package}.pb.h", package) <= covered


def test_fields_are_listed_by_schema_name_in_number_order(release):
    expansion = entries(schema_visualizers("shop", release))["inventory::Shelf"].find("Expand")
    names = list(dict.fromkeys(item.get("Name") for item in expansion))
    assert names[:4] == ["roomName", "label", "capacity", "below"]


def test_onnx_natvis_is_valid():
    assert_valid(onnx_visualizers())


@pytest.mark.parametrize("library", ["msvc", "libstdc++"])
def test_onnx_and_the_sink_are_valid(release, library):
    assert_valid(schemas(release).generated(library))


@pytest.mark.parametrize("library", ["msvc", "libstdc++", "libc++"])
def test_user_view_natvis_is_valid(library):
    out = RING.generated(library)
    assert any(name.startswith("demo::Ring<") for name in entries(out))
    assert_valid(out)
