"""Chooses some of a graph's operations: by operator, by name, or by their distance from a value or an operation."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import Callable, Iterable, Iterator, NamedTuple

from ..catalog.role_keys import OperationRole
from ..roles.naming import own_name
from ..roles.objects import Object
from .graph import Graph, Key, Operation, is_value
from .labels import operator_of


class Centre(NamedTuple):
    """A value, or else an operation."""

    graph: Graph
    key: Key = None
    operation: Operation | None = None


def name_of(operation: Operation) -> str:
    return "" if operation.source is None else operation.source.shown(OperationRole.NAME)


def operator_name(operation: Operation) -> str:
    return "(unreadable)" if operation.source is None else operator_of(operation.source)


def is_of_operator(operation: Operation, wanted: Iterable[str]) -> bool:
    """Capitals and the domain do not matter."""
    own = f".{operator_name(operation).lower()}"
    return any(own.endswith(f".{each.lower()}") for each in wanted)


def is_named(graph: Graph, operation: Operation, pattern: str) -> bool:
    """By part of its name or of an output's. A pattern with `*` or `?` must match all of that."""
    names = [name_of(operation), *(name for key in operation.outputs for name in names_of_value(graph, key))]
    if "*" in pattern or "?" in pattern:
        return any(fnmatchcase(name, pattern.replace("[", "[[]")) for name in names)
    return any(pattern in name for name in names)


def names_of_value(graph: Graph, key: Key) -> list[str]:
    if isinstance(key, str):
        return [key]
    return [*filter(None, map(own_name, [key] if isinstance(key, Object) else graph.descriptions(key)))]


def values_called(graph: Graph, name: str) -> list[Key]:
    """The keys that the name may stand for, whether or not the graph has them."""
    keys: list[Key] = [name]
    sample = next((key for operation in graph.operations for key in operation.outputs if key is not None), None)
    if isinstance(sample, int):
        keys += [index for index in graph.table if name in names_of_value(graph, index)]
        keys += [int(name.lstrip("#"))] if name.lstrip("#").isdecimal() else []
    elif isinstance(sample, Object):
        known = [*graph.producers, *graph.operands]
        keys += [key for key in known if isinstance(key, Object) and name in (own_name(key), f"@{key.address:#x}")]
    return list(dict.fromkeys(keys))


def users_of(graph: Graph, key: Key) -> list[Operation]:
    return [
        each
        for each in graph.running
        if key in each.inputs or (each.graphs and key in each.reads()) or key in each.scratch
    ]


def centres_called(top: Graph, name: str) -> list[Centre]:
    """A value comes before an operation of the same name. `[3]` is an operation by its number."""
    graphs = list(top.with_nested())
    values = [Centre(graph, key) for graph in graphs for key in values_called(graph, name) if _mentions(graph, key)]
    named = (Centre(graph, None, each) for graph in graphs for each in graph.operations if name_of(each) == name)
    numbered = (
        Centre(graph, None, each) for graph in graphs for each in graph.operations if f"[{each.number}]" == name
    )
    return values or list(named) or list(numbered)[:1]


def all_names(top: Graph) -> Iterator[str]:
    for graph in top.with_nested():
        keys = [
            *graph.inputs,
            *graph.constants,
            *(key for each in graph.operations for key in (*each.inputs, *each.outputs)),
        ]
        yield from filter(None, map(name_of, graph.operations))
        yield from (name for key in dict.fromkeys(filter(is_value, keys)) for name in names_of_value(graph, key))


def within(centre: Centre, depth: int) -> set[Operation]:
    """Up to so many steps towards the inputs, and as many towards the outputs. Siblings are not among them."""
    graph, key, operation = centre
    users: dict[Key, list[Operation]] = {}
    for each in graph.running:
        for read in (*each.reads(), *each.scratch):
            users.setdefault(read, []).append(each)
    before, after = ([key], [key]) if operation is None else (operation.reads(), list(operation.outputs))
    found = _reached(before, graph.producers, Operation.reads, depth)
    return found | _reached(after, users, lambda each: each.outputs, depth) | ({operation} if operation else set())


def _reached(
    keys: list[Key], links: dict[Key, list[Operation]], onwards: Callable[[Operation], Iterable[Key]], depth: int
) -> set[Operation]:
    found: set[Operation] = set()
    while keys and depth > 0:
        new = {each for key in filter(is_value, keys) for each in links.get(key, ())} - found
        found |= new
        keys, depth = [key for each in new for key in onwards(each)], depth - 1
    return found


def _mentions(graph: Graph, key: Key) -> bool:
    return key in graph.producers or bool(users_of(graph, key)) or key in graph.given or key in graph.outputs
