"""Each kind of role key, and which of a list of cases it uses."""

import pytest

from dbgviz_runtime.base import limits
from dbgviz_runtime.base.damage import Corrupt, Unavailable, Unreadable
from dbgviz_runtime.catalog.role_keys import GraphRole, TensorRole
from dbgviz_runtime.roles.item_reader import ItemReaders
from dbgviz_runtime.tree.nodes import Budget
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
def test_a_string_on_its_own_has_no_quotes(parts, expected):
    key, cases = GraphRole.NAME, [{"parts": ["never"], **NEVER}, {"parts": parts}]
    assert holder(key, cases, lambda program: program.string(b"a\nb")).text(key) == expected


def test_damage_is_raised_or_put_in_place():
    wild = at("int", str(UNMAPPED))
    source = holder(TensorRole.NAME, [{"parts": [wild]}])
    with pytest.raises(Unreadable):
        source.text(TensorRole.NAME)
    assert source.shown(TensorRole.NAME) == "<unreadable 0xdead0000>"
    items = holder(GraphRole.INPUTS, [{"value": wild}, constant(7)]).items(GraphRole.INPUTS)
    assert (type(items[0]), items[1:]) == (Unreadable, [7])


def tensor_type(**entries):
    return record(roles={"tensor": {"shape": [constant(1)], "type": [{"parts": ["int8"]}], **entries}})


def test_tensors_that_are_named_after_each_other_are_a_cycle():
    program = Program(Tensor=tensor_type(name=[{"parts": ["view of ", at("Tensor", "{u64[0]}")]}]))
    first = program.put("Q8x", 0)
    program.patch(first, "Q", program.put("Q8x", first))
    heading = program.open("Tensor", first).summary(Budget())
    assert heading == f'"view of "view of <cycle: Tensor at {first:#x}>" int8[1]" int8[1]'


def test_a_tensors_text_is_cut_at_the_limit_of_strings(monkeypatch):
    monkeypatch.setattr(limits.settings, "string_bytes", 4)
    program = Program(Tensor=tensor_type(type=[{"parts": [at("String", "this", format="text")]}]))
    heading = program.open("Tensor", program.string(b"x" * 5000)).summary(Budget())
    assert heading == "<not shown: the element type xxxx... (5000 bytes) is unknown>"


def test_a_tensor_may_take_its_shape_from_its_own_polymorphic_base():
    shape = {**tensor_type(shape=[constant(7)]), "size": 8, "polymorphic": True}
    whole = {**tensor_type(shape=[{"value": at("Shape", "this")}]), "polymorphic": True}
    program = Program(Shape=shape, Whole=whole)

    def type_info(name, kind, base=0):
        kind_info = program.put("QQ", 0, program.put("48s", b"N10__cxxabiv1%d%sE" % (len(kind), kind)))
        return program.put("QQQ", program.put("QQ", kind_info, 0) + 8, program.put("8s", name), base)

    info = type_info(b"5Whole", b"__si_class_type_info", type_info(b"5Shape", b"__class_type_info"))
    address = program.put("QQ", program.put("QQQ", 0, info, 1) + 16, 0)
    assert program.open("Whole", address).summary(Budget()) == "int8[7]"
