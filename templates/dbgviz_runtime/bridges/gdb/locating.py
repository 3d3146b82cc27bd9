"""Finds where a GDB value or expression is, without running the program's code."""

from __future__ import annotations

import re

import gdb

from ...base.damage import Unavailable
from .program import GdbProgram
from .state import RECORDS, lent_types, record_tag

_ASSIGNMENT = r"\+\+|--|<<=|>>=|(?<![=!<>])=(?!=)"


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


def saved_bytes(value: gdb.Value) -> bytes | None:
    """The bytes of an object that GDB has read already, which may have been long ago."""
    type_ = value.type.strip_typedefs()
    if value.is_lazy or type_.code not in RECORDS or not type_.sizeof or value.is_optimized_out:
        return None
    try:
        characters = value.cast(gdb.lookup_type("unsigned char").array(type_.sizeof - 1))
        return characters.string("latin-1", length=type_.sizeof).encode("latin-1")
    except gdb.error:
        return None


def parse(expression: str) -> gdb.Value:
    """The value, behind any reference."""
    if re.search(_ASSIGNMENT, expression):
        raise Unavailable("the expression would change the program")
    allowed_calls = "on" if gdb.parameter("may-call-functions") else "off"
    gdb.execute("set may-call-functions off", to_string=True)
    try:
        return without_reference(gdb.parse_and_eval(expression))
    except gdb.error as error:
        raise Unavailable(str(error)) from None
    finally:
        gdb.execute(f"set may-call-functions {allowed_calls}", to_string=True)


def without_reference(value: gdb.Value) -> gdb.Value:
    is_reference = value.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
    return value.referenced_value() if is_reference else value


def current_address(value: gdb.Value) -> int:
    """Commands read memory, so they refuse a copy that differs from it."""
    saved = saved_bytes(value)
    if saved is not None and value.address is None:
        raise Unavailable("the value is not in memory; name the object that it is a copy of")
    if saved is not None and GdbProgram().read(int(value.address or 0), len(saved)) != saved:
        raise Unavailable("this is a saved copy, and the object has changed since; name the object itself")
    return locate(value)


def name_of(type_: gdb.Type) -> str:
    """Without the keyword that GDB puts first in a C program."""
    return re.sub(r"^(?:struct|union) ", "", str(type_.unqualified()))


def evaluate(expression: str) -> tuple[str, int]:
    value = parse(expression)
    type_ = value.type.strip_typedefs()
    if type_.code == gdb.TYPE_CODE_INT:
        try:
            return "", int(value)
        except gdb.error as error:
            raise Unavailable(str(error)) from None
    if type_.code == gdb.TYPE_CODE_PTR:
        type_ = type_.target().strip_typedefs()
    address = current_address(value)
    if record_tag(type_) in lent_types:
        from .borrowed_types import placed_at

        subject = placed_at(type_, address)
        if subject is not None:
            if subject.type is None or not subject.address:
                raise Unavailable("that is not set")
            return subject.type.name, subject.address
    return name_of(type_), address
