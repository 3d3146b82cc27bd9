"""An operation that has just run, with the tensors that went in and came out."""

from __future__ import annotations

from functools import cached_property
from itertools import zip_longest
from typing import Callable, Sequence

from ..base.damage import Corrupt, Damage, Unavailable, or_damage
from ..catalog.role_keys import ItemsKey, OperationRole, TensorRole, TraceRole
from ..graphs.graph import key_of
from ..graphs.labels import title_of
from ..roles.item_reader import ItemReaders
from ..roles.objects import Item, Object, with_role
from ..tensors.from_role import open_tensor
from ..tensors.role_storage import data_address
from ..tensors.statistics import Statistics, statistics_of
from ..tensors.tensor import Tensor
from .points import Point


class Operand:
    def __init__(self, position: int, named: Item, held: Item, advance: Callable[[int], None]) -> None:
        self.position, self._held, self._advance = position, held, advance
        self.source = held if isinstance(held, Object) and held.has_role(TensorRole.ROLE) else None
        names = (key for key in map(key_of, (named, held)) if isinstance(key, str))
        self.name = next(names, f"#{named}" if isinstance(named, int) else "")
        self.is_omitted = held is None and key_of(named) is None

    @cached_property
    def tensor(self) -> Tensor | Damage:
        if self.source is not None:
            return or_damage(open_tensor, self.source.record())
        return (
            self._held
            if isinstance(self._held, Damage)
            else Unavailable("it is no tensor, or the runtime has released it, as it does a prepacked weight")
        )

    @cached_property
    def statistics(self) -> Statistics | Damage:
        tensor = self.tensor
        if isinstance(tensor, Damage):
            return tensor
        return Statistics() if tensor.element.kind == "string" else or_damage(statistics_of, tensor, self._advance)

    @property
    def faults(self) -> set[str]:
        found = self.statistics
        return set() if isinstance(found, Damage) else {kind for kind, tally in found.tallies.items() if tally.count}

    @property
    def identity(self) -> object:
        """It is the same where one operation makes a value and where the next uses it."""
        return self.name or self.data

    @property
    def data(self) -> int | None:
        address = None if self.source is None else or_damage(data_address, self.source)
        return address if isinstance(address, int) else None


def _owner(point: Point, address: int) -> Object:
    """As its real class, if the view of that has the role too."""
    reader = ItemReaders()[point.type]
    found = or_damage(reader.read, address)
    if isinstance(found, Damage):
        raise Damage(
            f"argument {point.object} of {point.function} is no {point.type.name}: {found}. "
            "If the view is yours, check its `object` and `returns_object`"
        )
    return found if isinstance(found, Object) and found.has_role(TraceRole.ROLE) else Object(reader, address)


class OperationRun:
    """Raises Damage if the operation itself cannot be read."""

    def __init__(self, point: Point, arguments: Sequence[int], advance: Callable[[int], None]) -> None:
        compiler, self._advance = point.type.catalog.compiler, advance
        compiler.arguments = arguments
        try:
            self._owner = owner = _owner(point, compiler.argument(point.object))
            operation = with_role(next(iter(owner.items(TraceRole.OPERATION)), owner), OperationRole.ROLE)
            if isinstance(operation, Damage):
                raise operation
            self.operation = operation
            self.title = title_of(operation, owner.number(TraceRole.NUMBER))
            self.inputs = self._operands(OperationRole.INPUTS, TraceRole.INPUTS)
            self.outputs = self._operands(OperationRole.OUTPUTS, TraceRole.OUTPUTS)
        finally:
            compiler.arguments = ()

    @property
    def expressions(self) -> dict[str, str]:
        """An EXPR for the operation and for each of its tensors, by a short name."""
        sources = {f"${word}{each.position}": each.source for word, side in self.sides.items() for each in side}
        named = {"$node": self.operation, **sources}
        return {name: f"{each.type.name}@{each.address:#x}" for name, each in named.items() if each is not None}

    @property
    def graph_names(self) -> dict[str, str]:
        """What the graph calls them, by the same short names."""
        names = {f"${word}{each.position}": each.name for word, side in self.sides.items() for each in side}
        return {"$node": self.operation.shown(OperationRole.NAME) or self.title.partition(" ")[0], **names}

    @property
    def sides(self) -> dict[str, list[Operand]]:
        return {"in": self.inputs, "out": self.outputs}

    def _operands(self, names_key: ItemsKey, tensors_key: ItemsKey) -> list[Operand]:
        """Without a key of its own, the trace takes the operation's operands for tensors."""
        is_own_result = names_key == OperationRole.OUTPUTS and not self.operation.has(names_key)
        named = [self.operation] if is_own_result else self.operation.items(names_key)
        held = self._owner.items(tensors_key) if self._owner.has(tensors_key) else named
        if named and len(held) > len(named):
            raise Corrupt(f"{self.title} has {len(named)} operands, but {len(held)} tensors")
        found = (Operand(place, *pair, self._advance) for place, pair in enumerate(zip_longest(named, held)))
        return [each for each in found if not each.is_omitted]
