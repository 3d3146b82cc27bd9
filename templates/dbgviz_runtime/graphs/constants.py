"""The tensors behind a graph's constants, and the values of the small ones."""

from __future__ import annotations

from itertools import chain

from ..base import limits
from ..base.damage import Damage
from ..catalog.role_keys import AttributeRole, OperandRole, OperationRole, TensorRole
from ..roles.objects import Object
from .graph import Graph, Key, Operation


def is_constant(graph: Graph, key: Key) -> bool:
    """One that the graph's list of constants may lack."""
    flags = [flag for each in graph.descriptions(key) for flag in each.items(OperandRole.CONSTANT)]
    if any(isinstance(flag, int) and flag for flag in flags):
        return True
    return graph.hides_constants and graph.scope_of(key) is None and not graph.is_inside_operation


def hidden_count(top: Graph) -> int:
    """The constants that the runtime has taken out, and whose values are therefore not known."""
    used = ((graph, key) for graph in top.with_nested() if graph.hides_constants for key in graph.captured)
    return len({key for graph, key in used if is_constant(graph, key)})


def tensor_behind(graph: Graph, key: Key) -> Object | None:
    """A constant's, or that which an operation without inputs holds as its one attribute."""
    scope = graph.scope_of(key) or graph
    producers = scope.producers.get(key)
    if producers:
        return _held_by(producers[0])
    if key not in scope.constant_set and not is_constant(graph, key):
        return None
    return next((each for each in graph.descriptions(key) if each.has_role(TensorRole.ROLE)), None)


def _held_by(operation: Operation) -> Object | None:
    attributes = [] if operation.inputs or len(operation.outputs) != 1 else operation.entry(OperationRole.ATTRIBUTES)
    return tensor_in(attributes[0]) if len(attributes) == 1 and isinstance(attributes[0], Object) else None


def tensor_in(attribute: Object) -> Object | None:
    [tensor, *others] = attribute.items(AttributeRole.TENSORS) or [None]
    return tensor if isinstance(tensor, Object) and tensor.has_role(TensorRole.ROLE) and not others else None


def small_values(source: Object | None) -> str:
    """In logical order, and without brackets for a scalar. It is empty for a large or unreadable tensor."""
    if source is None:
        return ""
    from ..tensors.from_role import open_tensor

    try:
        tensor = open_tensor(source.record())
        if not 0 < tensor.count <= limits.SMALL_CONSTANT:
            return ""
        texts = ", ".join(map(tensor.element.format, chain.from_iterable(tensor.values())))
    except Damage:
        return ""
    return f"[{texts}]" if tensor.shape else texts
