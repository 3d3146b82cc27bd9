"""Takes one step of a path from a node. A step may mean more than the name of a child that is shown."""

from __future__ import annotations

from typing import Callable, Optional

from ...base import limits
from ...base.formatting import escaped, unescaped
from ...catalog.messages import Field
from ...tree.nodes import Node, Scalar, String
from ...tree.records import Record
from .contents import is_message
from .paths import Step
from .session import CommandError, NotSetError, advice

Integers = Callable[[str], Optional[int]]  # The value of an expression in the program, if that is an integer.


def child_at(node: Node, step: Step, expression: str, integer: Integers) -> Node | None:
    if step.is_subscript:
        return _element(node, step.name, integer)
    if node.message is None:
        return node.child_named(step.name) if step.argument is None else None
    field = field_named(node, step)
    name = step.name if field is None else field.name
    child = node.child_named(name) or _unshown_field(node, name, expression[: step.end])
    if child is None or not step.argument:
        return child
    element = _element(child, f"[{step.argument}]", integer) if child.is_list() else None
    if element is None:
        raise NotSetError(f"{expression[: step.start]}.{name} has no child [{step.argument}]{_size_of(child)}")
    return element


def field_named(node: Node, step: Step) -> Field | None:
    if node.message is None:
        return None
    if step.argument is not None:
        return node.message.field_of_accessor(step.name)
    return next((field for field in node.message.fields if field.name == step.name), None)


def no_such_child(node: Node, step: Step, expression: str) -> str:
    text = f"{expression[: step.start]} has no child {step.name}"
    first = node.child(node.elements()[0]) if is_container(node) and node.elements() else None
    if not step.is_subscript and first is not None and first.message:
        return f"{text}; for that of each element, write {expression[: step.start]}[*].{step.name}"
    if step.name.startswith('["'):
        from ...roles.naming import TAKEN_OUT, graph_with_hidden_constants

        text += f"; it may be one {TAKEN_OUT}" * (graph_with_hidden_constants(node) is not None)
    if step.is_subscript:
        return text + (_size_of(node) or _kind_of_keys(None if first is None else first.key, step.name))
    return text + advice(step.name, member_names(node), "names")


def member_names(node: Node) -> list[str]:
    """What may follow a dot, whether or not it is set."""
    fields = [] if node.message is None else node.message.fields
    elements = node.elements()
    members = [*range(elements.start), *range(max(elements.start, elements.stop), node.child_count())]
    names = [
        *(field.name for field in fields),
        *(field.oneof.name for field in fields if field.oneof is not None),
        *(node.child(index).name for index in members),
    ]
    return [name for name in dict.fromkeys(names) if name.isidentifier()]


def is_container(node: Node) -> bool:
    if not isinstance(node, Record):
        return not is_message(node)
    return not is_message(node) and (node.is_list() or any(each.element_count is not None for each in node.sections))


def _size_of(node: Node) -> str:
    return f"; its size is {len(node.elements())}" if is_container(node) and node.is_list() else ""


def _kind_of_keys(key: Node | None, subscript: str) -> str:
    """Nothing, unless the subscript is of another kind."""
    if subscript.startswith('["'):
        return "; its keys are numbers" if isinstance(key, Scalar) and key.type.kind == "int" else ""
    return "; its keys are strings, which go in double quotes" if isinstance(key, String) else ""


def _element(node: Node, name: str, integer: Integers) -> Node | None:
    child, inside = node.child_named(name), name[1:-1]
    if child is not None or not is_container(node):
        return child
    if inside.startswith('"'):
        return _element_called(node, inside)
    if inside.startswith("-") and inside[1:].isdecimal():
        last = node.child_named(f"[{len(node.elements()) + int(inside)}]")
        return last if last is not None and last.key is None else None
    number = integer(inside)
    return None if number is None else node.child_named(f"[{number}]")


def _element_called(node: Node, quoted: str) -> Node | None:
    """By its field `name`, or by what a graph calls it. A map's string keys have been tried already."""
    from ...roles.naming import Names

    names, wanted, found = Names(), escaped(unescaped(quoted[1:-1])), []
    for child in map(node.child, node.elements()):
        if isinstance(child.key, String):
            break
        held = child.pointee()
        if not isinstance(held, Record):
            continue
        field = held.child_named("name") if held.message is not None else None
        own = escaped(field.prefix(limits.KEY_BYTES)[0]) if isinstance(field, String) else names.own(held)
        if wanted and wanted == (own or names.in_graph(held)):
            found.append(child)
    if len(found) > 1:
        raise CommandError(f"{len(found)} elements are called {quoted}, such as {found[0].name} and {found[1].name}")
    return found[0] if found else None


def _unshown_field(message: Node, name: str, path: str) -> Node | None:
    """A oneof's name leads to the member that is set, and a field that is not set to its default."""
    assert message.message is not None
    fields = message.message.fields
    field = next((each for each in fields if each.name == name), None)
    oneof = name if field is None else field.oneof and field.oneof.name
    members = [each for each in fields if each.oneof is not None and each.oneof.name == oneof]
    live = _first_set(message, members)
    if field is None:
        if members and live is None:
            raise NotSetError(f"{path} is not set")
        return live
    if members or field.is_single_message:
        raise NotSetError(f"{path} is not set" + (f"; {oneof} holds {live.name}" if live is not None else ""))
    from ...tree.parsed_nodes import default_node

    return default_node(message, field)


def _first_set(message: Node, fields: list[Field]) -> Node | None:
    return next(filter(None, (message.child_named(field.name) for field in fields)), None)
