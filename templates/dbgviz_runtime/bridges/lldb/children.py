"""Converts between LLDB's values and nodes."""

from __future__ import annotations

import struct

import lldb

from ...base.damage import Damage
from ...catalog.dynamic_types import is_mismatched
from ...target.memory import STRUCT_CODES
from ...tree.node_factory import open_object
from ...tree.nodes import Node, Notice, Scalar
from ...tree.proxies import MARKER, Proxies
from .locating import focus, locate
from .state import PROXY_SHAPE, PROXY_TYPE, registry, shown_type

_BASIC_TYPES = {
    "i32": lldb.eBasicTypeInt,
    "u32": lldb.eBasicTypeUnsignedInt,
    "i64": lldb.eBasicTypeLongLong,
    "u64": lldb.eBasicTypeUnsignedLongLong,
    "f32": lldb.eBasicTypeFloat,
    "f64": lldb.eBasicTypeDouble,
}

_proxies = Proxies()


def node_of(value: lldb.SBValue) -> Node | None:
    """What a value shows, behind any pointer. None where LLDB's own view is wanted, as for a mismatched type."""
    value = value.GetNonSyntheticValue()
    focus(value.GetTarget())
    if value.GetType().GetName() == PROXY_TYPE:
        data, error = value.GetData(), lldb.SBError()
        marker, handle = data.GetUnsignedInt64(error, 0), data.GetUnsignedInt64(error, 8)
        return _proxies.get(handle) if marker == MARKER else None
    type_ = shown_type(value.GetType())
    if type_ is None:
        return None
    try:
        address = locate(value)
    except Damage as damage:
        return Notice(damage)
    registry.forget_memory()  # `memory write` leaves the stop id as it was.
    if (is_pointer(value) and not address) or is_mismatched(type_, address):
        return None
    return open_object(type_, address)


def is_pointer(value: lldb.SBValue) -> bool:
    return bool(value.GetType().GetCanonicalType().IsPointerType())


def _proxy_type(target: lldb.SBTarget) -> lldb.SBType:
    type_ = target.GetBasicType(lldb.eBasicTypeUnsignedLongLong)
    for length in reversed(PROXY_SHAPE):
        type_ = type_.GetArrayType(length)
    return type_


def child_value(parent: lldb.SBValue, node: Node) -> lldb.SBValue:
    target = parent.GetTarget()
    order = "<" if target.GetByteOrder() == lldb.eByteOrderLittle else ">"
    if not isinstance(node, Scalar) or not node.is_plain_number() or node.type.size > 8:
        type_, content = _proxy_type(target), struct.pack(order + "2Q", MARKER, _proxies.add(node))
    elif node.type.kind == "bool":
        type_, content = target.GetBasicType(lldb.eBasicTypeBool), bytes([node.number])
    else:
        # Narrower integers become `int`, or LLDB would show 8-bit ones as characters.
        encoding = node.type.encoding if node.type.size >= 4 else "i32"
        type_ = target.GetBasicType(_BASIC_TYPES[encoding])
        content = _pack(order + STRUCT_CODES[encoding], node.number)
    data = lldb.SBData()
    data.SetDataWithOwnership(lldb.SBError(), content, target.GetByteOrder(), target.GetAddressByteSize())
    return parent.CreateValueFromData(node.name, data, type_)


def _pack(code: str, number: float) -> bytes:
    try:
        return struct.pack(code, number)
    except OverflowError:  # A computed float can exceed the range of its type.
        return struct.pack(code, number * float("inf"))
