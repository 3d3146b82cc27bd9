"""LLDB's types, as the `DebugType` that verification compares."""

from __future__ import annotations

from functools import cached_property

import lldb

from ...target.program import DebugMember

_KINDS = {
    lldb.eTypeClassEnumeration: "enum",
    lldb.eTypeClassArray: "array",
    **dict.fromkeys((lldb.eTypeClassPointer, lldb.eTypeClassReference), "pointer"),
    **dict.fromkeys((lldb.eTypeClassClass, lldb.eTypeClassStruct, lldb.eTypeClassUnion), "record"),
}


def find(name: str, scope: lldb.SBTarget | lldb.SBModule) -> LldbType | None:
    # Without the leading colons, LLDB would take a class of this name from any namespace.
    found = scope.FindFirstType(f"::{name}")
    if not found.IsValid() and name.endswith("::Impl_"):
        outer = scope.FindFirstType(f"::{name.rpartition('::')[0]}")
        found = outer.FindDirectNestedType("Impl_") if hasattr(outer, "FindDirectNestedType") else found
    return LldbType(found) if found.IsValid() else None


def find_constant(name: str, scope: lldb.SBTarget | lldb.SBModule, target: lldb.SBTarget) -> int | None:
    outer, _, member = name.rpartition("::")
    holder = scope.FindFirstType(f"::{outer}") if outer else lldb.SBType()
    if holder.IsValid() and hasattr(holder, "GetStaticFieldWithName"):
        values = [holder.GetStaticFieldWithName(member).GetConstantValue(target)]
    else:
        found = target.FindGlobalVariables(name, 16) if scope is target else scope.FindGlobalVariables(target, name, 16)
        values = [each for each in found if each.GetName() in (name, f"::{name}")]
    error = lldb.SBError()
    number = values[0].GetValueAsSigned(error) if values else None
    return number if error.Success() else None


def _builtin_kind(type_: lldb.SBType) -> str:
    if type_.GetBasicType() == lldb.eBasicTypeBool:
        return "bool"
    flags = type_.GetTypeFlags() if type_.GetTypeClass() == lldb.eTypeClassBuiltin else 0
    return "float" if flags & lldb.eTypeIsFloat else "int" if flags & lldb.eTypeIsInteger else ""


class LldbType:
    def __init__(self, type_: lldb.SBType) -> None:
        self._type = type_.GetCanonicalType().GetUnqualifiedType()
        self.kind = _KINDS.get(self._type.GetTypeClass()) or _builtin_kind(self._type)
        self.name = self._type.GetName() or ""

    @cached_property
    def _is_laid_out(self) -> bool:
        """LLDB 19 gets the size and some offsets wrong if a base is incomplete."""
        if self.kind != "record":
            return True
        bases = (LldbType(base.GetType()) for base in self._type.bases)
        return bool(self._type.IsTypeComplete()) and all(base._is_laid_out for base in bases)

    @property
    def size(self) -> int | None:
        # LLDB gives a reference the size of its target, and may take an array for one of a single element.
        is_trusted = self._is_laid_out and self.kind != "array" and not self._type.IsReferenceType()
        return int(self._type.GetByteSize()) if is_trusted else None

    def is_signed(self) -> bool | None:
        """LLDB takes the sign of a plain `char` from the machine, whatever the debug info says."""
        return None if self.name == "char" else bool(self._type.GetTypeFlags() & lldb.eTypeIsSigned)

    def target(self) -> LldbType:
        type_ = self._type
        if self.kind == "array":
            return LldbType(type_.GetArrayElementType())
        return LldbType(type_.GetDereferencedType() if type_.IsReferenceType() else type_.GetPointeeType())

    def members(self) -> list[DebugMember] | None:
        return self._members

    @cached_property
    def _members(self) -> list[DebugMember] | None:
        if self.kind != "record" or not self._type.IsTypeComplete():
            return None
        virtual = {base.GetName() for base in self._type.vbases}

        def member(part: lldb.SBTypeMember, is_base: bool) -> DebugMember:
            is_placed = self._is_laid_out and not (is_base and part.GetName() in virtual)
            name, offset = "" if is_base else part.GetName() or "", part.GetOffsetInBits() if is_placed else None
            return DebugMember(name, LldbType(part.GetType()), offset, part.GetBitfieldSizeInBits(), is_base)

        return [member(each, False) for each in self._type.fields] + [member(each, True) for each in self._type.bases]

    def enumerators(self) -> dict[str, int]:
        return {each.GetName(): each.GetValueAsSigned() for each in self._type.GetEnumMembers()}
