"""The choice of what `print` shows, on a fake program."""

import math
import random

import pytest

from dbgviz_runtime.tree.preview import Allowance, Preview
from dbgviz_runtime.tree.saved_copies import show_copy
from runtime.fakes import Program, expanded, previewed


def random_order(program, chance, depth):
    order = program.order()
    skus = [b"x" * chance.choice((1, 30, 3000)) for _ in range(chance.choice((1, 3, 150)))]
    items = [program.put("QQ", 0, program.string(sku)) for sku in skus]
    program.patch(order + 24, "QQ", len(items), program.put(f"{len(items)}Q", *items))
    if depth:
        program.patch(order + 56, "Q", random_order(program, chance, depth - 1))
    return order


def rows_under(row):
    for child in row.rows:
        yield child
        yield from rows_under(child)


@pytest.mark.parametrize("seed", range(30))
def test_a_preview_keeps_to_its_room_and_leaves_nothing_out_silently(seed):
    chance, program = random.Random(seed), Program()
    node, room = (
        program.open("shop::Order", random_order(program, chance, chance.randrange(8))),
        chance.randrange(1, 8000),
    )
    root = Preview(node, Allowance(room, 200, 200)).finish()

    assert len(expanded(root)) < room + 600
    assert [row.name for row in root.rows] == [node.child(index).name for index in range(node.child_count())]
    assert all(len(row.rows) + row.left == row.node.child_count() for row in rows_under(root))
    assert previewed(node, room=math.inf) == expanded(node)


def test_a_long_list_leaves_room_for_what_follows_it():
    program = Program()
    order = random_order(program, random.Random(0), 0)
    items = [program.put("QQ", 0, program.string(b"a name"))] * 190
    program.patch(order + 24, "QQ", len(items), program.put("190Q", *items))
    program.patch(order + 56, "Q", program.order())
    shown = previewed(program.open("shop::Order", order), room=1500)
    assert " more}, tags = " in shown
    assert 'parent = shop.Order = {id = 7, status = PAID, items = size=2 = {shop.Item = {sku = "A-1"}' in shown


@pytest.mark.parametrize("has_address", [True, False])
def test_a_copy_has_its_own_numbers_and_marks_what_it_only_points_at(has_address):
    program = Program()
    order = program.order()
    saved = program.read(order, 72)
    program.patch(order + 16, "ii", 8, 0)
    copy = show_copy(
        program.type("shop::Order"), order if has_address else None, saved, Allowance(6000, 200, 200), True
    )

    assert (copy.text, [row.name for row in copy.rows]) == (
        "shop.Order (saved)",
        ["id", "status", "items (current)", "tags (current)"],
    )
    assert [row.text for row in copy.rows[:2]] == ["7", "PAID"]
    assert program.show("shop::Order", order).startswith("shop.Order = {id = 8, items")
