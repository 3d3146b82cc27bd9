"""What graphs, operations and values are called, in a listing and in a picture alike."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import Mapping, Sequence

from ..base.damage import Damage, or_damage
from ..base.formatting import clipped, quoted_name
from ..base.report_text import collapsed
from ..catalog.role_keys import AttributeRole, GraphRole, OperandRole, OperationRole, TensorRole
from ..roles.naming import own_name
from ..roles.objects import Item, Object
from .constants import small_values, tensor_behind, tensor_in
from .graph import Graph, Key, Operation, is_value
from .signatures import INPUTS, role_names, signatures_of

_BARE_NAME = re.compile(r"[\w./:@+-]+")


def graph_title(graph: Graph) -> str:
    source, type_ = graph.source, graph.source.type
    title = source.shown(GraphRole.NAME) or (source.summary() if type_.view and type_.view.summary else type_.name)
    title = f"[{graph.number}] {title}" if isinstance(graph.number, (int, str)) else title
    return clipped(f"{graph.attribute.shown(AttributeRole.NAME)} = {title}" if graph.attribute else title)


def operation_title(operation: Operation) -> str:
    source = operation.source
    if source is None:
        return f"[{operation.number}] {operation.damage[0]}"
    return title_of(source, operation.number)


def title_of(source: Object, number: Item) -> str:
    name = source.shown(OperationRole.NAME)
    return " ".join(
        filter(None, [f"[{number}]" * (number is not None), operator_of(source), name and quoted_name(name)])
    )


def operator_of(source: Object) -> str:
    domain, type_ = map(source.shown, (OperationRole.DOMAIN, OperationRole.TYPE))
    return clipped(f"{domain}.{type_}" if domain else type_)


def operation_details(graph: Graph, operation: Operation) -> list[str]:
    """Its attributes, less those that are graphs, its note, and what it replaces or is replaced by."""
    source = operation.source
    if source is None:
        return []
    nested = {graph.attribute for graph in operation.graphs}
    details = [
        f"{item.summary()} {small_values(tensor_in(item))}".rstrip() if isinstance(item, Object) else str(item)
        for item in source.items(OperationRole.ATTRIBUTES)
        if item is not None and not isinstance(item, Damage) and item not in nested
    ]
    notes = [source.shown(OperationRole.NOTE)]
    replaced, replacements = operation.entry(OperationRole.REPLACES), graph.replacements.get(operation.number)
    notes += [f"replaces {collapsed(replaced)}"] if replaced else []
    notes += [f"replaced by {collapsed(replacements)}"] if replacements else []
    texts = [*details, *map(str, operation.damage), *(f"({note})" for note in notes if note)]
    return [clipped(text) for text in texts if text]


def operands(graph: Graph, operation: Operation, side: int) -> list[tuple[str, Key]]:
    """The role and the value of each input or each output."""
    if operation.source is None:
        return []
    keys = operation.inputs if side == INPUTS else operation.outputs
    return list(zip_longest(role_names(signatures_of(operation.source, graph), side, len(keys)), keys))


def value_name(graph: Graph, key: Key) -> str:
    if key is None:
        return "(omitted)"
    if isinstance(key, int):
        name = "".join(map(own_name, graph.descriptions(key)))
        return f"#{key} {quoted_name(name)}" if name else f"#{key}"
    if isinstance(key, Object):
        key = own_name(key) or f"@{key.address:#x}"
    if isinstance(key, str):
        return clipped(key) if _BARE_NAME.fullmatch(key) else quoted_name(key)
    return str(key)


def value_type(graph: Graph, key: Key) -> str:
    if isinstance(key, int) and isinstance(graph.table.get(key), Damage):
        return str(graph.table[key])
    stated = next(filter(None, map(_type_of, graph.descriptions(key))), "")
    tensor = tensor_behind(graph, key) if is_value(key) else None
    values = small_values(tensor)
    return f"{stated or _type_of(tensor)} = {values}" if values and tensor is not None else stated


def value_title(graph: Graph, key: Key) -> str:
    return ": ".join(filter(None, [value_name(graph, key), value_type(graph, key)]))


def byte_totals(graph: Graph, lists: Mapping[str, Sequence[Key]]) -> str:
    """Nothing where no operand states its size."""
    sizes = {name: [_bytes_of(graph, key) for key in keys if key is not None] for name, keys in lists.items()}
    if all(size is None for each in sizes.values() for size in each):
        return ""
    return "bytes: " + ", ".join(f"{name} {_total(each)}" for name, each in sizes.items() if each)


def _total(sizes: list[int | None]) -> str:
    known = [size for size in sizes if size is not None and size >= 0]
    return f"{sum(known)}{f' and {len(sizes) - len(known)} of unknown size' * (len(known) < len(sizes))}"


def _bytes_of(graph: Graph, key: Key) -> int | None:
    """None if no size is stated, and negative if it is damaged."""
    size = next((size for each in graph.descriptions(key) for size in each.items(OperandRole.BYTES)), None)
    return size if size is None or isinstance(size, int) else -1


def _type_of(source: Object) -> str:
    if source.has(OperandRole.TYPE) or not source.has_role(TensorRole.ROLE):
        return clipped(source.shown(OperandRole.TYPE))
    from ..tensors.from_role import open_tensor

    return str(or_damage(lambda: open_tensor(source.record()).title))
