"""Each kind of role key, and which of a list of cases it uses."""

import pytest

from dbgviz_runtime.base.damage import Corrupt, Unavailable, Unreadable
from dbgviz_runtime.catalog.role_keys import GraphRole, TensorRole
from dbgviz_runtime.roles.item_reader import ItemReaders
from runtime.fakes import INTS, UNMAPPED, Program, at, record


def constant(number, **case):
    return {"value": {"type": "int", "value": str(number)}, **case}


NEVER = {"when": "0"}
CASES = [constant(1, **NEVER), constant(2), constant(5), {"value": at("Ints", "this")}, constant(9)]


def holder(key, cases, put=lambda program: program.ints(3, 4), **types):
    role, _, name = key.partition(".")
    program = Program(Holder=record(roles={role: {name: cases}}), **types)
    return ItemReaders().object_of(program.open("Holder", put(program)))


def test_a_number_is_the_first_case_that_holds():
    assert holder(TensorRole.BYTES, CASES).number(TensorRole.BYTES) == 2
    assert holder(TensorRole.BYTES, CASES[:1]).number(TensorRole.BYTES) is None


def test_numbers_end_with_the_first_container():
    assert holder(TensorRole.SHAPE, CASES).numbers(TensorRole.SHAPE) == [2, 5, 3, 4]
    assert holder(TensorRole.SHAPE, [{"array": INTS}, constant(9)]).numbers(TensorRole.SHAPE) == [3, 4]


def test_items_are_all_the_cases_that_hold():
    assert holder(GraphRole.INPUTS, CASES).items(GraphRole.INPUTS) == [2, 5, 3, 4, 9]


def test_a_key_that_the_view_lacks_is_empty():
    source = holder(TensorRole.SHAPE, CASES)
    assert (source.has_role(TensorRole.ROLE), source.has_role(GraphRole.ROLE)) == (True, False)
    assert (source.text(TensorRole.NAME), source.value(TensorRole.DATA)) == ("", None)
    assert (source.numbers(TensorRole.STRIDES), source.items(GraphRole.INPUTS)) == ([], [])


def test_a_number_is_found_inside_a_wrapper():
    atomic = record(4, value=[{"value": at("int", "this")}])
    assert holder(TensorRole.BYTES, [{"value": at("Atomic", "this")}], Atomic=atomic).number(TensorRole.BYTES) == 2


def test_a_fraction_is_no_size():
    half = [{"value": {"type": "float", "value": "2.5"}}]
    with pytest.raises(Unavailable, match=r"tensor\.bytes of Holder is not an integer"):
        holder(TensorRole.BYTES, half).number(TensorRole.BYTES)
    with pytest.raises(Corrupt, match=r"shape \[2\.5\]"):
        holder(TensorRole.SHAPE, half).numbers(TensorRole.SHAPE)


@pytest.mark.parametrize("key", [TensorRole.NAME, GraphRole.NAME])
@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([at("String", "this")], r"a\nb"),
        ([at("String", "this", format="text")], r"a\nb"),
        (["t", at("int", "this")], "t3"),
        (["of ", at("String", "this")], r'of "a\nb"'),
        ([at("int", "this", format="labels", labels={"3": "three"})], "three"),
    ],
)
def test_text_is_the_same_for_every_role(key, parts, expected):
    cases = [{"parts": ["never"], **NEVER}, {"parts": parts}]
    assert holder(key, cases, lambda program: program.string(b"a\nb")).text(key) == expected


def test_damage_is_raised_or_put_in_place():
    wild = at("int", str(UNMAPPED))
    source = holder(TensorRole.NAME, [{"parts": [wild]}])
    with pytest.raises(Unreadable):
        source.text(TensorRole.NAME)
    assert source.shown(TensorRole.NAME) == "<unreadable 0xdead0000>"
    items = holder(GraphRole.INPUTS, [{"value": wild}, constant(7)]).items(GraphRole.INPUTS)
    assert (type(items[0]), items[1:]) == (Unreadable, [7])
