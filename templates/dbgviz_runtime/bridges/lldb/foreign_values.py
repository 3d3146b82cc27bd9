"""A value of a type that dbgviz does not show, as the commands' `DebuggerValue`."""

from __future__ import annotations

from typing import Iterator

import lldb

from ...base import limits
from ...base.damage import Unavailable
from .locating import locate
from .made_values import ValueMaker
from .state import name_of


class ForeignValue:
    def __init__(self, value: lldb.SBValue, address: int | None = None, type_: lldb.SBType = None) -> None:
        """With an address and a type, `value` only lends its process. That serves an incomplete type too."""
        value = value.GetNonSyntheticValue()
        if address is None and value.GetType().GetCanonicalType().IsReferenceType():
            address, type_ = value.GetValueAsUnsigned(), value.GetType().GetCanonicalType().GetDereferencedType()
        self._address, self._origin = address, value
        self._type = (value.GetType() if address is None else type_).GetCanonicalType().GetUnqualifiedType()
        if not self._type.IsValid():
            raise Unavailable("the debug info lacks a type")
        self.type_name = name_of(self._type) or "?"
        self.size: int = self._type.GetByteSize()

    @property
    def _value(self) -> lldb.SBValue:
        if self._address is None:
            return self._origin
        maker = ValueMaker(self._origin.GetTarget())
        return maker.value_at(self._origin, "value", self._address, self._type).GetNonSyntheticValue()

    def address(self) -> int:
        return locate(self._value) if self._address is None else self._address

    def number(self) -> int:
        error = lldb.SBError()
        number = self._value.GetValueAsUnsigned(error)
        if error.Fail():
            raise Unavailable(error.GetCString())
        return int(number)

    def number_kind(self) -> str:
        flags = self._type.GetTypeFlags()
        if self._type.GetTypeClass() != lldb.eTypeClassBuiltin or not flags & lldb.eTypeIsScalar:
            return ""
        if self._type.GetBasicType() == lldb.eBasicTypeBool:
            return "bool"
        return "float" if not flags & lldb.eTypeIsInteger else "int" if flags & lldb.eTypeIsSigned else "uint"

    def inner(self, address: int) -> ForeignValue:
        type_ = self._type.GetPointeeType() or self._type.GetArrayElementType() or self._type.GetTemplateArgumentType(0)
        return ForeignValue(self._origin, address, type_)

    def members(self) -> dict[str, ForeignValue]:
        if not self._type.GetTypeClass() & (lldb.eTypeClassClass | lldb.eTypeClassStruct | lldb.eTypeClassUnion):
            return {}
        found: dict[str, ForeignValue] = {}
        names = {field.GetName() for field in self._type.fields}
        for child in filter(None, self._value):
            if child.GetName() and child.GetName() in names:
                found[child.GetName()] = ForeignValue(child)
            else:  # Two bases may each have a member of one name, as in a tuple.
                for name, member in ForeignValue(child).members().items():
                    found[f"{name} " if name in found else name] = member
        return found

    def listed(self) -> Iterator[tuple[str | None, ForeignValue]] | None:
        elements = self._value.GetSyntheticValue()
        if not elements.IsValid():
            return None
        count = elements.GetNumChildren(limits.settings.steps)
        children = map(elements.GetChildAtIndex, range(count))
        if not self.type_name.partition("<")[0].endswith("map"):
            return ((None, ForeignValue(child)) for child in children)
        return map(_entry, children if count else self._hashed_pairs())

    def _hashed_pairs(self) -> Iterator[lldb.SBValue]:
        """LLDB's own formatter finds libstdc++'s hash table empty if GCC wrote the debug info."""
        table = self._value.GetChildMemberWithName("_M_h")
        pair = table.GetType().GetCanonicalType().GetTemplateArgumentType(1)
        link = table.GetChildMemberWithName("_M_before_begin").GetChildMemberWithName("_M_nxt")
        offset = max(link.GetByteSize(), pair.GetByteAlign() if hasattr(pair, "GetByteAlign") else 0)
        maker = ValueMaker(table.GetTarget())
        for _ in range(limits.settings.steps):
            if not link.GetValueAsUnsigned():
                return
            yield maker.value_at(table, "entry", link.GetValueAsUnsigned() + offset, pair)
            link = link.GetChildMemberWithName("_M_nxt")


def _entry(pair: lldb.SBValue) -> tuple[str, ForeignValue]:
    key = pair.GetChildMemberWithName("first")
    return str(key.GetSummary() or key.GetValue()), ForeignValue(pair.GetChildMemberWithName("second"))
