"""A message's unknown fields in wire format, through the `metadata` and `unknown_field` roles."""

from __future__ import annotations

from ..base import limits
from ..base.damage import Corrupt, CutShort, Unavailable
from ..base.wire import DELIMITED, END_GROUP, FIXED32, FIXED64, VARINT, varint
from ..catalog.elements import element_groups
from ..catalog.messages import Message
from ..catalog.role_keys import MetadataRole, UnknownFieldRole
from ..catalog.types import Type


def unknown_bytes(message: Message, this: int) -> bytes:
    offset, storage = message.metadata
    view, address = storage.view, this + offset
    key = MetadataRole.LITE if message.is_lite else MetadataRole.FULL
    if view is None or key not in view.entries:
        raise Unavailable(f"the view of {storage.name} does not reach unknown fields")
    holder = view.entry(key, address)
    if holder is None:
        return b""
    if message.is_lite:
        return holder.type.read_text(holder.code(address))
    return _encode_set(holder.type, holder.code(address), set(), 0)


def _encode_set(type_: Type, address: int, seen: set[int], depth: int) -> bytes:
    if address in seen:
        raise Corrupt(f"unknown fields loop at {address:#x}")
    if depth > limits.WIRE_DEPTH:
        raise CutShort(f"unknown groups nested more than {limits.WIRE_DEPTH} deep")
    seen.add(address)
    pieces = []
    for group, owner in element_groups(type_, address):
        view = group.element.type.view
        if view is None:
            raise Unavailable(f"{group.element.type.name} has no view as an unknown field")
        for this in group.addresses(owner):
            number, wire_type = view.number(UnknownFieldRole.NUMBER, this), view.number(UnknownFieldRole.TYPE, this)
            value = view.entry(UnknownFieldRole.VALUE, this)
            if value is None or not 0 < number < 2**29:
                raise Corrupt(f"an unknown field numbered {number}")
            pieces.append(varint(number << 3 | wire_type))
            if wire_type == VARINT:
                pieces.append(varint(value.scalar(this)))
            elif wire_type in (FIXED32, FIXED64):
                pieces.append(value.scalar(this).to_bytes(value.type.size, "little"))
            elif wire_type == DELIMITED:
                data = value.type.read_text(value.code(this))
                pieces += [varint(len(data)), data]
            else:
                pieces.append(_encode_set(value.type, value.code(this), seen, depth + 1))
                pieces.append(varint(number << 3 | END_GROUP))
    return b"".join(pieces)
