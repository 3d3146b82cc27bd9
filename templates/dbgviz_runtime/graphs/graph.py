"""A graph's operations and the values that join them. What only a listing needs is read when it is asked for."""

from __future__ import annotations

from functools import cached_property
from typing import Callable, Iterator, Sequence

from ..base import limits
from ..base.damage import Corrupt, CutShort, Damage, Unavailable, or_damage
from ..catalog.role_keys import AttributeRole, GraphRole, ItemsKey, OperandRole, OperationRole, TensorRole
from ..roles.naming import named_constants
from ..roles.objects import Item, Object, with_role

# A value is known by its name, its index in the graph's table, or the Object that it is. None is an omitted operand.
Key = Item
_CHECK_EVERY = 256


def key_of(item: Item) -> Key:
    if isinstance(item, str):
        return item or None
    if isinstance(item, int):
        return item if item >= 0 else None
    if isinstance(item, Object):
        for key in (OperandRole.NAME, TensorRole.NAME):
            if item.has(key):
                return or_damage(item.text, key) or (None if key == OperandRole.NAME else item)
    return item


def is_value(key: Key) -> bool:
    return key is not None and not isinstance(key, Damage)


class Reading:
    """What the graphs of one command share."""

    def __init__(self, check_interrupt: Callable[[], None], advance: Callable[[int], None]) -> None:
        self.advance = advance
        self.check_interrupt = check_interrupt
        self.seen: set[Object] = set()


class Operation:
    __slots__ = ("damage", "graphs", "inputs", "number", "outputs", "scratch", "source")

    def __init__(self, number: Item, item: Item, owner: Graph) -> None:
        self.number = number
        self.source: Object | None = None
        self.inputs: Sequence[Key] = ()
        self.outputs: Sequence[Key] = ()
        self.scratch: Sequence[Key] = ()  # Intermediates and temporaries.
        self.graphs: list[Graph] = []
        self.damage: list[Damage] = []
        source = with_role(item, OperationRole.ROLE)
        if isinstance(source, Damage):
            self.damage.append(source)
            return
        self.source = source
        items, this = source.reader.items, source.address
        entries = source.reader.entries
        self.inputs = owner.keys(items(this, OperationRole.INPUTS))
        self.outputs = owner.keys(items(this, OperationRole.OUTPUTS)) if OperationRole.OUTPUTS in entries else [source]
        if OperationRole.INTERMEDIATES in entries or OperationRole.TEMPORARIES in entries:
            self.scratch = owner.keys(self.entry(OperationRole.INTERMEDIATES) + self.entry(OperationRole.TEMPORARIES))
        # A graph that is ready to run replaces the attribute of the same name, which holds the original.
        named = source.numbered(OperationRole.GRAPHS) if OperationRole.GRAPHS in entries else {}
        for attribute in items(this, OperationRole.ATTRIBUTES):
            if isinstance(attribute, Damage):
                self.damage.append(attribute)
            elif isinstance(attribute, Object) and AttributeRole.ROLE in attribute.reader.roles:
                graphs = attribute.reader.items(attribute.address, AttributeRole.GRAPHS)
                if graphs:
                    name = attribute.shown(AttributeRole.NAME)
                    self._nest([named.pop(name)] if name in named else graphs, owner, attribute)
        if named:
            self._nest(list(named.values()), owner, None)

    def entry(self, key: ItemsKey) -> list[Item]:
        return [] if self.source is None else self.source.items(key)

    def reads(self) -> list[Key]:
        """The inputs, and what the graphs inside take from outside."""
        return [*filter(is_value, self.inputs), *(key for graph in self.graphs for key in graph.captured)]

    def _nest(self, items: list[Item], owner: Graph, attribute: Object | None) -> None:
        for item in items:
            graph = owner.child(item, self, attribute)
            if isinstance(graph, Graph):
                self.graphs.append(graph)
            elif graph is not None:
                self.damage.append(graph)


