"""Readers that are compiled for one type each, and make whole-message commands several times faster.

A quick reader unpacks at once all that a view's code reads at fixed offsets, straight from the cached page. It decides
nothing about damage: whatever is unusual goes to the general reader.
"""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Container, Sequence

from ..base import limits
from ..base.damage import Damage
from ..target.memory import PAGE_BITS, PAGE_SIZE, STRUCT_CODES, ReadAt
from .compiler import with_fixed_reads
from .wrappers import fixed_route

if TYPE_CHECKING:
    from .messages import Field, Message
    from .specs import Code, ViewSpec
    from .types import Catalog, Type


_READER = f"""
def read_quickly(start):
    try:
        this = at = start
        {{hops}}
        try: [{{names}}] = unpack(pages[at >> {PAGE_BITS}], at & {PAGE_SIZE - 1})
        except not_in_page: [{{names}}] = unpack(read(at, size))
        return {{result}}
    except failures:
        pass
    return general(start)
"""
_SHORT_ARRAY = 16  # For a longer one, the general reader's cost hardly counts.


def _compile(catalog: Catalog, result: Code, general: ReadAt, hops: Sequence[Code] = (), **more: object) -> ReadAt:
    """Compiles a reader that follows `hops` from its address, and then evaluates `result`."""
    memory = catalog.memory
    reads: dict[tuple[int, str], str] = {}
    with_fixed_reads(result, lambda encoding, offset: reads.setdefault((offset, encoding), f"{encoding}(at+{offset})"))
    packing, size, names = memory.struct_prefix, 0, []
    for offset, encoding in sorted(reads):
        if offset >= size:  # A read that overlaps another stays a call.
            packing += f"{offset - size}x{STRUCT_CODES[encoding]}"
            size = struct.calcsize(packing)
            names.append(f"at{offset}")
            reads[offset, encoding] = names[-1]
    if not size:  # An object that is not there must still go to the general reader.
        packing, size = packing + "x", 1
    source = _READER.format(
        hops="; ".join(f"this = at = {with_fixed_reads(hop)}" for hop in hops),
        names=", ".join(names),
        result=with_fixed_reads(result, lambda encoding, offset: reads[offset, encoding]),
    )
    return catalog.compiler.define(
        source,
        "read_quickly",
        unpack=struct.Struct(packing).unpack_from,
        size=size,
        pages=memory.pages,
        read=memory.read,
        not_in_page=(KeyError, struct.error),
        failures=(Damage, ArithmeticError, ValueError, MemoryError),
        general=general,
        **more,
    )


def _of_member(code: Code, start: int) -> Code:
    """Turns code about a member into code about its owner, at `at`. Holes move with it, and `this` is the member."""
    moved = with_fixed_reads(code, lambda encoding, offset: f"{{{encoding}[{start + offset}]}}")
    return f"((this := at+{start}) and ({moved}))"


def _if_valid(view: ViewSpec, result: Code, *more_tests: Code) -> Code:
    tests = [*(check["test"] for check in view.get("valid", ())), *more_tests]
    return f"({result}) if {' and '.join(f'({test})' for test in tests) or 1} else general(start)"


def text_reader(type_: Type, general: ReadAt) -> ReadAt:
    """This is a faster `whole_text`. Long strings go to `general`."""
    hops, inner = fixed_route(type_)
    view = inner.spec.get("view", {})
    if view.get("value") or any("walk" in case for case in view.get("text", ())):
        return general
    result = "general(start)"
    for case in reversed(view.get("text", ())):
        short = f"read({case['data']}, n) if (n := {case['size']}) <= {limits.CACHED_READ_BYTES} else general(start)"
        result = f"({short}) if ({case.get('when', 1)}) else {result}"
    return _compile(type_.catalog, _if_valid(view, result), general, hops)


def array_reader(type_: Type, general: ReadAt) -> ReadAt:
    """This is a faster `whole_array`. Long arrays go to `general`."""
    memory, view = type_.memory, type_.spec["view"]
    [array] = view["children"]
    element = type_.catalog.type(array["element"]["type"])
    if "data" not in array or element.is_rare_number or element.is_scalar == array.get("indirect", False):
        return general
    code = STRUCT_CODES[element.encoding if element.is_scalar else f"u{8 * memory.pointer_size}"]
    runs = [struct.Struct(f"{memory.struct_prefix}{count}{code}").unpack for count in range(_SHORT_ARRAY)]
    count, width = array["count"], struct.calcsize(memory.struct_prefix + code)
    result = f"runs[{count}](read({array['data']}, ({count}) * {width}))"
    return _compile(type_.catalog, _if_valid(view, result, f"0 < ({count}) < {_SHORT_ARRAY}"), general, runs=runs)


def _presence_code(field: Field, heeds_hint: bool) -> Code:
    if field.label == "repeated" and not field.why_undecodable:
        code = _of_member(field.storage.spec["view"]["children"][0]["count"], field.offset)
    else:
        code = field.presence_code or "1"
    return f"{field.hint_bit.code} and ({code})" if heeds_hint and field.hint_bit is not None else code


def presence_reader(message: Message, hinted: Container[Field] = ()) -> ReadAt:
    """From a message's address to whether each field may be set, and last whether there may be unknown fields.

    It gives None for a message that cannot be read in one piece. Each repeated field must have a `sole_array`. Those
    in `hinted` count as not set while their hint bit is clear.
    """
    tests = [_presence_code(field, field in hinted) for field in message.fields]
    offset, storage = message.metadata
    cases = storage.spec.get("view", {}).get("roles", {}).get("metadata", {}).get("lite" if message.is_lite else "full")
    conditions = ["1"] if cases is None else [_of_member(case.get("when", "1"), offset) for case in cases]
    tests.append(" or ".join(conditions) or "0")
    return _compile(message.catalog, "(" + "".join(f"({test})," for test in tests) + ")", lambda _: None)
