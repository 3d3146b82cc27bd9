"""Follows a path through smart pointers, containers and plain structs, until it reaches a type that dbgviz shows."""

from __future__ import annotations

from ...base import limits
from ...base.damage import or_damage
from ...catalog.expressions import Format
from ...catalog.registry import Registry
from ...catalog.types import Type
from ...tree.nodes import Node, String
from .foreign_types import DebuggerValue, byte_run, element_addresses, held_by, is_holder, is_pointer, template_of
from .paths import Step
from .session import Session, advice, not_shown
from .steps import Integers


class DeadEndError(Exception):
    def __init__(self, text: str, is_final: bool = False, value: DebuggerValue | None = None) -> None:
        super().__init__(text)
        self.value = value  # What the whole path leads to, if only its type is the trouble.
        self.is_final = is_final  # Otherwise the debugger's own evaluation may still get further.


class ForeignBytes(String):
    value: DebuggerValue  # The array, vector or span that holds them.


def reach(session: Session, expression: str, end: int, steps: list[Step], integer: Integers) -> tuple[Type, int, int]:
    """Starts at `expression[:end]`. Gives the type that it reaches, its address, and the number of steps taken."""
    registry, value, taken = session.registry, session.console.value_of(expression[:end]), 0
    for _ in range(len(steps) + limits.FORWARDS):
        path = expression[: steps[taken - 1].end if taken else end]
        step, after = [*steps[taken : taken + 2], None, None][:2]
        type_ = (
            None if is_pointer(value) else registry.find(value.type_name) or registry.find_container(value.type_name)
        )
        if type_ is not None:
            return type_, value.address(), taken
        if step is not None and step.is_subscript and is_pointer(value) and not template_of(value.inner(0)):
            break  # That is arithmetic.
        if is_holder(value):
            held = held_by(value)
            if held is None:
                raise DeadEndError(f"{path} is null or empty", is_final=True)
            taken += (
                step is not None and step.argument == "" and step.name in ("get", "value") and not is_pointer(value)
            )
            value = held
            continue
        # In LLDB, `map[0].second` is the value of the first entry, whatever its key.
        is_by_entry = after is not None and after.name == "second" and template_of(value).endswith("map")
        if step is None or step.argument is not None or is_by_entry:
            break
        value = _element(value, step, path, registry, integer) if step.is_subscript else _member(value, step, path)
        taken += 1
    raise DeadEndError(not_shown(session, path, value.type_name), value=value if taken == len(steps) else None)


def bytes_node(value: DebuggerValue, registry: Registry) -> Node | None:
    run = or_damage(byte_run, value, registry)
    if not isinstance(run, range):
        return None
    memory, size = registry.any_memory(), run.stop - run.start

    def prefix(limit: int) -> tuple[bytes, int]:
        memory.require(run.start, size)
        return memory.read(run.start, min(size, limit)), size

    node = ForeignBytes(prefix, Format("bytes"))
    node.value = value
    return node


def _member(value: DebuggerValue, step: Step, path: str) -> DebuggerValue:
    members = value.members()
    if step.name not in members:
        raise DeadEndError(f"{path} has no child {step.name}{advice(step.name, members, 'members')}")
    return members[step.name]


def _element(value: DebuggerValue, step: Step, path: str, registry: Registry, integer: Integers) -> DebuggerValue:
    missing, key = f"{path} has no child {step.name}", step.name[1:-1]
    is_literal = key.startswith('"') or key.lstrip("-").isdecimal()
    number = None if is_literal else integer(key)
    key = key if number is None else str(number)
    addresses = element_addresses(value, registry)
    elements: list[DebuggerValue] = []
    if addresses is None:
        listed = value.listed()
        if listed is None:
            raise DeadEndError(f"{missing}, or the debugger has no printer for {value.type_name}")
        for name, element in listed:
            if key == (str(len(elements)) if name is None else name):
                return element
            elements.append(element)
    size = len(elements if addresses is None else addresses)
    if not key.lstrip("-").isdecimal() or template_of(value).endswith("map"):
        raise DeadEndError(missing)
    if not -size * is_literal <= int(key) < size:
        raise DeadEndError(f"{missing}; its size is {size}", is_final=True)
    return elements[int(key)] if addresses is None else value.inner(addresses[int(key)])
