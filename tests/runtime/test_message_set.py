"""A MessageSet's items survive reading and writing, by Python protobuf's account."""

import pytest
from google.protobuf import message_factory

from dbgviz_runtime.protobuf.wire_reader import read_message
from runtime.fakes import generated_catalog, to_wire
from support.harness.tool import generate
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.reports import schema_pool

SCHEMA = """
syntax = "proto2";
message Set {{ option message_set_wire_format = true; extensions 4 to max; }}
message Item {{ optional int32 id = 1; extend Set {{ optional Item item = {number}; }} }}
"""


@pytest.mark.parametrize("number", [7, 1_000_000_000])
def test_item_is_an_extension_and_is_saved_as_one(number, tmp_path):
    schema = tmp_path / "set.proto"
    schema.write_text(SCHEMA.format(number=number))
    pool = schema_pool(obtain(SYSTEM), schema)
    extension = pool.FindExtensionByName("Item.item")
    original = message_factory.GetMessageClass(pool.FindMessageTypeByName("Set"))()
    message_factory.GetMessageClass(extension.message_type)
    original.Extensions[extension].id = 42

    contents = read_message(generated_catalog(generate(tmp_path, schema)).type("Set"), original.SerializeToString())
    assert ([field.name for field, _ in contents.fields], contents.unknown) == (["Item.item"], b"")
    assert original.FromString(to_wire(contents)) == original
