"""Paths that choose several elements, with `[*]` or a slice."""

from __future__ import annotations

from functools import partial
from itertools import chain
from typing import Iterator, NamedTuple, Sequence, TypeVar

from ...base import limits
from ...base.damage import CutShort, GarbageList
from ...tree.nodes import Literal, Node, Scalar, String, searched_children
from .locating import DamagedError, ForeignTypeError, follow, integer_value, locate, whole
from .paths import Step, is_selection, steps_of
from .session import CommandError, NotSetError, Session
from .steps import is_container

_T = TypeVar("_T")


class Chosen(NamedTuple):
    path: str  # It is an EXPR for this one object.
    found: Node | CommandError  # One element may lack what the others have, or be damaged.


def locate_each(session: Session, expression: str, takes_foreign: bool = False) -> Iterator[Chosen]:
    """An EXPR without a selection gives its one object. If the rest of a path fits no element, that is an error.

    With `takes_foreign`, a path also fits if it ends at a type that only the debugger knows.
    """
    if not is_selection(expression):
        yield Chosen(expression, locate(session, expression))
        return
    chosen, misfits = _chosen(session, expression.lstrip("*& "), None, 0), []
    for first in chosen:
        misfits.append(first)
        if isinstance(first.found, (Node, NotSetError, DamagedError)):
            break
        if takes_foreign and isinstance(first.found, ForeignTypeError) and first.found.value is not None:
            break
    else:
        if misfits and isinstance(misfits[0].found, CommandError):
            raise misfits[0].found
    for count, each in enumerate(chain(misfits, chosen)):
        session.check_interrupt()
        if count == limits.settings.steps:
            raise CutShort(f"more than {count} elements", "steps")
        yield each


def _chosen(session: Session, expression: str, node: Node | None, start: int) -> Iterator[Chosen]:
    """`node` is what the expression leads to as far as `start`, if that is known."""
    steps = [step for step in steps_of(expression) if step.start >= start]
    choice = next((step for step in steps if step.bounds), None)
    path, rest = (expression, "") if choice is None else (expression[: choice.start], expression[choice.end :])
    before = [step for step in steps if step.end <= len(path)]
    try:
        node = locate(session, path) if node is None else follow(session, node, expression, before)
    except CommandError as error:
        labels = labels_in(session, error) if choice is not None else None
        if labels is None and not start:
            raise
        if labels is None or choice is None:
            yield Chosen(path, error)
            return
        for label in _sliced(session, labels, choice):
            yield from _chosen(session, f"{path}[{label}]{rest}", None, len(f"{path}[{label}]"))
        return
    if choice is None:
        yield Chosen(path, node)
        return
    if not is_container(node) or isinstance(node, (String, Scalar, Literal)):
        raise CommandError(f"{path} has no elements to choose from")
    for here, found in _elements(node, path, _sliced(session, node.elements(), choice)):
        if isinstance(found, Node):
            yield from _chosen(session, here + rest, found, len(here))
        else:
            yield Chosen(here, found)


def _elements(container: Node, path: str, indices: Sequence[int]) -> Iterator[Chosen]:
    try:
        for child in searched_children(container, indices):
            here = path + child.step()
            try:
                yield Chosen(here, whole(child, here))
            except DamagedError as error:
                yield Chosen(here, error)
    except GarbageList as garbage:
        yield Chosen(path, DamagedError(f"{path}: {garbage}"))


def labels_in(session: Session, error: CommandError) -> Sequence[object] | None:
    """Those of a container that only the debugger knows."""
    from .foreign_types import element_labels

    value = error.value if isinstance(error, ForeignTypeError) else None
    return None if value is None else element_labels(value, session.registry)


def _sliced(session: Session, elements: Sequence[_T], choice: Step) -> Sequence[_T]:
    bounds = list(map(partial(_bound, session), choice.bounds or ()))
    if bounds[2] == 0:
        raise CommandError(f"the step of {choice.name} is zero")
    return elements[slice(*bounds)]


def _bound(session: Session, text: str | None) -> int | None:
    if text is None or text.lstrip("-").isdecimal():
        return None if text is None else int(text)
    number = integer_value(session, text)
    if number is None:
        raise CommandError(f"{text} is not an integer")
    return number
