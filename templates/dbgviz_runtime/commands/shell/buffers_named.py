"""The plain buffer that an EXPR stands for, whether a loaded file or only the debugger knows its type."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Sequence

from ...base.damage import Damage, or_damage
from ...catalog.elements import sole_array
from ...catalog.types import Type
from ...tensors.buffers import Buffer, Form
from ...tensors.element_types import COMPLEX_TYPES, ELEMENT_TYPES, ElementType
from ...tensors.role_storage import element_name
from ...tree.nodes import Node, Scalar, String
from ...tree.records import Record
from .foreign_types import DebuggerValue, element_run, is_array, is_pointer, owned_array
from .locating import evaluate
from .raw_bytes import bytes_of
from .reaching import ForeignBytes
from .session import CommandError, Session

_SMALL_CLASS = 2


def node_buffer(session: Session, node: Node, expression: str, form: Form) -> Buffer | None:
    """A string is one only if the user says what it holds."""
    if isinstance(node, ForeignBytes):
        return foreign_buffer(session, expression, node.value, form)
    if isinstance(node, String) and any(each is not None for each in form):
        if node.characters is not None and node.characters[1] is None:
            return _in_memory(session, node.characters[0], None, 1, ELEMENT_TYPES["uint8"], "char")
        data, order = bytes(bytes_of(session, node, expression)), session.registry.any_memory().byte_order
        return Buffer(
            lambda start, size: data[start : start + size], [len(data)], 1, ELEMENT_TYPES["uint8"], "char", order
        )
    if isinstance(node, Scalar) and form.shape is not None:
        if node.type.kind == "pointer":
            return _in_memory(session, _non_null(node.number, expression), None, 0, None, "")
        return None if node.address is None else _of_type(session, node.address, None, node.type)
    if not isinstance(node, Record):
        return None
    if node.type.kind == "array":
        return _of_type(session, node.address, [], node.type)
    array = sole_array(node.type)
    span = None if array is None or array.indirect or node.view is None else array.span(node.address)
    return None if array is None or span is None else _of_type(session, span[0], [span[1]], array.element.type)


def _of_type(session: Session, address: int, shape: list[int] | None, held: Type) -> Buffer | None:
    while shape is not None and held.kind == "array" and held.target is not None:
        shape, held = [*shape, held.length], held.target
    name = or_damage(element_name, held)
    if isinstance(name, Damage) or name == "string":
        return None
    return _in_memory(session, address, shape, held.size, ELEMENT_TYPES[name], held.name)


def foreign_buffer(session: Session, expression: str, value: DebuggerValue | None, form: Form) -> Buffer | None:
    """`value` is where the path has led. It has followed every pointer, so the debugger must tell if there was one."""
    registry, pointer = session.registry, None
    with suppress(Damage):
        whole = session.console.value_of(expression)
        pointer = whole if is_pointer(whole) else None
    pointer = pointer or (value and owned_array(value))
    if pointer is not None and not (value is not None and is_pointer(pointer.inner(0))):
        value = pointer.inner(_non_null(pointer.number(), expression))
    if value is None:
        return _at_address(session, expression, form)
    # A pointer to an array may lead to the first of many rows.
    is_first_row = pointer is not None and is_array(value) and form.shape is not None and not expression.startswith("&")
    run = None if is_first_row else element_run(value, registry)
    if run is not None:
        return _of_value(session, run.start, [len(run)], value.inner(run.start), form)
    return _of_value(session, value.address(), None, value, form) if pointer or value.number_kind() else None


def _at_address(session: Session, expression: str, form: Form) -> Buffer | None:
    with suppress(CommandError):
        name, address = evaluate(session, expression)
        if not name and any(each is not None for each in form):
            return _in_memory(session, address, None, 0, None, "")
    return None


def _of_value(
    session: Session, address: int, shape: list[int] | None, held: DebuggerValue, form: Form
) -> Buffer | None:
    """The elements of an array of arrays lie side by side too."""
    while is_array(held) and (run := element_run(held, session.registry)) is not None:
        shape, held = None if shape is None else [*shape, len(run)], held.inner(address)
    element = _element_of(held)
    # A class as small as this is mostly a number, such as a half. The bytes of a container are not what it holds.
    may_be_number = held.size <= _SMALL_CLASS or (form.element is not None and "<" not in held.type_name)
    if element is None and (is_pointer(held) or not may_be_number or (not held.size and held.type_name != "void")):
        return None
    return _in_memory(session, address, shape, held.size, element, held.type_name)


def _element_of(value: DebuggerValue) -> ElementType | None:
    kind = value.number_kind()
    if kind == "float" and value.size == 2 and "bf" in value.type_name:
        return ELEMENT_TYPES["bfloat16"]
    return ELEMENT_TYPES.get(
        COMPLEX_TYPES.get(re.sub(r"::__\w+::", "::", value.type_name))
        or (kind if kind == "bool" else f"{kind}{8 * value.size}")
    )


def _non_null(address: int, expression: str) -> int:
    if not address:
        raise CommandError(f"{expression} is null")
    return address


def _in_memory(
    session: Session, address: int, shape: Sequence[int] | None, width: int, element: ElementType | None, name: str
) -> Buffer:
    memory = session.registry.any_memory()
    return Buffer(
        lambda start, size: memory.read(address + start, size), shape, width, element, name, memory.byte_order
    )
