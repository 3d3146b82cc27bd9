"""Finds where damaged bytes stop being a message, and mends what comes before so that it parses."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from ..base.damage import Corrupt, CutShort
from ..base.wire import DELIMITED, GROUP, Malformed, WireField, check_depth, framed, read_fields, read_varint
from ..catalog.messages import Field
from ..catalog.types import Type
from .wire_reader import accepts, field_value, fields_by_number, message_of, type_of


class Fault(NamedTuple):
    offset: int  # All before it has been kept.
    path: str  # Of the message that it lies in.
    reason: str


def salvaged(type_: Type | None, data: bytes) -> tuple[bytes, Fault | None]:
    """Without a type, only the outermost fields and their groups are known to be fields."""
    return _salvaged(type_, memoryview(data), 0, "", 0)


def _salvaged(type_: Type | None, data: memoryview, start: int, path: str, depth: int) -> tuple[bytes, Fault | None]:
    declared = {} if type_ is None else fields_by_number(message_of(type_))
    try:
        check_depth(depth)
        fields, broken = read_fields(data), None
    except Malformed as damage:
        fields, broken = damage.fields, damage.failed_check
    except CutShort as limit:
        return b"", Fault(start, path, str(limit))
    counts: Counter[int] = Counter()
    at = 0
    last = None if broken is None else _unfinished(data[sum(len(each.encoded) for each in fields) :])
    for written in (*fields, *filter(None, [last])):
        field = declared.get(written.number)
        field = field if field is not None and accepts(field, written.wire_type) else None
        if _holds_fields(field, written):
            inner_path = f"{path}.{written.number}" if field is None else _path_to(field, path, counts[field.number])
            inner_start = start + at + _header_size(written)
            inner_type = None if field is None else type_of(field)
            kept, fault = _salvaged(inner_type, written.value, inner_start, inner_path, depth + 1)
            if fault is None and written is last:
                fault = Fault(start + len(data), inner_path, "the bytes end inside it")
            if fault is not None:
                return bytes(data[:at]) + framed(written.number, written.wire_type, kept), fault
        elif written is last:
            break
        elif field is not None:
            try:
                field_value(field, [written], depth)
            except (Corrupt, CutShort) as damage:
                reason = damage.failed_check if isinstance(damage, Corrupt) else str(damage)
                return bytes(data[:at]), Fault(start + at, path, f"{reason}, in field {written.number}")
        at += len(written.encoded)
        counts[written.number] += 1
    return bytes(data[:at]), None if broken is None else Fault(start + at, path, broken)


def _holds_fields(field: Field | None, written: WireField) -> bool:
    """Part of a map's entry would be shown with a default in place of what is missing."""
    return written.wire_type == GROUP or (field is not None and field.type == "message" and field.label != "map")


def _path_to(field: Field, path: str, position: int) -> str:
    name = field.shown_name if field.is_extension else f".{field.name}"
    return path + name + (f"[{position}]" if field.label == "repeated" else "")


def _header_size(written: WireField) -> int:
    after_tag = read_varint(written.encoded, 0)[1]
    return after_tag if written.wire_type == GROUP else read_varint(written.encoded, after_tag)[1]


def _unfinished(rest: memoryview) -> WireField | None:
    """The field at the start, if all that is wrong with it lies in its content."""
    with suppress(Corrupt):
        tag, at = read_varint(rest, 0)
        if 0 < tag >> 3 < 2**29 and tag & 7 in (DELIMITED, GROUP):
            return WireField(tag >> 3, tag & 7, rest[at if tag & 7 == GROUP else read_varint(rest, at)[1] :], rest)
    return None
