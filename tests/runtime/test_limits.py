"""`viz limit`, and what lies beyond the default limits, on a fake program."""

import pytest

from dbgviz_runtime.base import limits
from runtime.fake_debugger import Debugger
from runtime.fakes import TYPES, UNMAPPED, Program, array_of, at, catalog_texts, record

LINK = record(8, children=[{"kind": "item", "name": "next", "value": at("Link *", "this")}])
ECHO = record(8, summary=[{"parts": ["(", at("Echo", "u64(this)"), ")"]}])


@pytest.fixture
def debugger(monkeypatch):
    monkeypatch.setattr(limits, "settings", limits.Settings())
    return Debugger()


def holding(debugger, type_name, put, **types):
    debugger.program = Program(**types)
    debugger.registry = debugger.program.registry
    debugger.variables["it"] = type_name, put(debugger.program)


def chain(program):
    address = 0
    for _ in range(1500):
        address = program.put("Q", address)
    return address


@pytest.mark.parametrize(
    ("name", "low", "command", "whole"),
    [
        ("depth", 2, "find order A-1", "order.items[0].sku"),
        ("objects", 1, "text numbers", "[1] = 5"),
        ("steps", 1, "text order.tags", '["eu"] = PAID'),
        ("steps", 3, "find order A-1", "order.items[0].sku"),
    ],
)
def test_a_message_names_the_limit_that_lifts_it(debugger, name, low, command, whole):
    debugger.viz(f"limit {name} {low}")
    assert f"; raise `viz limit {name}`>" in debugger.viz(command)
    assert whole not in debugger.viz(command)
    assert debugger.viz(f"limit {name} 50").split()[:2] == [name, "50"]
    assert whole in debugger.viz(command)


def test_strings_are_cut_at_their_limit(debugger):
    debugger.viz("limit string-bytes 2")
    assert debugger.viz("text order.items[0].sku") == (
        '"A-"... (3 bytes) <cut short: more than 2 bytes; raise `viz limit string-bytes`>\n'
    )
    debugger.viz("limit string-bytes 3")
    assert debugger.viz("text order.items[0].sku") == '"A-1"\n'


@pytest.mark.parametrize("arguments", ["depth 0", "depth -1", "depth 2501", "depth ten", "height 5", "depth 5 6"])
def test_a_bad_setting_changes_nothing(debugger, arguments):
    before = debugger.viz("limit")
    assert debugger.viz(f"limit {arguments}").startswith("error: viz limit: ")
    assert debugger.viz("limit") == before


def test_the_manual_states_every_default(debugger, request):
    manual = (request.config.rootpath / "docs/reference/limits.md").read_text().replace("1 MiB", f"{2**20:,}")
    for name, value, *_ in map(str.split, debugger.viz("limit").splitlines()):
        assert f"| `{name}` | {int(value):,} |" in manual


def test_children_nest_deeper_than_pythons_calls(debugger):
    holding(debugger, "Link", chain, Link=LINK, **{"Link *": {"kind": "pointer", "size": 8, "target": "Link"}})
    debugger.viz("limit depth 1500")
    assert debugger.viz("text it").count("next = ") == 1500
    assert debugger.viz("find it 0x0") == "it" + ".next" * 1500 + "\n"


def test_summaries_do_not(debugger):
    holding(debugger, "Echo", chain, Echo=ECHO)
    debugger.viz("limit depth 1500")
    assert debugger.viz("text it") == "(" * limits.SUMMARY_DEPTH + "..." + ")" * limits.SUMMARY_DEPTH + "\n"


def test_find_and_a_choice_of_elements_give_up_on_a_list_with_only_its_ends_readable(debugger):
    count = 3_000_000
    data = debugger.program.put("i", 0)
    debugger.variables["it"] = "Ints", debugger.program.put("qQ", count, data)
    read, end = debugger.program.read, data + 4 * count
    debugger.program.read = lambda address, size: b"\0" if (address, size) == (end - 1, 1) else read(address, size)
    assert debugger.viz("find it 77").startswith("Not searched: it <cut short: 64 elements are damaged, and 29")
    *elements, last = debugger.viz("text it[*]").splitlines()
    assert sum("<unreadable" in each for each in elements) == 64
    assert last == f"# it: <cut short: 64 elements are damaged, and {count - len(elements)} follow>"


def test_a_search_for_tensors_gives_up_on_a_list_of_garbage():
    debugger, roles = Debugger(), {"tensor": {"data": [{"value": at("int", "this")}]}}
    tensors = record(children=[array_of("Tensor", "u64(u64(this + 8) + i * 8)", indirect=True)])
    debugger.registry.load(*catalog_texts({**TYPES, "Tensor": record(roles=roles), "Tensors": tensors}))
    pointers = debugger.program.put("1000Q", *[UNMAPPED] * 1000)
    debugger.variables["it"] = "Tensors", debugger.program.put("QQ", 1000, pointers)
    rows = debugger.viz("stats it")
    assert rows.count("<unreadable") == 64
    assert "<cut short: 64 elements are damaged, and 936 follow>" in rows
