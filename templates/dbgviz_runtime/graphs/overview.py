"""The short forms of `viz graph`: a summary, and one line for each operation."""

from __future__ import annotations

from collections import Counter
from typing import Iterator

from ..base.report_text import counted, indented, table_lines
from .choosing import operator_name
from .constants import hidden_count, small_values, tensor_behind
from .graph import Graph, Operation
from .labels import graph_title, operation_details, operation_title, value_name, value_title
from .order import execution_order
from .problems import problems


def summary_lines(graph: Graph) -> Iterator[str]:
    """What lies inside an operation counts with the graph around it."""
    yield graph_title(graph)
    yield from indented(_summary(graph))


def _summary(graph: Graph) -> Iterator[str]:
    inner = [each for operation in graph.operations for child in operation.graphs for each in child.with_nested()]
    yield from _ends(graph, "input")
    yield from _ends(graph, "output")
    if graph.operations or not graph.graphs:
        nested = f", and {sum(len(each.operations) for each in inner)} in {counted(len(inner), 'subgraph')}"
        hidden = hidden_count(graph)
        yield counted(len(graph.constants), "constant") + f", and {hidden} that the runtime has taken out" * bool(
            hidden
        )
        yield counted(len(graph.operations), "operation") + nested * bool(inner)
        yield from indented(histogram_lines([operation for each in (graph, *inner) for operation in each.operations]))
    for child in graph.graphs:
        yield from summary_lines(child)
    yield from (f"problem: {problem}" for each in (graph, *inner) for problem in problems(each, execution_order(each)))


def histogram_lines(operations: list[Operation]) -> Iterator[str]:
    counts = sorted(Counter(map(operator_name, operations)).items(), key=lambda pair: (-pair[1], pair[0]))
    return table_lines([[str(count), name] for name, count in counts], (0,))


def brief_lines(graph: Graph) -> Iterator[str]:
    yield graph_title(graph)
    yield from indented(_brief(graph))


def _brief(graph: Graph) -> Iterator[str]:
    order = execution_order(graph)
    yield from _ends(graph, "input")
    running = set(order.operations)
    for operation in (*order.operations, *(each for each in graph.operations if each not in running)):
        yield one_line(graph, operation) + " (not in the order)" * (operation not in running)
        yield from indented(line for child in operation.graphs for line in brief_lines(child))
    yield from _ends(graph, "output")
    for child in graph.graphs:
        yield from brief_lines(child)
    yield from (f"problem: {problem}" for problem in problems(graph, order))


def one_line(graph: Graph, operation: Operation) -> str:
    """A small constant stands as its value."""
    if operation.source is None:
        return operation_title(operation)
    inputs = ", ".join(small_values(tensor_behind(graph, key)) or value_name(graph, key) for key in operation.inputs)
    outputs = ", ".join(value_name(graph, key) for key in operation.outputs)
    return " ".join([operation_title(operation), f"({inputs}) -> ({outputs})", *operation_details(graph, operation)])


def _ends(graph: Graph, word: str) -> Iterator[str]:
    keys = graph.outputs if word == "output" else (key for key in graph.inputs if key not in graph.constant_set)
    return (f"{word} {value_title(graph, key)}" for key in keys)
