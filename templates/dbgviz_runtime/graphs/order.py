"""The order in which a graph's operations run."""

from __future__ import annotations

from typing import Iterator, NamedTuple

from ..base import limits
from .graph import Graph, Operation


class Order(NamedTuple):
    operations: list[Operation]
    cycles: list[list[Operation]]  # Each operation feeds the next, and the last the first.


def execution_order(graph: Graph) -> Order:
    """The stored plan; or else each operation after those it depends on, which leaves a sorted graph as it is."""

    def needs(operation: Operation) -> Iterator[Operation]:
        return iter(dict.fromkeys(each for key in operation.reads() for each in graph.producers.get(key, ())[:1]))

    done: dict[Operation, None] = {}
    cycles: list[list[Operation]] = []
    for start in graph.running:
        if start in done:
            continue
        graph.reading.check_interrupt()
        path, pending, depths = [start], [needs(start)], {start: 0}
        while path:
            needed = next(pending[-1], None)
            if needed is None:
                pending.pop()
                del depths[path[-1]]
                done[path.pop()] = None
            elif needed in depths:
                if len(cycles) <= limits.GRAPH_PROBLEMS:
                    cycles.append([needed, *path[: depths[needed] : -1]])
            elif needed not in done:
                depths[needed] = len(path)
                path.append(needed)
                pending.append(needs(needed))
    return Order(list(done) if graph.plan is None else graph.plan, cycles)
