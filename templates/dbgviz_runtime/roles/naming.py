"""What a graph calls an object that lies inside it, where the object itself has no such name."""

from __future__ import annotations

from ..catalog.role_keys import GraphRole, OperandRole, OperationRole, TensorRole
from ..tree.nodes import Node
from ..tree.records import Record
from .item_reader import ItemReaders
from .objects import Item, Object

TAKEN_OUT = "that the runtime has taken out of the graph, as it does with prepacked weights"


def named_constants(graph: Object) -> list[tuple[str, Item]]:
    """Those that a graph keeps by number, with a table of names beside them. The others have an empty name."""
    names = graph.numbered(GraphRole.CONSTANT_NAMES)
    pairs = ((names.get(key) if key is not None else None, item) for key, item in graph.keyed(GraphRole.CONSTANTS))
    return [(name if isinstance(name, str) else "", item) for name, item in pairs]


def own_name(source: Object) -> str:
    return source.shown(OperandRole.NAME) or source.shown(TensorRole.NAME) or source.shown(OperationRole.NAME)


class Names:
    """It serves one command."""

    def __init__(self) -> None:
        self._readers = ItemReaders()
        self._constants: dict[Object, dict[int, str]] = {}

    def own(self, record: Record) -> str:
        return own_name(self._readers.object_of(record))

    def in_graph(self, tensor: Record) -> str:
        """The output of the operation that holds nothing but this tensor, or the name in a graph's table."""
        holder = _nearest_holder(tensor)
        if holder is not None and holder.has_role(OperationRole.ROLE):
            return _sole_output(self._readers.object_of(holder))
        return "" if holder is None else self._by_address(self._readers.object_of(holder)).get(tensor.address, "")

    def of_table(self, graph: Record) -> set[Item]:
        return {*filter(None, self._readers.object_of(graph).items(GraphRole.CONSTANT_NAMES))}

    def _by_address(self, graph: Object) -> dict[int, str]:
        if graph not in self._constants:
            named = named_constants(graph) if graph.has(GraphRole.CONSTANT_NAMES) else []
            self._constants[graph] = {item.address: name for name, item in named if isinstance(item, Object)}
        return self._constants[graph]


def _nearest_holder(node: Node) -> Record | None:
    records = (each for each in node.ancestors() if isinstance(each, Record))
    return next((each for each in records if each.has_role(OperationRole.ROLE) or each.has_role(GraphRole.ROLE)), None)


def graph_with_hidden_constants(node: Node) -> Record | None:
    """The node itself, or the graph of which it is a whole list."""
    is_list = isinstance(node, Record) and node.view is not None and not node.view.roles
    graph = node.parent if is_list else node
    has_key = isinstance(graph, Record) and graph.view is not None and GraphRole.HIDES_CONSTANTS in graph.view.entries
    return graph if has_key and isinstance(graph, Record) else None


def _sole_output(operation: Object) -> str:
    inputs, outputs, attributes = map(
        operation.items, (OperationRole.INPUTS, OperationRole.OUTPUTS, OperationRole.ATTRIBUTES)
    )
    if inputs or len(outputs) != 1 or len(attributes) != 1:
        return ""
    [output] = outputs
    return own_name(output) if isinstance(output, Object) else output if isinstance(output, str) else ""
