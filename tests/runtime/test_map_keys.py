"""One key of a large hash table, against the walk that names every element."""

import random

import pytest

from dbgviz_runtime.base import limits
from dbgviz_runtime.base.damage import Damage
from dbgviz_runtime.catalog.map_keys import element_with_key, keyed_elements
from dbgviz_runtime.target.memory import PAGE_SIZE
from dbgviz_runtime.tree.nodes import Budget, Node
from runtime.fakes import UNMAPPED, Program, at, record

BUCKETS = 512
KEYS = {
    "String": [b"", b'a"b', b"\xff", "é".encode(), b"x" * 2000, *(b"key %d" % n for n in range(600))],
    "int": [-1, -2, *range(600)],  # Python gives the first two one hash.
}


@pytest.fixture(autouse=True)
def small_tables_count_as_large(monkeypatch):
    monkeypatch.setattr(limits, "SORTED_ELEMENTS", 100)


class Table(Program):
    """Each element is its key's position in KEYS."""

    def __init__(self, key_type):
        chain = {"kind": "chain", "size": "u64(this)", "buckets": str(BUCKETS), "next": "u64(node)"}
        chain.update(first="u64(this + 8 + i * 8)", key=at(key_type, "node + 8"), element=at("int", "node + 24"))
        super().__init__(Hashed=record(children=[chain]))
        heads, generator, self.nodes = [0] * BUCKETS, random.Random(0), {}
        for position, key in enumerate(KEYS[key_type]):
            bucket, stored = generator.randrange(BUCKETS), self.text(key) if key_type == "String" else (key, 0)
            heads[bucket] = self.nodes[key] = self.put("QqQi", heads[bucket], *stored, position)
        self.address = self.put(f"{1 + BUCKETS}Q", len(self.nodes), *heads)
        self.put(f"{PAGE_SIZE}x")

    def opened(self):
        return self.open("Hashed", self.address)

    def value_of(self, key):
        self.registry.forget_memory()
        found = element_with_key(self.type("Hashed"), self.address, key)
        return found and found[0].read(found[1])


@pytest.mark.parametrize("key_type", KEYS)
def test_each_element_is_found_by_its_key_and_by_its_name(key_type):
    table, keys = Table(key_type), KEYS[key_type]
    assert [table.value_of(key) for key in keys] == list(range(len(keys)))
    node = table.opened()
    for child in map(node.child, range(len(keys))):
        assert node.child_named(child.name).summary(Budget()) == child.summary(Budget())
    for name in ('["absent"]', "[700]", "[007]", "[x]", "size", '["\\141\\"b"]'):
        assert node.child_named(name) is Node.child_named(node, name) is None


def test_the_next_key_reads_one_bucket():
    table = Table("int")
    table.value_of(5)
    table.reads.clear()
    assert table.value_of(400) == 402
    assert len(table.reads) <= 5 < len(table.heap) / PAGE_SIZE


@pytest.mark.parametrize(("key_type", "name"), [("String", "[5]"), ("int", '["5"]')])
def test_a_key_of_the_other_kind_takes_no_walk(key_type, name):
    table = Table(key_type)
    node = table.opened()
    assert node.sections
    table.registry.forget_memory()
    table.reads.clear()
    assert (node.child_named(name), table.reads) == (None, [])


def test_a_key_that_has_been_changed_since_is_not_remembered():
    table = Table("int")
    assert table.value_of(5) == 7
    table.patch(table.nodes[5] + 8, "i", 9000)
    assert (table.value_of(9000), table.value_of(5)) == (7, None)


@pytest.mark.parametrize("link", ["itself", "unmapped"])
def test_damage_is_reported_and_hides_no_element_that_can_be_reached(link):
    table = Table("int")
    first, last = (table.opened().child(index) for index in (0, len(table.nodes) - 1))
    node = table.nodes[last.key.number]
    table.patch(node, "Q", node if link == "itself" else UNMAPPED)
    table.registry.forget_memory()
    with pytest.raises(Damage, match="loop" if link == "itself" else "unreadable|more elements"):
        list(keyed_elements(table.type("Hashed"), table.address))
    assert table.opened().child_named(first.name).number == first.number


def test_a_size_that_is_too_large_is_one_row_of_damage(monkeypatch):
    monkeypatch.setattr(limits, "SORTED_ELEMENTS", BUCKETS - 1)
    monkeypatch.setitem(KEYS, "int", range(200))
    table = Table("int")
    table.patch(table.address, "Q", 50_000)
    node = table.opened()
    assert node.child_count() == 201
    assert node.child(200).text == "<corrupt: 200 elements but a size of 50000>"
