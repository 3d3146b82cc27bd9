"""Finds the node that EXPR stands for.

The debugger evaluates as little as possible, and the shown children lead the rest of the way: a debugger takes
`order.items` for a method, or for a member that it has misplaced.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...base.damage import Damage, NotGenerated, Unavailable
from ...catalog.dynamic_types import dynamic_message_type
from ...catalog.types import Type
from ...tree.node_factory import open_object
from ...tree.nodes import Node, Notice
from ...tree.records import Record
from .paths import Step, split_path, split_type_at
from .session import CommandError, Session, UnknownTypeError, UsageError

if TYPE_CHECKING:
    from ...protobuf.message_contents import Contents


_NUMBER = re.compile(r"0[xX][0-9a-fA-F]+|0|[1-9][0-9]*")


class _RootError(CommandError):
    """The debugger cannot evaluate an expression."""


class _HiddenMemberError(CommandError):
    """A step leads to no child, but may mean something to the debugger."""

    def __init__(self, text: str, step: Step) -> None:
        super().__init__(text)
        self.step = step


def locate(session: Session, expression: str) -> Node:
    """The object behind any pointers. Raises CommandError rather than return a Notice."""
    expression = expression.strip()
    if not expression:
        raise UsageError("too few arguments")
    type_at = split_type_at(expression)
    if type_at is not None:
        return _locate_typed(session, *type_at)
    path = split_path(expression)
    if path is not None:
        return _locate_path(session, expression, *path)
    if split_path(expression.lstrip("*& ")) is None:
        return _open_root(session, expression)
    # Pointers are followed anyway, so `*` and `&` matter only where the operand alone leads nowhere.
    try:
        node = locate(session, expression[1:])
    except (_RootError, _HiddenMemberError, UnknownTypeError) as error:
        try:
            return _open_root(session, expression)
        except _RootError:
            raise error from None
    if expression[0] == "*" and node.type is not None and node.type.kind == "array" and node.child_count():
        return _whole(node.child(0), expression)
    return node


def is_message(node: Node) -> bool:
    return node.contents is not None or (node.type is not None and node.type.message is not None)


def contents_of(node: Node, expression: str, *, exact: bool = True, for_wire: bool = False) -> Contents:
    from ...protobuf.memory_reader import read_contents

    if node.contents is not None:
        return node.contents
    if node.type is None or node.address is None or not is_message(node):
        raise CommandError(f"{expression} is not a message")
    return read_contents(node.type, node.address, exact=exact, for_wire=for_wire)


def open_as(session: Session, type_name: str, address_expression: str) -> Node:
    type_ = _named_type(session, type_name)
    return _open_claimed(type_, _evaluate(session, address_expression)[1], address_expression)


def _locate_path(session: Session, expression: str, head: str, steps: list[Step]) -> Node:
    failure: CommandError | None = None
    settled = 0  # Prefixes that end before this have been ruled out.
    for taken, end in enumerate([len(head), *(step.end for step in steps)]):
        if end < settled:
            continue
        try:
            in_parentheses = taken == 0 and head.startswith("(")
            root = locate(session, head[1:-1]) if in_parentheses else _open_root(session, expression[:end])
            return _follow(session, root, expression, steps[taken:])
        except _HiddenMemberError as error:
            if error.step not in steps:
                raise
            failure, settled = error, error.step.end
        except UnknownTypeError as error:
            failure = failure if isinstance(failure, _HiddenMemberError) else error
        except _RootError as error:
            # After a type that we do not show, another runtime may yet know the way.
            if isinstance(failure, UnknownTypeError):
                raise UnknownTypeError(f"{error}; {failure}") from None
            failure = failure or error
    assert failure is not None
    raise failure


def _locate_typed(session: Session, type_name: str, rest: str) -> Node:
    """The address is the first prefix that is a number, a void* or a message, or else the last that evaluates."""
    type_ = _named_type(session, type_name)
    head, steps = split_path(rest) or (rest, [])
    address = taken = 0
    for count, end in enumerate([len(head), *(step.end for step in steps)]):
        try:
            name, address = _evaluate(session, rest[:end])
        except _RootError:
            if count == 0:
                raise
            break
        taken = count
        shown = session.registry.find(name) if name else None
        if name in ("", "void") or (shown is not None and (shown is type_ or shown.is_message)):
            break
    return _follow(session, _open_claimed(type_, address, rest), rest, steps[taken:])


def _evaluate(session: Session, expression: str) -> tuple[str, int]:
    if _NUMBER.fullmatch(expression):
        return "", int(expression, 0)
    if split_path(expression) == (expression, []) and expression.startswith("("):
        return _evaluate(session, expression[1:-1].strip())
    try:
        return session.evaluate(expression)
    except Damage as damage:
        raise _RootError(f"{expression}: {_reason(damage)}") from None


def _reason(damage: Damage) -> str:
    return damage.reason.rstrip(".") if isinstance(damage, Unavailable) else str(damage)


def _named_type(session: Session, name: str) -> Type:
    message = session.registry.find_message(name.lstrip("."))
    found = session.registry.find(name.lstrip(":")) or (message and session.registry.find(message.name)) or message
    if found is None:
        raise UnknownTypeError(f"no loaded file has the type {name}; give its C++ or schema name in full")
    return found


def _open_root(session: Session, expression: str) -> Node:
    name, address = _evaluate(session, expression)
    if name in ("", "void"):
        raise UnknownTypeError(f"{expression} does not say what it points to; use TYPE@{expression}")
    type_ = session.registry.find(name) or session.registry.find_container(name)
    if type_ is None:
        raise UnknownTypeError(f"{expression} is of type {name}, which no loaded file shows")
    return _open(type_, address, expression)


def _open(type_: Type, address: int, expression: str) -> Node:
    if not address:
        raise CommandError(f"{expression} is null")
    if type_.is_message_base:
        try:
            type_ = dynamic_message_type(type_, address)
        except Unavailable as damage:
            raise UnknownTypeError(f"{expression}: {_reason(damage)}") from None
    return _whole(open_object(type_, address), expression)


def _open_claimed(type_: Type, address: int, expression: str) -> Node:
    """Checks the type that the user named against the message's vtable."""
    if address and type_.message is not None:
        try:
            actual = dynamic_message_type(type_, address).name
        except Damage as damage:
            if isinstance(damage, NotGenerated) or not isinstance(damage, Unavailable):
                raise CommandError(f"{address:#x} holds no {type_.name}: {_reason(damage)}") from None
            actual = type_.name  # The program offers no evidence either way.
        if actual != type_.name:
            raise CommandError(f"{address:#x} holds a {actual}, not a {type_.name}")
    return _open(type_, address, expression)


