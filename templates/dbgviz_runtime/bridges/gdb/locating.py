"""Finds where a GDB value or expression is, without running the program's code."""

from __future__ import annotations

import re

import gdb

from ...base.damage import Unavailable
from .borrowed_types import is_unset, real_type
from .state import shown_type

_ASSIGNMENT = re.compile(r"\+\+|--|<<=|>>=|(?<![=!<>])=(?!=)")


def locate(value: gdb.Value) -> int:
    """The address of an object, or of the one behind a pointer or reference."""
    try:
        if value.is_optimized_out:
            raise Unavailable("optimized out")
        code = value.type.strip_typedefs().code
        if code == gdb.TYPE_CODE_PTR:
            return int(value)
        if code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            value = value.referenced_value()
        if value.address is None:
            raise Unavailable("the value is not in memory")
        return int(value.address)
    except gdb.error as error:
        raise Unavailable(str(error)) from None


def evaluate(expression: str) -> tuple[str, int]:
    if _ASSIGNMENT.search(expression):
        raise Unavailable("the expression would change the program")
    allowed_calls = "on" if gdb.parameter("may-call-functions") else "off"
    gdb.execute("set may-call-functions off", to_string=True)
    try:
        value = gdb.parse_and_eval(expression)
        type_ = value.type.strip_typedefs()
        if type_.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            value = value.referenced_value()
            type_ = value.type.strip_typedefs()
        if type_.code == gdb.TYPE_CODE_INT:
            return "", int(value)
    except gdb.error as error:
        raise Unavailable(str(error)) from None
    finally:
        gdb.execute(f"set may-call-functions {allowed_calls}", to_string=True)
    if type_.code == gdb.TYPE_CODE_PTR:
        type_ = type_.target().strip_typedefs()
    address, declared = locate(value), shown_type(type_)
    if declared and is_unset(declared, address):
        raise Unavailable("that message is not set")
    real = declared and real_type(declared, address)
    return real.name if real and real is not declared else str(type_.unqualified()), address
