"""A graph in Graphviz's language. Text appears only in labels, never in an identifier."""

from __future__ import annotations

import textwrap
from typing import Iterator

from .graph import Graph, Key, Operation, is_value
from .labels import graph_title, operands, operation_details, operation_title, value_name, value_type
from .order import execution_order
from .problems import damage_in, is_dangling, problems
from .signatures import INPUTS

_LABEL_COLUMNS = 60
_LABEL_LINES = 40  # Graphviz refuses a string of more than 16 KB.
_OPERATION = 'shape=box, style="rounded,filled", fillcolor="#dce9f7"'
_TERMINAL = 'shape=box, style=filled, fillcolor="#e3f2dc"'
_CONSTANT = 'shape=note, color="#999999"'
_ELSEWHERE = 'shape=box, style=dashed, color="#999999"'  # A value that joins an operation which is left out.
_FAULT = 'color="#cc0000", fontcolor="#cc0000"'


def _label(*lines: str) -> str:
    wrapped = [piece for line in lines for piece in textwrap.wrap(line, _LABEL_COLUMNS)]
    kept = wrapped[:_LABEL_LINES] + ["..."] * (len(wrapped) > _LABEL_LINES)
    # Graphviz expands both backslash escapes and HTML entities.
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in kept)
    return 'label="' + "\\n".join(escaped) + '"'


class Drawing:
    def __init__(self, chosen: set[Operation] | None = None) -> None:
        """With `chosen`, only those are drawn, and the values that lead in and out."""
        self._chosen = chosen
        self._identifiers: dict[object, str] = {}
        self._edges: list[str] = []  # Kept for the end, as an edge inside a cluster would pull both its ends in.

    def lines(self, graph: Graph) -> Iterator[str]:
        """Raises Damage rather than draw part of a graph."""
        yield "digraph {"
        yield from (f'{kind} [fontname="Helvetica", fontsize=10];' for kind in ("graph", "node", "edge"))
        yield from self._graph(graph)
        yield from self._edges
        yield "}"

    def _identifier(self, thing: object) -> str:
        return self._identifiers.setdefault(thing, f"n{len(self._identifiers)}")

    def _graph(self, graph: Graph) -> Iterator[str]:
        for damage in damage_in(graph):
            raise damage
        order = execution_order(graph)
        in_cycles = {operation for cycle in order.cycles for operation in cycle}
        yield f"labelloc=t; {_label(graph_title(graph))};"
        drawn = [each for each in order.operations if self._is_drawn(each)]
        given, outputs = [*graph.inputs, *graph.constants], graph.outputs
        if self._chosen is not None:
            read = {key for each in drawn for key in each.reads()}
            leaving = {*outputs, *(key for each in graph.running if not self._is_drawn(each) for key in each.reads())}
            given, outputs = (
                [key for key in given if key in read],
                [key for each in drawn for key in each.outputs if key in leaving],
            )
        for key in dict.fromkeys(filter(is_value, given)):
            yield self._value(graph, key, (graph, key), _CONSTANT if key in graph.constant_set else _TERMINAL)
        for operation in drawn:
            yield from self._operation(graph, operation, operation in in_cycles)
        for key in dict.fromkeys(filter(is_value, outputs)):
            yield self._value(graph, key, (graph, key, "output"), _TERMINAL if key in graph.outputs else _ELSEWHERE)
            yield from self._connect(graph, key, (graph, key, "output"), "")
        for child in filter(self._has_drawn, graph.graphs):
            yield from self._cluster(child)
        found = problems(graph, order)
        if found and self._chosen is None:
            yield f"{self._identifier((graph,))} [{_label(*found)}, shape=note, {_FAULT}];"

    def _is_drawn(self, operation: Operation) -> bool:
        return self._chosen is None or operation in self._chosen or any(map(self._has_drawn, operation.graphs))

    def _has_drawn(self, graph: Graph) -> bool:
        return self._chosen is None or any(not self._chosen.isdisjoint(each.operations) for each in graph.with_nested())

    def _cluster(self, graph: Graph) -> Iterator[str]:
        yield f'subgraph cluster_{self._identifier(graph)} {{ color="#999999";'
        yield from self._graph(graph)
        yield "}"

    def _value(self, graph: Graph, key: Key, thing: object, style: str) -> str:
        return f"{self._identifier(thing)} [{_label(value_name(graph, key), value_type(graph, key))}, {style}];"

    def _operation(self, graph: Graph, operation: Operation, is_faulty: bool) -> Iterator[str]:
        label = _label(operation_title(operation), *operation_details(graph, operation))
        yield f"{self._identifier(operation)} [{label}, {_OPERATION}{f', {_FAULT}' if is_faulty else ''}];"
        for role, key in operands(graph, operation, INPUTS):
            if is_value(key):
                yield from self._connect(graph, key, operation, role)
        for child in filter(self._has_drawn, operation.graphs):
            yield from self._cluster(child)
            for key in dict.fromkeys(filter(is_value, child.outputs)):
                if (child, key, "output") in self._identifiers:
                    self._edge((child, key, "output"), operation, "style=dashed")

    def _connect(self, graph: Graph, key: Key, consumer: object, role: str) -> Iterator[str]:
        scope = graph.scope_of(key)
        if scope is None and (graph, key) not in self._identifiers:
            yield self._value(graph, key, (graph, key), _FAULT if is_dangling(graph, key) else _CONSTANT)
        if scope is None or key in scope.given:
            self._edge((scope or graph, key), consumer, _label(role))
        for producer in scope.producers.get(key, ()) if scope is not None else ():
            if not self._is_drawn(producer):
                if (graph, key) not in self._identifiers:
                    yield self._value(graph, key, (graph, key), _ELSEWHERE)
                self._edge((graph, key), consumer, _label(role))
                continue
            texts = [f"{role} = {value_name(graph, key)}", value_type(graph, key)] if role else []
            self._edge(producer, consumer, _label(*texts))

    def _edge(self, tail: object, head: object, attributes: str) -> None:
        self._edges.append(f"{self._identifier(tail)} -> {self._identifier(head)} [{attributes}];")
