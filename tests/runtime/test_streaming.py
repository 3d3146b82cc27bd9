"""Messages that are written as they are read: the same result as when they are read whole, in little memory."""

import base64
import json
import random
import struct
import tracemalloc

import pytest

from dbgviz_runtime.base import limits
from dbgviz_runtime.base.damage import Damage
from dbgviz_runtime.base.wire import varint
from dbgviz_runtime.protobuf import wire_writer
from dbgviz_runtime.protobuf.json_writer import json_pieces, to_json
from dbgviz_runtime.protobuf.memory_reader import read_contents, stream_contents
from dbgviz_runtime.protobuf.text_writer import text_pieces, to_text
from dbgviz_runtime.protobuf.wire_writer import wire_pieces
from dbgviz_runtime.target.memory import PAGE_SIZE
from runtime import fakes
from runtime.fake_debugger import Debugger
from runtime.fakes import Program, array_of, catalog_texts, field, message, record, to_wire

MEGABYTE = limits.READ_PIECE_BYTES
TYPES = {
    "Trees": record(children=[array_of("Tree", "u64(u64(this + 8) + i * 8)", indirect=True)]),
    "Tree": message(
        "Tree",
        56,
        field("name", 1, "string", 8, "StringPtr"),
        field("branches", 2, "message", 16, "Trees", label="repeated", of="Tree"),
        field("data", 3, "bytes", 32, "StringPtr"),
        field("sizes", 4, "int32", 40, "Ints", label="repeated", packed=True),
    ),
}


def delimited(number, data):
    return varint(number << 3 | 2) + varint(len(data)) + data if data else b""


class Forest(Program):
    def __init__(self):
        super().__init__(**TYPES)
        self.empty = self.string(b"")

    def tree(self, name=b"", branches=(), data=b"", sizes=()):
        """Its address, and its encoding as the format's definition has it."""
        pointers = self.put(f"{len(branches)}Q", *(address for address, _ in branches))
        name_at, data_at = (self.string(each) if each else self.empty for each in (name, data))
        address = self.put(
            "7Q", 0, name_at, len(branches), pointers, data_at, len(sizes), self.put(f"{len(sizes)}i", *sizes)
        )
        inner = b"".join(b"\x12" + varint(len(each)) + each for _, each in branches)
        return address, delimited(1, name) + inner + delimited(3, data) + delimited(4, b"".join(map(varint, sizes)))

    def streamed(self, address, **options):
        self.put(f"{PAGE_SIZE}x")
        self.registry.forget_memory()
        return stream_contents(self.type("Tree"), address, **options)


def random_tree(forest, generator, depth=0):
    def size():
        return generator.choice([0, 0, 3, 127, 128, 300, limits.CACHED_READ_BYTES + generator.randrange(2)])

    branches = [random_tree(forest, generator, depth + 1) for _ in range(generator.randrange(4 - depth))]
    sizes = [generator.randrange(-5, 300) for _ in range(size() // 3)]
    return forest.tree("é<".encode() * (size() // 3), branches, generator.randbytes(size()), sizes)


@pytest.mark.parametrize("seed", range(12))
def test_every_format_is_the_same_however_little_may_be_held(monkeypatch, seed):
    monkeypatch.setattr(wire_writer, "_LONGEST_TAIL", (0, 100, 50_000)[seed % 3])
    monkeypatch.setattr(limits, "HELD_ENCODING_BYTES", (0, 500)[seed % 2])
    forest, generator = Forest(), random.Random(seed)
    address, encoding = forest.tree(branches=[random_tree(forest, generator) for _ in range(3)])
    assert to_wire(forest.streamed(address)) == encoding
    whole = read_contents(forest.type("Tree"), address)
    assert to_text(forest.streamed(address)) == to_text(whole)
    assert to_json(forest.streamed(address)) == to_json(whole)


def test_json_of_values_that_take_several_pieces():
    forest, name, data = Forest(), "a" + "é" * MEGABYTE, random.Random(0).randbytes(3 * MEGABYTE + 1)
    address, _ = forest.tree(name.encode(), data=data)
    assert json.loads(to_json(forest.streamed(address))) == {"name": name, "data": base64.b64encode(data).decode()}


@pytest.mark.parametrize("ending", [b"\xff!", b"\xc3"])
def test_json_says_where_a_long_string_stops_being_utf8(ending):
    forest = Forest()
    address, _ = forest.tree(b"a" * (MEGABYTE + 5) + ending)
    with pytest.raises(Damage, match=f"whose byte {MEGABYTE + 5} is not UTF-8"):
        to_json(forest.streamed(address))


def test_a_hole_within_a_long_value_is_shown_in_its_place():
    forest = Forest()
    address, _ = forest.tree(b"kept", data=bytes(3 * MEGABYTE))
    read = forest.read
    forest.read = lambda start, size: None if start <= 2 * MEGABYTE < start + size else read(start, size)
    assert to_text(forest.streamed(address, exact=False)).startswith('name: "kept"\n# data: <unreadable')
    for write in (to_text, to_json, to_wire):
        with pytest.raises(Damage, match="unreadable"):
            write(forest.streamed(address))


@pytest.mark.parametrize("pieces", [text_pieces, json_pieces, wire_pieces])
def test_memory_does_not_grow_with_the_message(monkeypatch, pieces):
    monkeypatch.setattr(limits, "HELD_ENCODING_BYTES", MEGABYTE)
    monkeypatch.setattr(limits, "CACHED_PAGES", 16)
    forest = Forest()
    address, encoding = forest.tree(branches=[forest.tree(b"%01000d" % n) for n in range(12_000)])
    source = forest.streamed(address)
    tracemalloc.start()
    size = sum(map(len, pieces(source)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size >= len(encoding) > 4 * peak


@pytest.mark.parametrize("start", [0, MEGABYTE - 3, MEGABYTE, 2 * MEGABYTE - 6])
def test_a_search_finds_what_lies_across_two_pieces(start):
    debugger, data = Debugger(), bytearray(2 * MEGABYTE)
    data[start : start + 6] = b"needle"
    debugger.variables["text"] = "String", debugger.program.string(bytes(data))
    assert debugger.viz("find text needle") == "text\n"
    assert debugger.viz("find text needles") == "No field holds needles.\n"
    assert max(debugger.program.reads) <= MEGABYTE


def test_json_of_a_small_damaged_message_prints_nothing_before_the_error():
    debugger = Debugger()
    debugger.set_parent(struct.calcsize("Q"))
    assert debugger.viz("json order").startswith("error: viz json: shop.Order.parent: <unreadable")
    assert debugger.pieces == []


def test_a_long_element_that_may_be_a_string_is_not_written_as_bytes():
    debugger = Debugger()
    notes = field("notes", 1, "bytes", 8, "Strings", label="repeated", may_be_string=True)
    strings = record(children=[array_of("String", "u64(u64(this + 8) + i * 8)", indirect=True)])
    debugger.registry.load(*catalog_texts({**fakes.TYPES, "Strings": strings, "Memo": message("Memo", 24, notes)}))
    program = debugger.program
    debugger.variables["memo"] = "Memo", program.put("3Q", 0, 1, program.put("Q", program.string(b"hello" * 4000)))
    assert "whether notes is a string or bytes" in debugger.viz("json memo.notes[0]")
