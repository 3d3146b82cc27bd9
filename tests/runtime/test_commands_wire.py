"""The wire writer against protobuf's own serializer. Fields are stand-ins made from descriptors."""

from types import SimpleNamespace

import pytest
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format

from dbgviz_runtime.base.damage import Damage
from dbgviz_runtime.catalog.messages import Field
from dbgviz_runtime.protobuf.message_contents import Contents
from dbgviz_runtime.protobuf.wire_writer import wire_pieces
from runtime.fakes import to_wire

MESSAGE = SimpleNamespace(name="M")
EDGES = {
    **{name: [-(2**31), -1, 0, 64, 2**31 - 1] for name in ("int32", "sint32", "sfixed32")},
    **{name: [-(2**63), -1, 0, 128, 2**63 - 1] for name in ("int64", "sint64", "sfixed64")},
    **{name: [0, 127, 2**32 - 1] for name in ("uint32", "fixed32")},
    **{name: [0, 16384, 2**64 - 1] for name in ("uint64", "fixed64")},
    **{name: [-0.0, 1.5, float("inf")] for name in ("float", "double")},
    "bool": [False, True],
}
LAST_NUMBER = 2**29 - 1


def field(number, type_, label="single", **spec):
    return Field(None, {"name": "f", "number": number, "type": type_, "label": label, **spec})


def contents(*fields, unknown=b""):
    return Contents(MESSAGE, list(fields), unknown)


def message_class(type_):
    kind = f"TYPE_{type_.upper()}"
    schema = f"""name: "m.proto" message_type {{ name: "M"
      field {{ name: "one" number: 1 type: {kind} }}
      field {{ name: "many" number: 16 type: {kind} label: LABEL_REPEATED }}
      field {{ name: "packed" number: 17 type: {kind} label: LABEL_REPEATED options {{ packed: true }} }}
      field {{ name: "map" number: 18 type: TYPE_MESSAGE type_name: "MapEntry" label: LABEL_REPEATED }}
      field {{ name: "g" number: {LAST_NUMBER} type: TYPE_GROUP type_name: "G" }}
      nested_type {{ name: "G" field {{ name: "data" number: 1 type: TYPE_BYTES }} }}
      nested_type {{ name: "MapEntry" options {{ map_entry: true }}
        field {{ name: "key" number: 1 type: TYPE_SINT32 }}
        field {{ name: "value" number: 2 type: TYPE_MESSAGE type_name: ".M" }} }} }}"""
    pool = descriptor_pool.DescriptorPool()
    pool.Add(text_format.Parse(schema, descriptor_pb2.FileDescriptorProto()))
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("M"))


@pytest.mark.parametrize("type_", EDGES)
def test_every_shape_of_field_matches_protobuf(type_):
    values, data, unknown = EDGES[type_], b"\xff" * 30_000, b"\x10\x01"
    theirs = message_class(type_)(one=values[0], many=values, packed=values * 40_000)
    theirs.map[-3].g.data = data
    theirs.map[-3].MergeFromString(unknown)
    inner = contents((field(LAST_NUMBER, "group"), contents((field(1, "bytes"), data))), unknown=unknown)
    ours = contents(
        (field(1, type_), values[0]),
        (field(16, type_, "repeated"), values),
        (field(17, type_, "repeated", packed=True), values * 40_000),
        (field(18, "message", "map", key="sint32"), [(-3, inner)]),
    )
    assert to_wire(ours) == theirs.SerializeToString()
    assert any(piece is data for piece in wire_pieces(ours))


def test_nesting_is_not_limited_by_pythons_stack():
    nested = contents()
    for _ in range(2000):
        nested = contents((field(1, "group"), nested))
    assert to_wire(nested) == b"\x0b" * 2000 + b"\x0c" * 2000


def test_what_could_not_be_parsed_back_is_refused():
    with pytest.raises(Damage, match="--descriptor-set"):
        to_wire(contents((field(1, "message", encoding_in_doubt=True), contents())))
    with pytest.raises(Damage, match="protobuf parses at most"):
        next(wire_pieces(contents((field(1, "bytes", "repeated"), [bytes(2**20)] * 2048))))
