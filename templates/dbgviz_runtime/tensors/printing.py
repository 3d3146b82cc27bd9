"""A tensor's values as lines of text."""

from __future__ import annotations

from itertools import chain, islice, product
from math import prod
from typing import Iterator, Sequence

from ..base import limits
from .tensor import Tensor

_LINE_WIDTH = 100
GAP = -1


def nested_lines(tensor: Tensor) -> Iterator[str]:
    """Brackets, alignment and elision as numpy has them. Each number is the shortest that reads back the same."""
    tensor.open_storage()
    if not tensor.count:
        return iter(["[]"])
    shown = shown_indices(tensor.shape)
    indices = product(*([index for index in axis if index != GAP] for axis in shown))
    texts = [tensor.text_at(index) for index in indices]
    width = 0 if tensor.element.kind == "string" else max(map(len, texts))
    cells = (text.rjust(width) for text in texts)
    return iter(_block(shown, cells, 0) if shown else cells)


def shown_indices(shape: Sequence[int], most: float = limits.PRINTED_ELEMENTS) -> list[Sequence[int]]:
    """With many dimensions even the edges are too many, so the outer ones then keep only their first index."""
    edge = limits.EDGE_ELEMENTS
    shown: list[Sequence[int]] = [range(size) for size in shape]
    if _cell_count(shown) > most:
        shown = [axis if len(axis) <= 2 * edge else [*axis[:edge], GAP, *axis[-edge:]] for axis in shown]
    for dimension, axis in enumerate(shown):
        if _cell_count(shown) > 10 * most and len(axis) > 1:
            shown[dimension] = [0, GAP]
    return shown


def _block(shown: Sequence[Sequence[int]], cells: Iterator[str], depth: int) -> list[str]:
    lines: list[str] = []
    for index in shown[0]:
        if len(shown) > 1:
            lines += [""] * (len(shown) - 2) if lines else []
            lines += ["..."] if index == GAP else _block(shown[1:], cells, depth + 1)
            continue
        cell = "..." if index == GAP else next(cells)
        if lines and len(lines[-1]) + len(cell) < _LINE_WIDTH - 2 * (depth + 1):
            lines[-1] += " " + cell
        else:
            lines.append(cell)
    lines = [("[" if number == 0 else " ") + line if line else "" for number, line in enumerate(lines)]
    return [*lines[:-1], lines[-1] + "]"]


def indexed_lines(whole: Tensor, keys: Sequence[int | slice]) -> Iterator[str]:
    """One line for each element of a slice, under its index in the whole tensor."""
    part = whole.sliced(keys)
    selected = [range(size)[key] for size, key in zip(whole.shape, chain(keys, [slice(None)] * len(whole.shape)))]
    values = islice(chain.from_iterable(part.values()), limits.INDEXED_ELEMENTS)
    for position, value in enumerate(values):
        within = iter(part.index_of(position))
        index = [each if isinstance(each, int) else each[next(within)] for each in selected]
        yield f"[{','.join(map(str, index))}] = {part.element.format(value)}"
    if part.count > limits.INDEXED_ELEMENTS:
        yield f"... {part.count - limits.INDEXED_ELEMENTS} more; choose fewer with --slice, or save them as .npy"


def _cell_count(shown: Sequence[Sequence[int]]) -> int:
    return prod(len(axis) - (GAP in axis) for axis in shown)
