"""The wire reader and the text and JSON formats, against protoc's own printer and Python's protobuf."""

import json
import random
import struct
import subprocess

import pytest
from google.protobuf import json_format, message_factory, text_format
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError

from dbgviz_runtime.base.damage import Corrupt, CutShort, Damage, Unreadable, or_damage
from dbgviz_runtime.protobuf.json_reader import read_json
from dbgviz_runtime.protobuf.json_writer import to_json
from dbgviz_runtime.protobuf.message_contents import Contents
from dbgviz_runtime.protobuf.text_reader import read_text
from dbgviz_runtime.protobuf.text_writer import to_text
from dbgviz_runtime.protobuf.wire_reader import read_message
from dbgviz_runtime.protobuf.wire_salvage import salvaged
from dbgviz_runtime.tree.parsed_nodes import Literal, unknown_fields_node
from runtime.fakes import expanded, generated_catalog, to_wire
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.reports import schema_pool
from support.subjects.well_known import SOURCES, well_known_visualizers

pytestmark = pytest.mark.xdist_group("formats")

URL = "type.googleapis.com/"
INTEGERS = {
    FieldDescriptor.CPPTYPE_INT32: (-(2**31), 2**31 - 1),
    FieldDescriptor.CPPTYPE_INT64: (-(2**63), 2**63 - 1),
    FieldDescriptor.CPPTYPE_UINT32: (0, 2**32 - 1),
    FieldDescriptor.CPPTYPE_UINT64: (0, 2**64 - 1),
}
FLOATS = (0.0, -0.0, 0.1, 1e6, 1e15, 1e-5, 1e-40, 5e-324, 3.4028234e38, float("inf"), float("-inf"), float("nan"))


@pytest.fixture(scope="module")
def parse():
    catalog = generated_catalog(well_known_visualizers(obtain(SYSTEM), "event", "forms"))
    return lambda name, data: read_message(catalog.message_type(name), data)


def pool(schema):
    return schema_pool(obtain(SYSTEM), SOURCES / f"{schema}.proto")


def new(schema, name):
    return message_factory.GetMessageClass(pool(schema).FindMessageTypeByName(name))()


def event(text):
    return text_format.Parse(text, new("event", "diary.Event"), descriptor_pool=pool("event"))


def protoc_text(schema, name, data):
    command = ["protoc", f"-I{SOURCES}", f"--decode={name}", f"{schema}.proto"]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()


def random_scalar(field, rng):
    if field.cpp_type in INTEGERS:
        return rng.choice([0, 1, *INTEGERS[field.cpp_type], rng.randint(*INTEGERS[field.cpp_type])])
    if field.enum_type:
        return rng.choice(field.enum_type.values).number
    if field.type == field.TYPE_BOOL:
        return rng.random() < 0.5
    if field.type == field.TYPE_STRING:
        return "".join(rng.choices("ab \"'\\\n\t\0\x1b\x7f\x9b<é\u202e😀\U000e0001", k=rng.randrange(5)))
    if field.type == field.TYPE_BYTES:
        return rng.randbytes(rng.randrange(6))
    code = "f" if field.type == field.TYPE_FLOAT else "d"
    return rng.choice([rng.choice(FLOATS), struct.unpack(code, rng.randbytes(struct.calcsize(code)))[0]])


def fill(message, rng, depth=2):
    descriptor = message.DESCRIPTOR
    for field in [*descriptor.fields, *descriptor.file.pool.FindAllExtensions(descriptor)]:
        if rng.random() < 0.5 or (field.message_type and not depth):
            continue
        held = message.Extensions[field] if field.is_extension else getattr(message, field.name)
        for _ in range(rng.randint(1, 3)):
            if field.message_type and field.message_type.GetOptions().map_entry:
                key, value = field.message_type.fields
                if value.message_type:
                    fill(held[random_scalar(key, rng)], rng, depth - 1)
                else:
                    held[random_scalar(key, rng)] = random_scalar(value, rng)
            elif field.message_type:
                fill(held.add() if field.is_repeated else held, rng, depth - 1)
            elif field.is_repeated:
                held.append(random_scalar(field, rng))
            elif field.is_extension:
                message.Extensions[field] = random_scalar(field, rng)
            else:
                setattr(message, field.name, random_scalar(field, rng))
    return message


def random_forms(rng):
    return fill(new("forms", "diary.Forms"), rng)


