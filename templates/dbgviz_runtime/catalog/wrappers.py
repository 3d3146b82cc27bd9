"""Follows wrappers: objects whose view has a `value`, such as a smart pointer or an optional."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..base import limits
from ..base.damage import CutShort
from .views import View, choose

if TYPE_CHECKING:
    from .expressions import Value
    from .specs import Code
    from .types import Type


def check_hops(hops: int) -> None:
    """Garbage can make a wrapper hold itself."""
    if hops > limits.FORWARDS:
        raise CutShort(f"more than {limits.FORWARDS} wrappers")


def unwrap(view: View, address: int) -> Value | None:
    """Checks an object, and gives what it wraps. That is None if it is empty, or is no wrapper."""
    view.validate(address)
    case = choose(view.value, address) if view.value else None
    return None if case is None else case.value


def innermost(type_: Type, address: int) -> tuple[Type, int]:
    """The object that holds the data, behind all wrappers and pointers."""
    hops = 0
    while True:
        if type_.view is not None:
            inner = unwrap(type_.view, address)
            inner_type = None if inner is None else inner.type if inner.in_memory else inner.type.target
            if inner is None or inner_type is None:
                return type_, address
            type_, address = inner_type, inner.code(address)
        elif type_.kind == "pointer" and type_.target is not None:
            type_, address = type_.target, type_.read(address)
        else:
            return type_, address
        hops += 1
        check_hops(hops)


def usual_content(type_: Type) -> Type:
    """The type that `innermost` gives when every wrapper holds its first alternative."""
    for _ in range(limits.FORWARDS):
        inner = type_.view.value[0].value if type_.view is not None and type_.view.value else None
        held = type_.target if type_.kind == "pointer" else None if inner is None else inner.type
        if held is None:
            break
        type_ = held
    return type_


def fixed_route(type_: Type) -> tuple[list[Code], Type]:
    """Follows wrappers that have no check or condition, in advance. Returns each step's code and the last type."""
    hops: list[Code] = []
    while len(hops) < limits.FORWARDS:
        view = type_.spec.get("view", {})
        [case, *_] = view.get("value") or [{}]
        if view.get("valid") or "when" in case or "at" not in case.get("value", ()):
            break
        hops.append(case["value"]["at"])
        type_ = type_.catalog.type(case["value"]["type"])
    return hops, type_
