import random

import pytest

from dbgviz_runtime.base import limits
from dbgviz_runtime.catalog import elements
from dbgviz_runtime.tree.nodes import Budget
from runtime.fakes import HEAP, TYPES, UNMAPPED, Program, at, field, message, previewed

ORDER = (
    'shop.Order = {id = 7, status = PAID, items = size=2 = {shop.Item = {sku = "A-1"}, shop.Item}, '
    'tags = size=2 = {["eu"] = PAID, ["us"] = 5}}'
)


def test_shows_set_fields_by_schema_name():
    program = Program()
    order = program.order()
    assert program.show("shop::Order", order) == ORDER
    assert previewed(program.open("shop::Order", order)) == ORDER


def test_has_bit_alone_decides_presence():
    program = Program()
    assert program.show("shop::Order", program.put("QI60x", 0, 2)) == "shop.Order = {id = 0}"
    assert program.show("shop::Order", program.put("QIIi52x", 0, 1, 0, 7)) == "shop.Order"


def test_oneof_shows_only_its_active_field():
    program = Program()
    blob = program.put("QII48xQ", 0, 0, 6, program.string("é".encode()))
    assert program.show("shop::Order", blob) == r'shop.Order = {blob = "\303\251"}'
    assert program.show("shop::Order", program.put("QII48xf4x", 0, 0, 7, 0.1)) == "shop.Order = {weight = 0.1}"


def test_negative_zero_is_set():
    program = Program(Point=message("Point", 4, field("x", 1, "float", 0, "float")))
    assert program.show("Point", program.put("f", -0.0)) == "Point = {x = -0}"


def test_children_are_found_by_name():
    program = Program()
    order = program.open("shop::Order", program.order())
    assert order.child_named("items").child_named("[0]").child_named("sku").summary(Budget()) == '"A-1"'
    assert order.child_named("tags").child_named('["us"]').summary(Budget()) == "5"
    assert order.child_named("parent") is None
    assert order.child_named("items").child_named("[2]") is None


def test_fields_are_read_without_nodes():
    program = Program()
    order = program.order()
    fields = [each for each in program.type("shop::Order").message.fields if each.is_set(order)]
    assert [each.name for each in fields] == ["id", "status", "items", "tags"]
    items = elements.element_addresses(fields[2].storage, order + fields[2].offset)
    assert [program.type("StringPtr").read_text(item + 8) for item in items] == [b"A-1", b""]
    assert list(elements.scalars(fields[3].storage, order + fields[3].offset)) == [5, 1]


def test_a_view_replaces_the_name_and_follows_the_fields():
    view = {
        "summary": [{"parts": ["item ", at("StringPtr", "this + 8", format="text")]}],
        "children": [{"kind": "item", "name": "extra", "value": {"type": "int", "value": "3"}}],
    }
    program = Program(Fancy={**TYPES["shop::Item"], "view": view})
    assert program.show("Fancy", program.put("QQ", 0, program.string(b"x"))) == 'item x = {sku = "x", extra = 3}'


def test_damage_stays_in_its_field():
    program = Program()
    order = program.order()
    program.patch(order + 24, "q", 2**31 - 1)
    program.patch(order + 56, "Q", UNMAPPED)
    assert program.show("shop::Order", order) == (
        "shop.Order = {id = 7, status = PAID, items = <corrupt: 2147483647 elements, not all readable>, "
        'tags = size=2 = {["eu"] = PAID, ["us"] = 5}, parent = <unreadable 0xdead0000>}'
    )


def test_a_message_that_contains_itself_is_marked():
    program = Program()
    order = program.put("72x")
    program.patch(order + 56, "Q", order)
    assert program.show("shop::Order", order) == f"shop.Order = {{parent = <cycle: shop.Order at {order:#x}>}}"


def test_deep_nesting_is_cut_and_says_so():
    program = Program()
    order = 0
    for _ in range(1000):
        order = program.put("56xQ8x", order)
    shown = program.show("shop::Order", order)
    assert shown.count("shop.Order") == limits.settings.depth
    assert "<cut short: nested more than" in shown


@pytest.mark.parametrize(
    "symbol", [("vtable for shop::Item", 16), ("_ZTVN4shop4ItemE", 16), ("vtable for X", 96), None]
)
def test_dynamic_type_comes_from_the_symbol_or_else_rtti(symbol):
    program = Program()
    rtti = 0 if symbol and symbol[1] == 16 else program.put("QQ", 0, program.put("16s", b"N4shop4ItemE"))
    vptr = program.put("QQQ", 0, rtti, 1) + 16
    program.symbols[vptr] = symbol
    assert program.show("Message", program.put("QQ", vptr, program.string(b"x"))) == 'shop.Item = {sku = "x"}'


def test_an_unknown_dynamic_type_is_named():
    program = Program()
    program.symbols[64] = ("vtable for other::Thing", 16)
    assert "other::Thing was not generated" in program.show("Message", program.put("Q", 64))
    assert program.show("Message", program.put("Q", 72)).startswith("<corrupt: 0x48 is not a message's vtable")


def test_any_corrupted_word_still_gives_bounded_printable_text():
    rng = random.Random(1)
    for _ in range(1000):
        program = Program()
        order = program.order()
        inside = HEAP + 8 * rng.randrange(len(program.heap) // 8)
        victim = HEAP + 8 * rng.randrange(len(program.heap) // 8)
        program.patch(victim, "Q", rng.choice([0, 2**64 - 1, 2**31 - 1, inside, rng.getrandbits(64)]))
        shown = program.show("shop::Order", order)
        assert shown.startswith("shop.Order")
        assert shown.isprintable()
        assert max(program.reads) <= 4096