def _whole(node: Node, expression: str) -> Node:
    node = node.pointee()
    if isinstance(node, Notice):
        raise CommandError(f"{expression}: {_reason(node.damage)}")
    return node


def _follow(session: Session, node: Node, expression: str, steps: list[Step]) -> Node:
    # A debugger may misplace a message's members, and takes a subscript on a pointer to a container for another one.
    debugger_agrees = True
    for step in steps:
        child = node.child_named(step.name) or _child_by_variable(session, node, step)
        message = None if node.type is None else node.type.message
        debugger_agrees &= not (_is_container(node) if step.is_subscript else is_message(node))
        if child is None:
            if message is not None and any(field.name == step.name for field in message.fields):
                raise CommandError(f"{expression[: step.end]} is not set")
            text = f"{expression[: step.start]} has no child {step.name}"
            raise _HiddenMemberError(text, step) if debugger_agrees else CommandError(text)
        node = _whole(child, expression[: step.end])
    return node


def _is_container(node: Node) -> bool:
    if not isinstance(node, Record):
        return not is_message(node)
    return not is_message(node) and (node.is_list() or any(each.element_count is not None for each in node.sections))


def _child_by_variable(session: Session, node: Node, step: Step) -> Node | None:
    """As in `items[i]`."""
    if not step.is_subscript or step.name.startswith('["') or not _is_container(node):
        return None
    try:
        name, number = _evaluate(session, step.name[1:-1])
    except _RootError:
        return None
    return None if name else node.child_named(f"[{number}]")
