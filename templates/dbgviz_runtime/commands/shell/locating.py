"""Finds the node that EXPR stands for.

The debugger evaluates as little as possible, and the shown children lead the rest of the way: a debugger takes
`order.items` for a method, or for a member that it has misplaced.
"""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from ...base.damage import Damage, Unavailable, or_damage
from ...catalog.dynamic_types import dynamic_message_type, is_named_like_base
from ...catalog.messages import Field
from ...catalog.types import Type
from ...tree.node_factory import open_object
from ...tree.nodes import Node, Notice
from .contents import is_message
from .paths import Step, is_selection, split_path, split_type_at, steps_of
from .session import CommandError, NotSetError, Session, UnknownTypeError, UsageError, library_note, not_shown
from .steps import child_at, field_named, is_container, no_such_child
from .stop_names import stop_names

if TYPE_CHECKING:
    from .foreign_types import DebuggerValue

_NUMBER = re.compile(r"0[xX][0-9a-fA-F]+|0|[1-9][0-9]*")


class DamagedError(CommandError):
    """An expression leads to an object that cannot be shown."""


class _RootError(CommandError):
    """The debugger cannot evaluate an expression."""


class ForeignTypeError(UnknownTypeError):
    """An expression is of a type that no loaded file shows."""

    def __init__(self, text: str, value: DebuggerValue | None = None) -> None:
        super().__init__(text)
        self.value = value


class _UnreadableError(UnknownTypeError):
    """An expression is of a message that nothing describes."""


class _PastTheEndError(UnknownTypeError, NotSetError):
    """A container or a holder lacks what was asked for. The debugger would not notice."""


class _HiddenMemberError(CommandError):
    """A step leads to no child, but may mean something to the debugger."""

    def __init__(self, text: str, step: Step) -> None:
        super().__init__(text)
        self.step = step


def locate(session: Session, expression: str) -> Node:
    """The object behind any pointers. Raises CommandError rather than return a Notice."""
    expression = stop_names.spelt_out(expression.strip())
    if not expression:
        raise UsageError("too few arguments")
    if is_selection(expression):
        raise CommandError(f"{expression} may choose several objects, and only one can stand here")
    type_at = split_type_at(expression)
    if type_at is not None:
        return _locate_typed(session, *type_at)
    path = split_path(expression)
    if path is not None:
        return _locate_path(session, expression, *path)
    if split_path(expression.lstrip("*& ")) is None:
        return _locate_path(session, expression, expression, [])
    # Pointers are followed anyway, so `*` and `&` matter only where the operand alone leads nowhere.
    try:
        node = locate(session, expression[1:])
    except (_RootError, _HiddenMemberError, UnknownTypeError) as error:
        try:
            return _open_root(session, expression)
        except _RootError:
            raise error from None
    if expression[0] == "*" and node.type is not None and node.type.kind == "array" and node.child_count():
        return whole(node.child(0), expression)
    return node


def locate_field(session: Session, expression: str) -> tuple[Field, Node]:
    """The field that the last step of a path names, whether or not it is set, and the message that it belongs to."""
    if not expression:
        raise UsageError("too few arguments")
    steps = steps_of(expression)
    if steps and not steps[-1].is_subscript and not steps[-1].argument:
        owner = locate(session, expression[: steps[-1].start])
        field = field_named(owner, steps[-1])
        if field is not None:
            return field, owner
    locate(session, expression)  # Its error is the better one.
    raise CommandError(f"{expression} is not a field of a message; name one, as in order.items[0].sku")


def open_as(session: Session, type_name: str, address_expression: str) -> Node:
    type_ = named_type(session, type_name)
    return _open_claimed(type_, evaluate(session, address_expression)[1], address_expression)


def _locate_path(session: Session, expression: str, head: str, steps: list[Step]) -> Node:
    failure: CommandError | None = None
    settled = 0  # Prefixes that end before this have been ruled out.
    for taken, end in enumerate([len(head), *(step.end for step in steps)]):
        if end < settled:
            continue
        try:
            in_parentheses = taken == 0 and head.startswith("(") and split_path(head) is not None
            try:
                root = locate(session, head[1:-1]) if in_parentheses else _open_root(session, expression[:end])
                rest = steps[taken:]
            except ForeignTypeError as error:
                root, rest = _reach(session, expression, end, steps[taken:], error)
            return follow(session, root, expression, rest)
        except _PastTheEndError:
            raise
        except _HiddenMemberError as error:
            if error.step not in steps:
                raise
            failure, settled = error, error.step.end
        except UnknownTypeError as error:
            failure = failure if isinstance(failure, _HiddenMemberError) else error
        except _RootError as error:
            # After a type that we do not show, another runtime may yet know the way.
            if isinstance(failure, (ForeignTypeError, _UnreadableError)):
                raise failure from None
            if isinstance(failure, UnknownTypeError):
                raise UnknownTypeError(f"{error}; {failure}") from None
            failure = failure or error
    assert failure is not None
    raise failure


