"""A tensor in the tree: its heading, and its values as children nested by dimension. This is `TensorDisplay`."""

from __future__ import annotations

from typing import Sequence

from ..base.damage import Damage
from ..roles.item_reader import ItemReaders
from ..tree.child_sections import Named, Section
from ..tree.nodes import Budget, Gap, Node, Notice, Scalar, position_in
from ..tree.records import Record
from .from_role import open_tensor
from .printing import GAP, shown_indices
from .role_storage import holds_data
from .tensor import Tensor


def heading(record: Record) -> str:
    return open_tensor(record).heading


def values_section(record: Record) -> Section:
    return Named("values", lambda: _values_node(record))


def is_storage(record: Record, child: Node) -> bool:
    if child.type is None or child.address is None or isinstance(child, Scalar):
        return False
    try:
        if not holds_data(ItemReaders().object_of(record), child.type, child.address):
            return False
        open_tensor(record).open_storage()  # Where `values` shows damage, the raw data is all that there is.
    except Damage:
        return False
    return True


def _values_node(record: Record) -> Node:
    try:
        tensor = open_tensor(record)
        tensor.open_storage()
    except Damage as damage:
        return Notice(damage)
    return TensorPart(tensor, record)


class TensorPart(Node):
    _shown: Sequence[Sequence[int]] | None = None  # The indices that `abridged` chose for the whole.

    def __init__(self, tensor: Tensor, parent: Node) -> None:
        self.tensor = tensor
        self.parent = parent

    def summary(self, budget: Budget) -> str:
        return f"size={self.tensor.shape[0]}" if self.tensor.shape else self.tensor.text_at(())

    def child_count(self) -> int:
        return self.tensor.shape[0] if self.tensor.shape else 0

    def child(self, index: int) -> TensorPart:
        child = TensorPart(self.tensor.sliced([index]), self)
        child.name = f"[{index}]"
        return child

    def abridged(self, most: float) -> list[Node] | None:
        if self._shown is None and self.tensor.count <= most:
            return None
        indices, *inner = self._shown or shown_indices(self.tensor.shape, most)
        children: list[Node] = []
        for index in indices:
            if index == GAP:
                children.append(Gap(self.child_count() - len(indices) + 1))
            else:
                child = self.child(index)
                child._shown = inner
                children.append(child)
        return children

    def child_index(self, name: str) -> int | None:
        return position_in(name, self.child_count())

    def is_list(self) -> bool:
        return bool(self.tensor.shape)
