import pytest

from dbgviz_runtime.base import limits
from dbgviz_runtime.tree.nodes import Budget
from dbgviz_runtime.tree.paging import Paged, Range
from runtime.fakes import Program, record


def counted(name):
    return {"kind": "item", "name": name, "value": {"type": "int", "value": "0"}}


def list_between_members(length):
    elements = {"kind": "array", "count": str(length), "element": {"type": "int", "value": "i"}}
    program = Program(List=record(children=[counted("first"), elements, counted("last")]))
    return program.open("List", program.put("16x"))


def rows_of(node, flat):
    paged = Paged(node, flat)
    return [paged.row(index) for index in range(paged.count)]


def leaves(rows):
    for row in rows:
        if isinstance(row, Range):
            assert 0 < row.child_count() <= limits.PAGE_ROWS
            inside = list(leaves(rows_of(row, limits.PAGE_ROWS)))
            assert row.summary(Budget()) == f"{inside[0][:-1]}..{inside[-1][1:]}"
            yield from inside
        else:
            yield row.name


@pytest.mark.parametrize("flat", [3, 4, 10])
def test_ranges_hold_every_element_once_and_leave_members_outside(flat, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_ROWS", 3)
    names_before = []
    for length in range(90):
        node = list_between_members(length)
        rows = rows_of(node, flat)
        names = [row.name for row in rows]
        assert list(leaves(rows)) == ["first", *(f"[{index}]" for index in range(length)), "last"]
        assert len(rows) <= flat + 12
        assert names[: len(names_before)] == names_before
        names_before = names[:-1]
        for child in range(node.child_count()):
            name = node.child(child).name
            assert Paged(node, flat).row_of(child) == (names.index(name) if name in names else None)
