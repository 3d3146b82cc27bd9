"""The text of `viz graph`."""

from __future__ import annotations

from typing import Callable, Iterator

from ..base.damage import Damage
from ..base.report_text import collapsed, counted, indented
from ..catalog.role_keys import GraphRole, OperationRole
from .choosing import Centre, users_of
from .constants import is_constant
from .graph import Graph, Key, Operation
from .labels import (
    byte_totals,
    graph_title,
    operands,
    operation_details,
    operation_title,
    value_title,
)
from .order import execution_order
from .problems import is_dangling, problems
from .signatures import INPUTS, OUTPUTS

_SCRATCH = {"intermediates": ("mid", OperationRole.INTERMEDIATES), "temporaries": ("tmp", OperationRole.TEMPORARIES)}


def graph_lines(graph: Graph) -> Iterator[str]:
    yield graph_title(graph)
    yield from indented(_contents(graph))


def around_lines(centres: list[Centre]) -> Iterator[str]:
    """For each graph that mentions a value: where it comes from, and what uses it."""
    for graph, key, _ in centres:
        yield f"{value_title(graph, key)} in {_path(graph)}"
        yield from indented(_around(graph, key))


def chosen_lines(
    top: Graph, chosen: set[Operation], one_line: Callable[[Graph, Operation], str] | None
) -> Iterator[str]:
    for graph in (each for each in top.with_nested() if not chosen.isdisjoint(each.operations)):
        ordered = [
            each for each in dict.fromkeys([*execution_order(graph).operations, *graph.operations]) if each in chosen
        ]
        yield f"{_path(graph)}: {len(ordered)} of {counted(len(graph.operations), 'operation')}"
        for operation in ordered:
            yield from indented(
                [one_line(graph, operation)] if one_line else _operation(graph, operation, with_graphs=False)
            )


def wiring_notes(top: Graph, name: str) -> Iterator[str]:
    damage = next((each for graph in top.with_nested() for each in _wiring_damage(graph)), None)
    if damage is not None:
        yield f"problem: damage: {damage}; the damaged operations may produce or use {name} too"


def _wiring_damage(graph: Graph) -> Iterator[Damage]:
    yield from graph.damage
    for operation in graph.operations:
        for item in (*operation.damage, *operation.inputs, *operation.outputs):
            if isinstance(item, Damage):
                yield item


def _contents(graph: Graph) -> Iterator[str]:
    order = execution_order(graph)
    inputs, constants = set(graph.inputs), set(graph.constants)
    yield from (f"input {value_title(graph, key)}" for key in graph.inputs if key not in constants)
    for key in graph.constants:
        yield f"constant {value_title(graph, key)}{' (also an input)' * (key in inputs)}"
    if graph.outer is not None or graph.is_inside_operation:
        captured = (key for key in graph.captured if not (is_dangling(graph, key) or is_constant(graph, key)))
        yield from (f"captured {value_title(graph, key)}" for key in captured)
    for operation in order.operations:
        yield from _operation(graph, operation)
    yield from (f"output {value_title(graph, key)}" for key in graph.outputs)
    yield from filter(None, [byte_totals(graph, {"inputs": graph.inputs, "outputs": graph.outputs})])
    if graph.plan is not None and graph.source.has(GraphRole.ORDER_NAME):
        yield f"{graph.source.shown(GraphRole.ORDER_NAME)}: {collapsed(step.number for step in graph.plan)}"
    running = set(order.operations)
    idle = [operation for operation in graph.operations if operation not in running]
    if idle:
        yield "not in the order:"
        yield from indented(line for operation in idle for line in _operation(graph, operation))
    for child in graph.graphs:
        yield from graph_lines(child)
    yield from (f"problem: {problem}" for problem in problems(graph, order))


def _operation(graph: Graph, operation: Operation, *, with_graphs: bool = True) -> Iterator[str]:
    yield " ".join([operation_title(operation), *operation_details(graph, operation)])
    for word, side in (("in ", INPUTS), ("out", OUTPUTS)):
        for role, key in operands(graph, operation, side):
            yield f"  {word} {role} = {value_title(graph, key)}"
    scratch = {name: graph.keys(operation.entry(key)) for name, (_, key) in _SCRATCH.items()}
    for name, (word, _) in _SCRATCH.items():
        yield from (f"  {word} {position} = {value_title(graph, each)}" for position, each in enumerate(scratch[name]))
    totals = byte_totals(graph, {"inputs": operation.inputs, "outputs": operation.outputs, **scratch})
    if totals:
        yield f"  {totals}"
    for child in operation.graphs if with_graphs else ():
        yield from indented(graph_lines(child))


def _around(graph: Graph, key: Key) -> Iterator[str]:
    producers = [operation for operation in graph.running if key in operation.outputs]
    consumers = users_of(graph, key)
    is_read = any(key in operation.reads() for operation in consumers)
    if key in graph.inputs:
        yield "an input of the graph"
    if key in graph.constants or (consumers and not producers and is_constant(graph, key)):
        yield "a constant"
    elif not producers and key not in graph.inputs and (is_read or key in graph.outputs):
        is_outer = graph.scope_of(key) is not None or graph.is_inside_operation
        yield "captured from outside" if is_outer else "produced by nothing"
    for heading, operations in (("produced by", producers), ("used by", consumers)):
        if operations:
            yield heading
        for operation in operations:
            yield from indented(_operation(graph, operation, with_graphs=False))
    if key in graph.outputs:
        yield "an output of the graph"
    elif not consumers and (producers or key in graph.given):
        yield "used by nothing"


def _path(graph: Graph) -> str:
    if graph.outer is None or graph.holder is None:
        return graph_title(graph)
    return f"{_path(graph.outer)}, {operation_title(graph.holder)}, {graph_title(graph)}"
