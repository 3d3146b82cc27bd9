"""Compiled readers against the general ones that they stand in for, and long values that are written unread."""

import random
import struct

import pytest

from dbgviz_runtime.base.damage import Damage
from dbgviz_runtime.base.wire import varint
from dbgviz_runtime.catalog import quick_readers, types
from dbgviz_runtime.protobuf.memory_reader import read_contents, stream_contents
from dbgviz_runtime.protobuf.text_writer import to_text
from dbgviz_runtime.protobuf.wire_writer import wire_pieces
from dbgviz_runtime.target.memory import PAGE_SIZE
from runtime.fakes import HEAP, INTS, Program, array_of, at, field, message, record

SHORT = "{u8[7]} == 0x80"
TYPES = {
    # Reads overlap, and the characters may be inside the object.
    "String": record(
        valid=[{"test": f"{SHORT} or {{u64[0]}} < 1000000", "text": "a sane size"}],
        text=[{"when": SHORT, "size": "{u8[0]}", "data": "this + 8"}, {"size": "{u64[0]}", "data": "{u64[8]}"}],
    ),
    "Ints": record(valid=[{"test": "{i64[0]} != 3", "text": "not three"}], children=[INTS]),
    "Floats": record(children=[array_of("float", "u64(this + 8) + i * 4")]),
    "Metadata": record(
        roles={"metadata": {"lite": [{"when": "{u64[0]} & 1", "value": at("String", "u64(this) - 1")}]}}
    ),
    "Lot": message(
        "Lot",
        80,
        field("id", 1, "int32", 16, "int", has_bit=[8, 2]),
        field("weight", 2, "float", 20, "float"),
        field("items", 3, "message", 24, "Items", label="repeated", of="shop::Item"),
        field("sizes", 4, "int32", 40, "Ints", label="repeated"),
        field("blob", 5, "bytes", 56, "StringPtr", oneof=[12, "extra"]),
        field("samples", 6, "float", 64, "Floats", label="repeated", packed=True),
    ),
}
TYPES["Lot"]["message"]["metadata"] = [0, "Metadata"]


def lot(blob=b"\xff", samples=bytes(4), padding=0):
    program = Program(**TYPES)
    program.put(f"{padding}x")
    skus = [program.string(b"A-1"), program.put("B6xB8s", 2, 0x80, b"B2")]
    items = program.put("QQ", *(program.put("QQ", 0, sku) for sku in skus))
    parts = (2, items, 2, program.put("ii", 4, 5), program.string(blob), len(samples) // 4, program.text(samples)[1])
    address = program.put("QIIif7Q", program.string(b"\x38\x01") + 1, 2, 5, 7, -0.0, *parts)
    program.put(f"{-len(program.heap) % PAGE_SIZE}x")
    return program, address


def texts_of_corruptions(padding):
    program, address = lot(padding=padding)
    healthy, generator = bytes(program.heap), random.Random(padding)
    for _ in range(150):
        program.heap[:] = healthy
        word = generator.choice(
            [0, 1, 3, 2**64 - 1, 2**63, address, generator.getrandbits(64), HEAP + len(healthy) - 4]
        )
        program.patch(generator.randrange(HEAP + padding, address + 80, 8), "Q", word)
        program.registry.forget_memory()
        try:
            yield to_text(read_contents(program.type("Lot"), address, exact=False))
        except Damage as damage:
            yield str(damage)


def test_a_healthy_message_needs_no_general_reader(monkeypatch):
    for general in ("whole_text", "whole_array"):
        monkeypatch.setattr(types, general, lambda *_, **__: pytest.fail("the quick reader gave up"))
    program, address = lot()
    assert " ".join(to_text(read_contents(program.type("Lot"), address)).split()) == (
        r'id: 7 weight: -0 items { sku: "A-1" } items { sku: "B2" } sizes: 4 sizes: 5 blob: "\377" samples: 0 7: 1'
    )


@pytest.mark.parametrize("padding", [0, PAGE_SIZE - 176, PAGE_SIZE - 16], ids=["one page", "message cut", "string cut"])
def test_quick_readers_change_no_value_and_no_report_of_damage(monkeypatch, padding):
    quick = list(texts_of_corruptions(padding))
    monkeypatch.setattr(quick_readers, "_compile", lambda _catalog, _result, general, *_, **__: general)
    assert quick == list(texts_of_corruptions(padding))
    assert sum("<" in text for text in quick) > 30


def test_long_values_are_read_only_as_they_are_written():
    blob, signalling_nans = bytes(range(256)) * 1000, struct.pack("<I", 0x7F800001) * 50_000
    program, address = lot(blob, signalling_nans)
    pieces = wire_pieces(stream_contents(program.type("Lot"), address))
    first = next(pieces)
    assert sum(program.reads) < 10 * PAGE_SIZE
    expected = b"\x2a" + varint(len(blob)) + blob + b"\x32" + varint(len(signalling_nans)) + signalling_nans
    assert b"".join([first, *pieces]).endswith(expected + b"\x38\x01")

    pieces = wire_pieces(stream_contents(program.type("Lot"), address))
    next(pieces)
    program.heap.clear()
    with pytest.raises(Damage, match="unreadable"):
        list(pieces)
