"""GDB's types, as the `DebugType` that verification compares."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property

import gdb

from ...target.program import DebugMember

_KINDS = {
    gdb.TYPE_CODE_BOOL: "bool",
    gdb.TYPE_CODE_INT: "int",
    gdb.TYPE_CODE_CHAR: "int",
    gdb.TYPE_CODE_FLT: "float",
    gdb.TYPE_CODE_ENUM: "enum",
    gdb.TYPE_CODE_ARRAY: "array",
    **dict.fromkeys((gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF), "pointer"),
    **dict.fromkeys((gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION), "record"),
}


def find(name: str, objfiles: list[gdb.Objfile] | None) -> GdbType | None:
    try:
        if objfiles is None:
            return GdbType(gdb.lookup_type(name))
        for objfile in objfiles:
            for look_up in (objfile.lookup_global_symbol, objfile.lookup_static_symbol):
                symbol = look_up(name, gdb.SYMBOL_STRUCT_DOMAIN)
                if symbol is not None and symbol.type is not None:
                    return GdbType(symbol.type)
    except (gdb.error, UnicodeError):
        pass
    return None


def find_constant(name: str, objfiles: list[gdb.Objfile]) -> int | None:
    with suppress(gdb.error, UnicodeError, TypeError):
        for objfile in objfiles:
            symbol = objfile.lookup_global_symbol(name) or objfile.lookup_static_symbol(name)
            if symbol is not None:
                return int(symbol.value())
    return None


class GdbType:
    def __init__(self, type_: gdb.Type) -> None:
        self._type = type_.strip_typedefs()
        self.kind, self.name = _KINDS.get(self._type.code, ""), self._type.tag or self._type.name or ""
        self.size = self._type.sizeof or None

    def is_signed(self) -> bool:
        return (
            int(gdb.Value(b"\xff" * self._type.sizeof, self._type)) < 0
            if self._type.sizeof <= 8
            else "unsigned" not in self.name
        )

    def target(self) -> GdbType:
        return GdbType(self._type.target())

    def members(self) -> list[DebugMember] | None:
        return self._members

    @cached_property
    def _members(self) -> list[DebugMember] | None:
        if self.kind != "record" or self.size is None:
            return None
        found = []
        for field in self._type.fields():
            if hasattr(field, "bitpos") and not field.artificial and field.type is not None:  # A static one has none.
                is_placed = field.bitpos is not None and field.bitpos >= 0  # A virtual base has no fixed place.
                name, offset = "" if field.is_base_class else field.name or "", field.bitpos if is_placed else None
                found.append(DebugMember(name, GdbType(field.type), offset, field.bitsize, field.is_base_class))
        return found

    def enumerators(self) -> dict[str, int]:
        return {field.name or "": field.enumval for field in self._type.fields()}
