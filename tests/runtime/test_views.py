import sys
from types import SimpleNamespace

import pytest

from dbgviz_runtime.base import limits
from dbgviz_runtime.base.damage import Corrupt
from dbgviz_runtime.catalog import elements
from dbgviz_runtime.tree.nodes import Budget
from runtime.fakes import INTS, UNMAPPED, Program, at, previewed, record


def item(name, value):
    return {"kind": "item", "name": name, "value": value}


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (b'a"\\\n', r'"a\"\\\n"'),
        (b"\x1b[2J\0", r'"\033[2J\000"'),
        ("é\u202e".encode() + b"\xff", r'"é\342\200\256\377"'),
        (b"x" * 199 + "é".encode(), '"' + "x" * 199 + '"... (201 bytes)'),
    ],
)
def test_strings_are_escaped_and_cut(data, shown):
    program = Program()
    assert program.show("String", program.string(data)) == shown


def test_a_garbage_string_length_is_not_read():
    program = Program()
    string = program.put("QQ", 10**14, program.put("300x"))
    assert program.show("String", string) == "<corrupt: 100000000000000 bytes, not all readable>"


@pytest.mark.parametrize("condition", [{}, {"when": "1"}])
def test_whole_strings_are_checked_and_read(condition):
    text = {"size": "u64(this)", "data": "u64(this + 8)", **condition}
    program = Program(Short=record(valid=[{"test": "u64(this) < 4", "text": "size < 4"}], text=[text]))
    good, bad = program.string(b"abc"), program.string(b"abcd")
    assert program.type("Short").read_text(good) == b"abc"
    with pytest.raises(Corrupt, match="size < 4"):
        program.type("Short").read_text(bad)


def test_large_arrays_are_indexed_without_reading_them():
    program = Program()
    ints = program.ints(*range(100_000))
    node = program.open("Ints", ints)
    assert (node.summary(Budget()), node.child_named("[70000]").number) == ("size=100000", 70000)
    assert sum(program.reads) < 20_000
    assert previewed(node, elements=16).endswith("14, 15, 99984 more}")
    assert list(elements.scalars(program.type("Ints"), ints)) == list(range(100_000))


def test_formats():
    parts = [
        at("Ints", "this", format="list", separator="x"),
        " ",
        {"type": "int", "value": "-1", "format": "hex"},
        " ",
        {"type": "int", "value": "i64(this)", "format": "labels", "labels": {"2": "pair"}},
    ]
    program = Program(Shape=record(summary=[{"when": "i64(this) == 0", "parts": ["scalar"]}, {"parts": parts}]))
    assert program.show("Shape", program.ints()) == "scalar"
    assert program.show("Shape", program.ints(3, 4)) == "3x4 0xffffffff pair"
    assert program.show("Shape", program.ints(*range(20))).endswith("x15x... 4 more 0xffffffff 20")


def test_plain_records_show_pointers_and_character_arrays():
    program = Program(
        Name={"kind": "array", "size": 8, "length": 8, "target": "char"},
        Link={"kind": "pointer", "size": 8, "target": "Plain"},
        Plain=record(children=[item("name", at("Name", "this")), item("next", at("Link", "this + 8"))]),
    )
    last = program.put("8sQ", b"12345678", 0)
    assert program.show("Plain", program.put("8sQ", b"a", last)) == (
        f'{{name = "a", next = {last:#x} = {{name = "12345678", next = 0x0}}}}'
    )


def test_failed_checks_and_arithmetic_show_in_place():
    program = Program(
        Ring=record(
            valid=[{"test": "i64(this) < 2", "text": "count_ < 2"}],
            children=[item("ratio", {"type": "int", "value": "divide(-7, 2 * i64(this))"})],
        )
    )
    assert program.show("Ring", program.ints(1)) == "{ratio = -3}"
    assert program.show("Ring", program.ints()) == "{ratio = <corrupt: division by zero>}"
    assert program.show("Ring", program.ints(1, 2)) == "<corrupt: count_ < 2>"


