"""A field that the generator could not decode costs only itself."""

import pytest

from dbgviz_runtime.base.damage import Damage
from dbgviz_runtime.protobuf.memory_reader import read_contents
from dbgviz_runtime.protobuf.text_writer import to_text
from runtime.fakes import TYPES, Program, catalog_texts, field, message, to_wire

REASON = "<not shown: it is odd>"
WITH_KNOWN_PRESENCE = [
    {"has_bit": [0, 2]},
    {"hint_bit": [0, 2]},
    {"hint_bit": [0, 2], "label": "repeated"},
    {"hint_bit": [0, 2], "label": "map", "key": "int32"},
    {"oneof": [0, "choice"]},
]


def holder(word, **known):
    odd = {"name": "odd", "number": 2, "type": "string", "label": "single", "undecodable": "it is odd", **known}
    program = Program(Holder=message("Holder", 8, field("id", 1, "int32", 4, "int"), odd))
    return program, program.put("Ii", word, 7)


@pytest.mark.parametrize("known", [*WITH_KNOWN_PRESENCE, {}, {"label": "repeated"}, {"type": "message"}], ids=str)
def test_one_that_may_be_set_shows_its_reason_and_is_not_saved(known):
    program, address = holder(2, **known)
    assert program.show("Holder", address) == f"Holder = {{id = 7, odd = {REASON}}}"
    assert to_text(read_contents(program.type("Holder"), address, exact=False)) == f"id: 7\n# odd: {REASON}\n"
    with pytest.raises(Damage, match=f"Holder.odd: {REASON}"):
        read_contents(program.type("Holder"), address)


@pytest.mark.parametrize("known", WITH_KNOWN_PRESENCE, ids=str)
def test_one_that_is_known_to_be_unset_costs_nothing(known):
    program, address = holder(0, **known)
    assert program.show("Holder", address) == "Holder = {id = 7}"
    assert to_wire(read_contents(program.type("Holder"), address)) == b"\x08\x07"


def test_one_without_an_offset_is_no_extension():
    odd = holder(0)[0].type("Holder").message.fields[1]
    assert (odd.is_extension, odd.has_offset, odd.why_undecodable) == (False, False, "it is odd")


def test_an_undecodable_message_gives_its_reason_behind_a_base_pointer_too():
    program = Program()
    types = {"Message": TYPES["Message"], "Odd": {"kind": "opaque", "size": 8, "reason": "it is odd"}}
    program.registry.load(*catalog_texts(types, roots={"Odd": "Odd"}))
    vptr = program.put("32x") + 16
    program.symbols[vptr] = ("vtable for Odd", 16)
    assert program.show("Message", program.put("Q", vptr)) == REASON