def assert_same_json(ours, message):
    """Python prints a float's shortest digits and C++ does not, so those are compared as 32-bit numbers."""
    message_pool = message.DESCRIPTOR.file.pool

    def comparable(value, name=""):
        if isinstance(value, dict):
            return {key: comparable(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [comparable(each, name) for each in value]
        if isinstance(value, float):
            return struct.pack("f" if name in ("aFloat", "floats") else "d", value)
        return value

    assert ours.isprintable()
    theirs = json_format.MessageToJson(message, descriptor_pool=message_pool)
    assert comparable(json.loads(ours, parse_int=float)) == comparable(json.loads(theirs, parse_int=float))


@pytest.mark.parametrize("seed", range(20))
def test_random_messages_print_as_protobuf_prints_them(parse, seed):
    message = random_forms(random.Random(seed))
    data = message.SerializeToString()
    assert to_text(parse("diary.Forms", data)) == protoc_text("forms", "diary.Forms", data)
    assert_same_json(to_json(parse("diary.Forms", data)), message)


@pytest.mark.parametrize("seed", range(20))
def test_concatenated_messages_merge(parse, seed):
    rng = random.Random(seed)
    data = b"".join(random_forms(rng).SerializeToString() for _ in range(3))
    merged = new("forms", "diary.Forms").FromString(data).SerializeToString()
    assert to_text(parse("diary.Forms", data)) == protoc_text("forms", "diary.Forms", merged)


@pytest.mark.parametrize("seed", range(5))
def test_unknown_fields_print_as_protobuf_prints_them(parse, seed):
    data = random_forms(random.Random(seed)).SerializeToString()
    for _ in range(seed * 3):  # Past the depth to which protobuf guesses at messages.
        wrapper = new("event", "google.protobuf.BytesValue")
        wrapper.value = data
        data = wrapper.SerializeToString()
    assert to_text(parse("google.protobuf.Empty", data)) == protoc_text("event", "google.protobuf.Empty", data)


@pytest.mark.parametrize(
    ("schema", "name", "data"),
    [
        ("forms", "diary.Forms", "30 03 32 02 04 05 3a 02 01 02"),  # Packed or not, whatever the schema says.
        ("forms", "diary.Forms", "0d 01 02 03 04 22 01 ff"),  # A wrong wire type, and invalid UTF-8.
        ("forms", "diary.Forms", "7a 00 82 01 00"),  # Map entries that leave everything out.
        ("event", "diary.Event", "68 05 68 00 71 00 00 00 00 00 00 00 80"),  # Zero is not set, but -0.0 is.
    ],
)
def test_unusual_encodings(parse, schema, name, data):
    assert to_text(parse(name, bytes.fromhex(data))) == protoc_text(schema, name, bytes.fromhex(data))


def test_bytes_are_refused_when_protobuf_refuses_them(parse):
    rng = random.Random(1)
    refused = 0
    for _ in range(300):
        data = bytearray(fill(new("forms", "diary.Forms"), rng, depth=1).SerializeToString())
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            new("forms", "diary.Forms").ParseFromString(bytes(data))
        except DecodeError:
            refused += 1
            with pytest.raises(Corrupt):
                parse("diary.Forms", bytes(data))
        else:
            to_text(parse("diary.Forms", bytes(data)))
    assert 30 < refused < 270


@pytest.mark.parametrize("form", ["wire", "text", "json"])
def test_a_damaged_payload_or_file_is_refused_or_read(parse, form, damage_factor):
    """Of wire bytes, what comes before the fault can always be shown."""
    rng, outcomes, empty = random.Random(form), set(), parse("diary.Forms", b"")
    encode = {"wire": to_wire, "text": lambda each: to_text(each).encode(), "json": lambda each: to_json(each).encode()}
    samples = [fill(new("forms", "diary.Forms"), rng, depth=1).SerializeToString() for _ in range(30)]
    samples = [encode[form](parse("diary.Forms", each)) for each in samples if each]
    for _ in range(500 * damage_factor):
        data = bytearray(rng.choice(samples))
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(3)] = rng.choice(
            [rng.randbytes(1), b"", rng.choice(samples)[:8], b"\xff" * 10, b"9e999"]
        )
        if form == "wire":
            kept, fault = salvaged(empty.message.type, bytes(data))
            assert fault is None or 0 <= fault.offset <= len(data)
            read = parse("diary.Forms", kept)
        else:
            read = or_damage(read_text if form == "text" else read_json, empty.message, bytes(data))
            fault = read if isinstance(read, Damage) else None
        outcomes.add(fault is None)
        assert isinstance(read, Damage) or to_text(read).replace("\n", "").isprintable()
    assert outcomes == {True, False}


def test_endless_groups_are_cut_short(parse):
    with pytest.raises(CutShort):
        parse("diary.Forms", b"\x0b" * 5000)


@pytest.mark.parametrize(
    "text",
    [
        "at {} took {} count {} note {} digest {} done {} share {} labels {} mask {} nothing {} own {} details {}",
        "at { seconds: -62135596800 nanos: 1 } took { nanos: -1000 } own { seconds: 1 }",
        "at { seconds: 253402300799 nanos: 120000000 } took { seconds: 315576000000 }",
        'count { value: -9 } digest { value: "\\377" } done { value: true } mask { paths: "a_b.c" paths: "d" }',
        'labels { fields { key: "k" value { list_value { values { null_value: NULL_VALUE } values { struct_value {} }'
        ' values { number_value: 0 } values { string_value: "" } values { bool_value: false } } } } }',
        f"details {{ [{URL}diary.Event] {{ plain_number: 1 details {{ [{URL}google.protobuf.Duration] {{}} }} }} }}",
        f"details {{ [{URL}google.protobuf.Any] {{ [{URL}google.protobuf.Empty] {{}} }} }}",
    ],
)
def test_well_known_types(parse, text):
    message = event(text)
    contents = parse("diary.Event", message.SerializeToString())
    assert_same_json(to_json(contents), message)
    expected = text_format.MessageToString(message, descriptor_pool=pool("event"))
    assert to_text(contents) == expected.replace(": 0.0\n", ": 0\n")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("at { seconds: 253402300800 }", "Timestamp .* out of range"),
        ("at { nanos: -1 }", "Timestamp .* out of range"),
        ("took { seconds: 1 nanos: -1 }", "Duration .* out of range"),
        ('mask { paths: "aB" }', "FieldMask"),
        ('labels { fields { key: "k" value {} } }', "no kind"),
        ('labels { fields { key: "k" value { number_value: inf } } }', "Value of inf"),
        (f'details {{ type_url: "{URL}x.\\033" }}', r"x\.\\033 was not generated"),
        ('details { value: "x" }', "names no type"),
        (f'details {{ type_url: "{URL}diary.Event" value: "\\377" }}', "varint"),
    ],
)
def test_what_json_cannot_hold_is_refused_and_still_prints_as_text(parse, text, reason):
    data = event(text).SerializeToString()
    with pytest.raises(Damage, match=reason):
        to_json(parse("diary.Event", data))
    assert to_text(parse("diary.Event", data)) == protoc_text("event", "diary.Event", data)


