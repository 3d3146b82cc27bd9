"""Makes LLDB's values from bytes or from an address, in the program's byte order."""

from __future__ import annotations

import struct
import sys
from typing import NamedTuple

import lldb

from ...target.memory import STRUCT_CODES


class MadeType(NamedTuple):
    type: lldb.SBType
    size: int


class ValueMaker:
    """It asks the target each thing once, as a pane may want thousands of values."""

    def __init__(self, target: lldb.SBTarget) -> None:
        self._target = target
        self._order, self._pointer_size = target.GetByteOrder(), target.GetAddressByteSize()
        is_little = self._order == lldb.eByteOrderLittle
        self.struct_prefix = "<" if is_little else ">"
        self._has_own_order = is_little == (sys.byteorder == "little")
        self._types: dict[tuple[int, tuple[int, ...]], MadeType] = {}

    def basic_type(self, kind: int, shape: tuple[int, ...] = ()) -> MadeType:
        """With a shape, an array of it."""
        if (kind, shape) not in self._types:
            type_ = self._target.GetBasicType(kind)
            for length in reversed(shape):
                type_ = type_.GetArrayType(length)
            self._types[kind, shape] = MadeType(type_, type_.GetByteSize())
        return self._types[kind, shape]

    def from_bytes(self, parent: lldb.SBValue, name: str, content: bytes, type_: lldb.SBType) -> lldb.SBValue:
        data = lldb.SBData()
        data.SetDataWithOwnership(lldb.SBError(), content, self._order, self._pointer_size)
        data.thisown = False  # A persistent copy, such as `$0`, points at these bytes without keeping them alive.
        return parent.CreateValueFromData(name, data, type_)

    def pointer_to(self, parent: lldb.SBValue, address: int, type_: lldb.SBType) -> lldb.SBValue:
        content = struct.pack(self.struct_prefix + STRUCT_CODES[f"u{8 * self._pointer_size}"], address)
        return self.from_bytes(parent, "", content, type_.GetPointerType())

    def value_at(self, parent: lldb.SBValue, name: str, address: int, type_: lldb.SBType) -> lldb.SBValue:
        """LLDB's own function writes the address in this machine's byte order, and reads it in the program's."""
        if self._has_own_order:
            return parent.CreateValueFromAddress(name, address, type_)
        return self.pointer_to(parent, address, type_).CreateChildAtOffset(name, 0, type_)