def test_a_broken_chain_keeps_the_elements_before_the_break():
    program = Program()
    _, node = program.table({b"a": 1})
    table = program.put("QQ", 5, node)
    assert program.show("Table", table) == 'size=5 = {["a"] = 1, [...] = <corrupt: 1 elements but a size of 5>}'
    program.patch(node, "Q", node)
    assert f"<corrupt: links loop at {node:#x}>" in program.show("Table", table)
    program.patch(node, "Q", UNMAPPED)
    assert "<unreadable 0xdead0000>" in program.show("Table", table)


def test_large_maps_are_walked_on_demand(monkeypatch):
    monkeypatch.setattr(limits, "SORTED_ELEMENTS", 2)
    program = Program()
    table = program.put("QQ", *program.table({b"d": 4, b"c": 3, b"b": 2, b"a": 1}))
    assert program.show("Table", table) == 'size=4 = {["d"] = 4, ["c"] = 3, ["b"] = 2, ["a"] = 1}'


def test_slots_skip_the_unused():
    slots = {"kind": "slots", "count": "i64(this)", "used": "i32(u64(this + 8) + i * 4) > 0"}
    program = Program(Set=record(children=[{**slots, "element": INTS["element"]}]))
    assert program.show("Set", program.ints(0, 5, -1, 6)) == "size=2 = {5, 6}"


def test_trees_are_in_order():
    tree = {"kind": "tree", "root": "u64(this)", "left": "u64(node)", "right": "u64(node + 8)"}
    program = Program(Tree=record(8, children=[{**tree, "element": at("int", "node + 16")}]))
    root = program.put("QQi", program.put("QQi", 0, 0, 1), program.put("QQi", 0, 0, 3), 2)
    assert program.show("Tree", program.put("Q", root)) == "size=3 = {1, 2, 3}"


def test_a_container_shared_by_two_buckets_is_shown_once():
    nested = {"when": "i < 2", "value": at("Ints", "u64(this)"), "node": "item"}
    chain = {"kind": "chain", "buckets": "3", "first": "u64(this + 8)", "next": "0", "nested": nested}
    program = Program(Hash=record(children=[{**chain, "element": at("int", "node")}]))
    assert program.show("Hash", program.put("QQ", program.ints(1, 2), program.put("i", 3))) == "size=3 = {1, 2, 3}"


def test_walks_are_dispatched_by_name(monkeypatch):
    def backwards(memory, root, arguments):
        return ((root, i) for i in reversed(range(arguments["count"](root))))

    def pieces(memory, root, arguments):
        return iter([b"ab", memory.read(root, 1)])

    monkeypatch.setitem(sys.modules, "dbgviz_runtime.catalog.walks.backwards", SimpleNamespace(walk=backwards))
    monkeypatch.setitem(sys.modules, "dbgviz_runtime.catalog.walks.pieces", SimpleNamespace(walk=pieces))
    walk = {"kind": "walk", "root": "this", "arguments": {"count": "i64(node)"}, "element": INTS["element"]}
    program = Program(
        Reversed=record(children=[{**walk, "using": "backwards"}]),
        Unknown=record(children=[{**walk, "using": "missing"}]),
        Rope=record(1, text=[{"walk": {"using": "pieces", "root": "this"}}]),
    )
    assert program.show("Reversed", program.ints(1, 2)) == "size=2 = {2, 1}"
    assert program.show("Unknown", program.ints()) == "<not shown: there is no walk named missing>"
    assert program.show("Rope", program.put("c", b"c")) == '"abc"'


def test_shared_pointers_cannot_make_output_exponential(monkeypatch):
    monkeypatch.setattr(limits.settings, "objects", 500)
    half = at("Fork", "u64(this)")
    program = Program(
        Fork=record(8, children=[item("a", half), item("b", half)]),
        Echo=record(8, summary=[{"parts": [at("Echo", "u64(this)")] * 2}]),
    )
    fork = 0
    for _ in range(90):
        fork = program.put("Q", fork)
    assert "<cut short: more than 500 objects in one value; raise `viz limit objects`>" in program.show("Fork", fork)
    assert program.show("Echo", fork).endswith("...")
