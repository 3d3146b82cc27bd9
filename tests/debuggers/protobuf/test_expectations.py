"""The comparison that the debugger tests rest on rejects each way of being wrong."""

import pytest
from google.protobuf import descriptor_pb2, struct_pb2

from support.harness.debuggers import Shown
from support.oracles.message_expectations import assert_shows_message

MESSAGE = descriptor_pb2.FieldDescriptorProto(name="a\n", number=7, label="LABEL_REPEATED")
RIGHT = [("name", r'"a\n"'), ("number", "7"), ("label", "LABEL_REPEATED")]


def row(fields, summary="google.protobuf.FieldDescriptorProto"):
    return Shown("field", summary, tuple(Shown(name, text, ()) for name, text in fields))


def test_right_rows_are_accepted():
    assert_shows_message(row(RIGHT), MESSAGE)


@pytest.mark.parametrize(
    "wrong",
    [
        pytest.param(row(RIGHT, "google.protobuf.DescriptorProto"), id="summary"),
        pytest.param(row(RIGHT[:2]), id="missing_field"),
        pytest.param(row([*RIGHT, ("json_name", '""')]), id="unset_field"),
        pytest.param(row(RIGHT[::-1]), id="order"),
        pytest.param(row([("name", '"a"'), *RIGHT[1:]]), id="string"),
        pytest.param(row([RIGHT[0], ("number", "8"), RIGHT[2]]), id="number"),
        pytest.param(row([*RIGHT[:2], ("label", "3")]), id="enum_as_number"),
    ],
)
def test_wrong_rows_are_rejected(wrong):
    with pytest.raises(AssertionError):
        assert_shows_message(wrong, MESSAGE)


def branch(name, text, *children):
    return Shown(name, text, children)


def struct_row(*entries):
    rows = [branch(key, "", branch("bool_value", value)) for key, value in entries]
    return branch("object", "", branch("fields", "size=2", *rows))


def test_map_entries_must_have_their_keys_and_be_in_key_order():
    message = struct_pb2.Struct()
    message.update({"b": True, "a": False})
    first, second = ('["a"]', "false"), ('["b"]', "true")
    assert_shows_message(struct_row(first, second), message)
    for wrong in [(second, first), (first,), (first, ('["c"]', "true")), (first, ('["b"]', "false"))]:
        with pytest.raises(AssertionError):
            assert_shows_message(struct_row(*wrong), message)


def test_unknown_fields_must_be_shown_with_their_values():
    message = descriptor_pb2.FileDescriptorSet.FromString(b"\x13\x18\x01\x14")

    def shown(*children):
        return branch("files", "google.protobuf.FileDescriptorSet", *children)

    def unknown(value):
        return branch("[unknown]", "size=1", branch("2", "size=1", branch("3", value)))

    assert_shows_message(shown(unknown("1")), message)
    for wrong in (shown(), shown(unknown("2"))):
        with pytest.raises(AssertionError):
            assert_shows_message(wrong, message)