def _reach(
    session: Session, expression: str, end: int, steps: list[Step], failure: CommandError
) -> tuple[Node, list[Step]]:
    """Goes on through types that only the debugger knows. Gives the first that dbgviz shows, and the steps left."""
    from .reaching import DeadEndError, bytes_node, reach

    try:
        type_, address, taken = reach(session, expression, end, steps, partial(integer_value, session))
    except DeadEndError as error:
        node = None if error.value is None else bytes_node(error.value, session.registry)
        if node is not None:
            return node, []
        raise (_PastTheEndError(str(error)) if error.is_final else ForeignTypeError(str(error), error.value)) from None
    except Damage as damage:
        raise ForeignTypeError(f"{failure} ({_reason(damage)})") from None
    return _open(type_, address, expression[: steps[taken - 1].end if taken else end]), steps[taken:]


def _locate_typed(session: Session, type_name: str, rest: str) -> Node:
    """The address is the first prefix that is a number, a void* or a message, or else the last that evaluates."""
    type_ = named_type(session, type_name)
    head, steps = split_path(rest) or (rest, [])
    address = taken = 0
    for count, end in enumerate([len(head), *(step.end for step in steps)]):
        try:
            name, address = evaluate(session, rest[:end])
        except _RootError:
            if count == 0:
                raise
            break
        taken = count
        shown = session.registry.find(name) if name else None
        if name in ("", "void") or (shown is not None and (shown is type_ or shown.is_message)):
            break
    expression = f"{type_name}@{rest}"
    return follow(session, _open_claimed(type_, address, rest), expression, steps_of(expression)[taken:])


def evaluate(session: Session, expression: str) -> tuple[str, int]:
    if _NUMBER.fullmatch(expression):
        return "", int(expression, 0)
    if split_path(expression) == (expression, []) and expression.startswith("("):
        return evaluate(session, expression[1:-1].strip())
    try:
        return session.evaluate(expression)
    except Damage as damage:
        raise _RootError(f"{expression}: {_reason(damage)}") from None


def _reason(damage: Damage) -> str:
    return damage.reason.rstrip(".") if isinstance(damage, Unavailable) else str(damage)


def named_type(session: Session, name: str) -> Type:
    message = session.registry.find_message(name.lstrip("."))
    found = session.registry.find(name.lstrip(":")) or (message and session.registry.find(message.name)) or message
    if found is None and library_note(session, name):
        raise UnknownTypeError(f"{name}: {library_note(session, name)}")
    if found is None:
        dynamic = "" if session.registry.stored is None else ", or for a DynamicMessage the address alone"
        raise UnknownTypeError(f"no loaded file has the type {name}; give its C++ or schema name in full{dynamic}")
    return found


def _open_root(session: Session, expression: str) -> Node:
    name, address = evaluate(session, expression)
    if name in ("", "void"):
        from .bare_addresses import object_at

        return _open(*object_at(session, address, expression), expression)
    type_ = session.registry.find(name) or session.registry.find_container(name)
    if type_ is None:
        raise ForeignTypeError(not_shown(session, expression, name))
    return _open(type_, address, expression)


def _open(type_: Type, address: int, expression: str) -> Node:
    if not address:
        raise CommandError(f"{expression} is null")
    if type_.is_message_base:
        try:
            type_ = dynamic_message_type(type_, address)
        except Unavailable as damage:
            raise _UnreadableError(f"{expression}: {_reason(damage)}") from None
    return whole(open_object(type_, address), expression)


def _open_claimed(type_: Type, address: int, expression: str) -> Node:
    """Says so plainly if the vtable is another message's. Opening the message makes every other check."""
    if address and type_.is_message and not (type_.is_message_base and is_named_like_base(type_.name)):
        actual = or_damage(dynamic_message_type, type_, address)
        if not isinstance(actual, Damage) and actual.name != type_.name:
            raise CommandError(f"{address:#x} holds a {actual.name}, not a {type_.name}")
    return _open(type_, address, expression)


def whole(node: Node, expression: str) -> Node:
    node = node.pointee()
    if isinstance(node, Notice):
        raise DamagedError(f"{expression}: {_reason(node.damage)}")
    return node


def follow(session: Session, node: Node, expression: str, steps: list[Step]) -> Node:
    # A debugger may misplace a message's members, and takes a subscript on a pointer to a container for another one.
    debugger_agrees = True
    for step in steps:
        child = child_at(node, step, expression, partial(integer_value, session))
        debugger_agrees &= not (is_container(node) if step.is_subscript else is_message(node))
        if child is None:
            text = no_such_child(node, step, expression)
            if debugger_agrees or step.argument is not None:
                raise _HiddenMemberError(text, step)
            raise NotSetError(text) if step.is_subscript else CommandError(text)
        node = whole(child, expression[: step.end])
    return node


def integer_value(session: Session, expression: str) -> int | None:
    try:
        name, number = evaluate(session, expression)
    except _RootError:
        return None
    return None if name else number
