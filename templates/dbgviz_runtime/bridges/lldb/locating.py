"""Finds where an LLDB value or variable is, without running the program's code."""

from __future__ import annotations

import re
from contextlib import suppress

import lldb

from ...base.damage import Damage, Unavailable
from ...catalog.dynamic_types import dynamic_message_type
from ...catalog.types import Type
from .state import is_indirect, name_of, record_type, shown_type

_INDEX = re.compile(r"\[(-?\d+)\]$")


def locate(value: lldb.SBValue) -> int:
    """The address of an object, or of the one behind a pointer or reference."""
    type_ = value.GetType().GetCanonicalType()
    if type_.IsPointerType() or type_.IsReferenceType():
        return address_in(value)
    address = value.GetLoadAddress()
    if address == lldb.LLDB_INVALID_ADDRESS:
        raise Unavailable("the value is not in memory")
    index = _INDEX.search(value.GetName() or "")
    return int(address) if index is None else _element_address(type_, int(address), int(index.group(1)))


def address_in(pointer: lldb.SBValue) -> int:
    error = lldb.SBError()
    address = pointer.GetValueAsUnsigned(error)
    if error.Fail():
        raise Unavailable(pointer.GetError().GetCString() or "optimized out")
    return int(address)


def saved_bytes(value: lldb.SBValue) -> bytes | None:
    """The bytes of an object that LLDB holds itself: the result of an expression, or a variable in registers."""
    is_held = value.GetValueType() == lldb.eValueTypeConstResult or value.GetLoadAddress() == lldb.LLDB_INVALID_ADDRESS
    if not is_held or is_indirect(value.GetType()) or value.GetError().Fail():
        return None
    data = value.GetData()
    return (data.GetByteSize() and data.ReadRawData(lldb.SBError(), 0, data.GetByteSize())) or None


def original_of(copy: lldb.SBValue, type_: Type, saved: bytes) -> int | None:
    """On a core, an expression's result has no address, and LLDB 19 cuts its end off if a base class is incomplete. A
    variable of the frame that starts with the same bytes, or that points at them, supplies the rest.
    """
    frame = copy.GetProcess().GetSelectedThread().GetSelectedFrame()
    for candidate in frame.GetVariables(True, True, True, True):
        with suppress(Damage):
            address = locate(candidate.GetNonSyntheticValue()) if shown_type(candidate.GetType()) is type_ else 0
            if address and type_.memory.read(address, len(saved)) == saved:
                return address
    return None


def _element_address(element: lldb.SBType, claimed: int, index: int) -> int:
    """LLDB 19 takes a message whose base is incomplete to be too small, and steps through arrays by that size."""
    shown = shown_type(element)
    if shown is None or shown.message is None or element.GetByteSize() == shown.size:
        return claimed
    for address in (claimed + index * (shown.size - element.GetByteSize()), claimed):
        with suppress(Damage):
            if dynamic_message_type(shown, address) is shown:
                return int(address)
    raise Unavailable("LLDB misjudges this element's size, and no such message is at its place")


def as_generated(value: lldb.SBValue) -> lldb.SBValue:
    """LLDB may find a derived class that was not generated, behind a pointer to a base that was."""
    declared = value.GetStaticValue().GetNonSyntheticValue() if value.IsDynamic() else value
    return declared if shown_type(value.GetType()) is None and shown_type(declared.GetType()) is not None else value


def variable(expression: str, target: lldb.SBTarget, frame: lldb.SBFrame) -> lldb.SBValue:
    value = frame.GetValueForVariablePath(expression)
    if not value.IsValid():
        value = target.FindFirstGlobalVariable(expression)
    if not value.IsValid():
        raise Unavailable("no such variable or member here; for a cast or an address, use TYPE@ADDRESS")
    return as_generated(value.GetNonSyntheticValue())


def evaluate(expression: str, target: lldb.SBTarget, frame: lldb.SBFrame) -> tuple[str, int]:
    """Takes variable paths and registers only, since LLDB's full expressions may run code."""
    if expression.startswith("$"):
        register = frame.FindRegister(expression[1:])
        if register.IsValid() and register.GetError().Success():
            return "", int(register.GetValueAsUnsigned())
    value = variable(expression, target, frame)
    type_ = value.GetType().GetCanonicalType()
    referent = type_.GetDereferencedType().GetCanonicalType()
    is_integer = referent.GetTypeFlags() & lldb.eTypeIsInteger
    if type_.IsReferenceType() and (is_integer or referent.IsPointerType()):
        value = value.Dereference().GetNonSyntheticValue()
    if not is_integer:
        return name_of(record_type(value.GetType())) or "?", locate(value)
    if value.GetError().Fail():
        raise Unavailable(value.GetError().GetCString())
    is_signed = referent.GetTypeFlags() & lldb.eTypeIsSigned
    return "", int(value.GetValueAsSigned() if is_signed else value.GetValueAsUnsigned())
