"""Makes LLDB's values from bytes or from an address, in the program's byte order."""

from __future__ import annotations

import struct
import sys

import lldb

from ...target.memory import STRUCT_CODES

_OWN_PREFIX = "<" if sys.byteorder == "little" else ">"


def struct_prefix(target: lldb.SBTarget) -> str:
    return "<" if target.GetByteOrder() == lldb.eByteOrderLittle else ">"


def from_bytes(parent: lldb.SBValue, name: str, content: bytes, type_: lldb.SBType) -> lldb.SBValue:
    target, data = parent.GetTarget(), lldb.SBData()
    data.SetDataWithOwnership(lldb.SBError(), content, target.GetByteOrder(), target.GetAddressByteSize())
    return parent.CreateValueFromData(name, data, type_)


def pointer_to(parent: lldb.SBValue, address: int, type_: lldb.SBType) -> lldb.SBValue:
    target = parent.GetTarget()
    content = struct.pack(struct_prefix(target) + STRUCT_CODES[f"u{8 * target.GetAddressByteSize()}"], address)
    return from_bytes(parent, "", content, type_.GetPointerType())


def value_at(parent: lldb.SBValue, name: str, address: int, type_: lldb.SBType) -> lldb.SBValue:
    """LLDB's own function writes the address in this machine's byte order, and reads it in the program's."""
    if struct_prefix(parent.GetTarget()) == _OWN_PREFIX:
        return parent.CreateValueFromAddress(name, address, type_)
    return pointer_to(parent, address, type_).CreateChildAtOffset(name, 0, type_)
