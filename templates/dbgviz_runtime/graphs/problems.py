"""What is wrong with the way a graph is wired."""

from __future__ import annotations

from itertools import islice
from typing import Iterator

from ..base import limits
from ..base.damage import Damage
from ..catalog.role_keys import GraphRole
from .constants import is_constant
from .graph import Graph, Key, Operation, is_value
from .labels import operation_title, value_name
from .order import Order


def problems(graph: Graph, order: Order) -> list[str]:
    found = list(islice(_all_problems(graph, order), limits.GRAPH_PROBLEMS + 1))
    if len(found) > limits.GRAPH_PROBLEMS:
        found[-1] = f"<cut short: more than {limits.GRAPH_PROBLEMS} problems>"
    return found


def is_dangling(graph: Graph, key: Key) -> bool:
    """Only a graph that states its inputs can tell."""
    if not is_value(key) or graph.scope_of(key) is not None or not graph.source.has(GraphRole.INPUTS):
        return False
    return not is_constant(graph, key) and not graph.is_inside_operation


def damage_in(graph: Graph) -> list[Damage]:
    items = [*graph.damage, *graph.inputs, *graph.outputs, *graph.constants, *graph.table.values()]
    for operation in dict.fromkeys([*graph.operations, *graph.running]):
        items += [*operation.damage, *operation.inputs, *operation.outputs]
    return [item for item in items if isinstance(item, Damage)]


def _all_problems(graph: Graph, order: Order) -> Iterator[str]:
    damage = damage_in(graph)
    if damage:
        yield f"damage: {damage[0]}, {len(damage)} in all; the order and the other problems may be wrong"
    for cycle in order.cycles:
        yield f"cycle: {_some(cycle, ' -> ')} -> {operation_title(cycle[0])}"
    for key, producers in graph.producers.items():
        if len(producers) > 1 or key in graph.given:
            also = ", and is an input or a constant" if key in graph.given else ""
            yield f"produced twice: {value_name(graph, key)} comes from {_some(producers, ' and ')}{also}"
    for operation in order.operations:
        for key in dict.fromkeys(operation.inputs):
            if is_dangling(graph, key):
                yield f"dangling input: nothing produces {value_name(graph, key)} for {operation_title(operation)}"
    for key in graph.outputs:
        if is_dangling(graph, key):
            yield f"dangling output: nothing produces {value_name(graph, key)}"
    if graph.plan is not None and not order.cycles:
        yield from _early_uses(graph, graph.plan)


def _early_uses(graph: Graph, plan: list[Operation]) -> Iterator[str]:
    ready = set(graph.given)
    for operation in plan:
        for key in dict.fromkeys(operation.reads()):
            if key not in ready and key in graph.producers:
                yield f"out of order: {operation_title(operation)} runs before {value_name(graph, key)} is produced"
        ready.update(operation.outputs)


def _some(operations: list[Operation], separator: str) -> str:
    titles = [operation_title(operation) for operation in operations[: limits.LIST_ELEMENTS]]
    rest = len(operations) - len(titles)
    return separator.join(titles + [f"... {rest} more"] * (rest > 0))
