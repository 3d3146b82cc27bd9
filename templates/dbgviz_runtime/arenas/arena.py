"""One block of tensors' data, as far as the tensors in it tell."""

from __future__ import annotations

import heapq
from bisect import bisect_right
from typing import Iterator

from ..base import limits
from .owner import Allocation


class Arena:
    def __init__(self, tensors: list[Allocation]) -> None:
        self.tensors = tensors
        self.start = min(tensor.address for tensor in tensors)
        self.end = max(tensor.end for tensor in tensors)

    def span_of(self, tensor: Allocation) -> str:
        return f"[{tensor.address - self.start}, {tensor.end - self.start})"

    def chain(self) -> list[Allocation]:
        """Of the sets of tensors that do not overlap, one that covers the most bytes, in address order."""
        by_end = sorted(self.tensors, key=lambda tensor: tensor.end)
        ends = [tensor.end for tensor in by_end]
        before = [bisect_right(ends, tensor.address) for tensor in by_end]
        best = [0]  # The most that the first so many can cover.
        for tensor, earlier in zip(by_end, before):
            best.append(max(best[-1], best[earlier] + tensor.size))
        chosen, count = [], len(by_end)
        while count:
            if best[count] > best[count - 1]:
                chosen.append(by_end[count - 1])
                count = before[count - 1]
            else:
                count -= 1
        return chosen[::-1]

    def map_lines(self) -> Iterator[str]:
        """A bar for each tensor. Bars over the same columns share memory, unless rounding makes them meet."""
        size, columns = self.end - self.start, limits.MAP_COLUMNS
        largest = heapq.nlargest(limits.MAP_ROWS, self.tensors, key=lambda tensor: tensor.size)
        for tensor in sorted(largest, key=lambda tensor: tensor.address):
            first = (tensor.address - self.start) * columns // size
            last = max(first + 1, (tensor.end - self.start) * columns // size)
            yield f"|{'.' * first}{'#' * (last - first)}{'.' * (columns - last)}| #{tensor.number}"
        if len(largest) < len(self.tensors):
            yield f"<cut short: {len(self.tensors) - len(largest)} tensors that are no larger are not drawn>"
