"""A tensor in the tree: its heading, and its values as children nested by dimension. This is `TensorDisplay`."""

from __future__ import annotations

from ..base.damage import Damage
from ..tree.child_sections import Named, Section
from ..tree.nodes import Budget, Node, Notice, position_in
from ..tree.records import Record
from .from_role import open_tensor
from .tensor import Tensor


def heading(record: Record) -> str:
    return open_tensor(record).heading


def values_section(record: Record) -> Section:
    return Named("values", lambda: _values_node(record))


def _values_node(record: Record) -> Node:
    try:
        tensor = open_tensor(record)
        tensor.open_storage()
    except Damage as damage:
        return Notice(damage)
    return TensorPart(tensor, record)


class TensorPart(Node):
    def __init__(self, tensor: Tensor, parent: Node) -> None:
        self.tensor = tensor
        self.parent = parent

    def summary(self, budget: Budget) -> str:
        return f"size={self.tensor.shape[0]}" if self.tensor.shape else self.tensor.text_at(())

    def child_count(self) -> int:
        return self.tensor.shape[0] if self.tensor.shape else 0

    def child(self, index: int) -> Node:
        child = TensorPart(self.tensor.sliced([index]), self)
        child.name = f"[{index}]"
        return child

    def child_index(self, name: str) -> int | None:
        return position_in(name, self.child_count())

    def is_list(self) -> bool:
        return bool(self.tensor.shape)