class Graph:
    def __init__(
        self,
        source: Object,
        reading: Reading,
        parent: Graph | None = None,
        holder: Operation | None = None,
        attribute: Object | None = None,
    ) -> None:
        self.source = source
        self.reading = reading
        self.parent = parent
        self.holder = holder  # The operation that runs it. Only then are the parent's values in reach.
        self.attribute = attribute
        self.number: Item = None  # Its key in the parent's map of graphs.
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.surroundings: list[Object] = []  # What the user's path led through to a topmost graph, nearest first.
        self.operands: dict[Key, Object] = {}
        reading.seen.add(source)
        self.operations: list[Operation] = []
        stored = source.numbered(GraphRole.OPERATIONS)
        for position, (number, item) in enumerate(stored.items()):
            if position % _CHECK_EVERY == 0:
                reading.advance(min(_CHECK_EVERY, len(stored) - position))
            if item is not None:
                self.operations.append(Operation(number, item, self))
        children = [self._numbered_child(*pair) for pair in source.keyed(GraphRole.GRAPHS)]
        self.graphs = [child for child in children if isinstance(child, Graph)]
        self.damage = [child for child in children if isinstance(child, Damage)]

    def child(
        self, item: Item, holder: Operation | None = None, attribute: Object | None = None
    ) -> Graph | Damage | None:
        source = None if item is None else with_role(item, GraphRole.ROLE)
        if not isinstance(source, Object):
            return source
        if source in self.reading.seen:
            return Unavailable(f"the graph at {source.address:#x} is listed already")
        if self.depth >= limits.GRAPH_DEPTH:
            return CutShort(f"graphs nested more than {limits.GRAPH_DEPTH} deep")
        return Graph(source, self.reading, self, holder, attribute)

    def keys(self, items: list[Item]) -> list[Key]:
        """Remembers the operands that are objects, as they describe themselves."""
        return [(item or None) if type(item) is str else self._key(item) for item in items]

    @cached_property
    def inputs(self) -> list[Key]:
        return self.keys(self.source.items(GraphRole.INPUTS))

    @cached_property
    def outputs(self) -> list[Key]:
        return self.keys(self.source.items(GraphRole.OUTPUTS))

    @cached_property
    def constants(self) -> list[Key]:
        if not self.source.has(GraphRole.CONSTANT_NAMES):
            return self.keys(self.source.items(GraphRole.CONSTANTS))
        named = named_constants(self.source)
        return [name if name and not isinstance(item, Damage) else self._key(item) for name, item in named]

    @cached_property
    def constant_set(self) -> set[Key]:
        return set(self.constants)

    @cached_property
    def hides_constants(self) -> bool:
        """Whether a value that nothing produces is a constant which the runtime has taken out of the graph."""
        return or_damage(self.source.number, GraphRole.HIDES_CONSTANTS) == 1

    @property
    def is_inside_operation(self) -> bool:
        """Whether the user asked for a subgraph alone, so that the values around it are not known."""
        if self.outer is not None:
            return self.outer.is_inside_operation
        return any(source.has_role(OperationRole.ROLE) for source in self.surroundings)

    def descriptions(self, key: Key) -> list[Object]:
        if key is None:  # Nameless entries of the table would pass for an omitted operand's.
            return []
        if isinstance(key, int):
            entry = self.table.get(key)
            return [entry] if isinstance(entry, Object) else []
        found = [*self.declarations.get(key, ()), *([self.operands[key]] if key in self.operands else ())]
        return found if self.outer is None or self.defines(key) else found + self.outer.descriptions(key)

    @cached_property
    def table(self) -> dict[Item, Item]:
        return self.source.numbered(GraphRole.VALUES)

    @cached_property
    def declarations(self) -> dict[Key, list[Object]]:
        """All that is said of each value."""
        found: dict[Key, list[Object]] = {}
        keys = (GraphRole.INPUTS, GraphRole.OUTPUTS, GraphRole.CONSTANTS)
        listed = [item for key in keys for item in self.source.items(key)]
        for name, item in named_constants(self.source) if self.source.has(GraphRole.CONSTANT_NAMES) else ():
            found.setdefault(name, []).extend([item] if isinstance(item, Object) else [])
        for item in [*listed, *self.table.values()]:
            if isinstance(item, Object):
                found.setdefault(key_of(item), []).append(item)
        return found

    @cached_property
    def plan(self) -> list[Operation] | None:
        """The stored order, if there is one."""
        if not self.source.applies(GraphRole.ORDER):
            return None
        known: dict[Item, Operation] = {operation.source: operation for operation in self.operations}
        known.update((operation.number, operation) for operation in self.operations)
        return [
            known[step]
            if step is not None and step in known
            else Operation("?", step if isinstance(step, Damage) else Corrupt(f"no operation {_step(step)}"), self)
            for step in self.source.items(GraphRole.ORDER)
        ]

    @property
    def running(self) -> list[Operation]:
        return self.operations if self.plan is None else self.plan

    @cached_property
    def producers(self) -> dict[Key, list[Operation]]:
        found: dict[Key, list[Operation]] = {}
        for operation in self.running:
            for key in filter(is_value, operation.outputs):
                found.setdefault(key, []).append(operation)
        return found

    @cached_property
    def replacements(self) -> dict[Item, list[Item]]:
        """For the number of each operation that was taken over, the numbers of those that took it."""
        found: dict[Item, list[Item]] = {}
        for operation in self.operations:
            for number in operation.entry(OperationRole.REPLACES):
                found.setdefault(number, []).append(operation.number)
        return found

    @cached_property
    def given(self) -> set[Key]:
        return set(filter(is_value, [*self.inputs, *self.constants]))

    def defines(self, key: Key) -> bool:
        return key in self.producers or key in self.given

    def scope_of(self, key: Key) -> Graph | None:
        """The graph, this or one around it, where a value comes from."""
        if self.defines(key):
            return self
        return self.outer.scope_of(key) if self.outer is not None and not isinstance(key, int) else None

    @property
    def outer(self) -> Graph | None:
        return self.parent if self.holder is not None else None

    @cached_property
    def captured(self) -> list[Key]:
        """What is used here or deeper, but does not come from here. Indices mean nothing outside their graph."""
        used = [key for operation in self.running for key in operation.reads()] + self.outputs
        return [key for key in dict.fromkeys(used) if is_value(key) and not (isinstance(key, int) or self.defines(key))]

    def with_nested(self) -> Iterator[Graph]:
        yield self
        for graph in [*(graph for operation in self.operations for graph in operation.graphs), *self.graphs]:
            yield from graph.with_nested()

    def _numbered_child(self, number: Item, item: Item) -> Graph | Damage | None:
        child = self.child(item)
        if isinstance(child, Graph):
            child.number = number
        return child

    def _key(self, item: Item) -> Key:
        key = key_of(item)
        if isinstance(item, Object) and is_value(key):
            self.operands.setdefault(key, item)
        return key


def _step(step: Item) -> str:
    return f"at {step.address:#x}" if isinstance(step, Object) else str(step)