def test_json_refuses_invalid_utf8(parse):
    with pytest.raises(Damage, match="a_string, whose byte 1 is not UTF-8"):
        to_json(parse("diary.Forms", b"\x22\x02a\xff"))


def test_damage_is_a_comment_in_text_and_an_error_in_json(parse):
    whole = parse("diary.Forms", b"\x08\x01\x10\x02")
    contents = whole._replace(fields=[(whole.fields[0][0], Unreadable(16)), whole.fields[1]])
    assert to_text(contents) == "# an_int32: <unreadable 0x10>\na_uint64: 2\n"
    with pytest.raises(Unreadable):
        to_json(contents)


def test_deep_nesting(parse):
    [(inner, contents)] = parse("diary.Forms", b"\x2a\x00").fields
    for _ in range(3000):
        contents = Contents(contents.message, [(inner, contents)], b"")
    assert to_text(contents).split() == ["inner", "{"] * 3000 + ["}"] * 3000
    assert to_json(contents) == '{"inner":' * 3000 + "{}" + "}" * 3000


def test_unknown_fields_as_nodes():
    data = bytes.fromhex("08 96 01 15 01 00 00 00 1a 02 68 69 23 08 01 24 2a 02 08 02")
    assert expanded(unknown_fields_node(data, Literal(""))) == (
        r'size=5 = {1 = 150, 2 = 0x00000001, 3 = "hi", 4 = size=1 = {1 = 1}, 5 = "\010\002" = {1 = 2}}'
    )
    assert expanded(unknown_fields_node(b"\x08", Literal(""))) == "<corrupt: a varint does not end>"
