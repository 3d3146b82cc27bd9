"""viz stats EXPR [--json]"""

from __future__ import annotations

import json
from typing import Any, Callable, Iterator

from ..base.damage import Damage
from ..base.formatting import escape_unprintable, unescaped
from ..base.report_text import table_lines
from ..tensors.search import TensorSearch
from ..tensors.statistics import Statistics, statistics_of
from ..tensors.tensor import Tensor
from ..tensors.value_nodes import TensorPart
from ..tree.nodes import Budget, Node, Notice
from ..tree.records import Record
from .shell.locating import DamagedError
from .shell.paths import extendable
from .shell.selections import locate_each
from .shell.session import Session, views_note
from .shell.words import take_options
from .viz_tensor import tensor_of

_HEADINGS = ["name", "type", "min", "max", "mean", "NaN", "inf"]
_NUMBER_COLUMNS = range(2, len(_HEADINGS))


class _Row:
    def __init__(self, path: str, node: Node) -> None:
        self.path = path
        self.tensor: Tensor | None = None
        self.statistics: Statistics | None = None
        self.problem = ""
        if isinstance(node, Notice) or (isinstance(node, Record) and node.view is None):
            self.problem = node.summary(Budget())
            return
        try:
            self.tensor = tensor_of(node, path)
            self.tensor.open_storage()
        except Damage as damage:
            self.problem = str(damage)

    @property
    def work(self) -> int:
        return 0 if self.tensor is None or self.problem or self.tensor.element.kind == "string" else self.tensor.count

    def measure(self, advance: Callable[[int], None]) -> None:
        if self.tensor is not None and not self.problem:
            try:
                self.statistics = statistics_of(self.tensor, advance) if self.work else Statistics()
            except Damage as damage:
                self.problem = str(damage)

    def as_json(self) -> dict[str, Any]:
        tensor, found = self.tensor, self.statistics
        name = unescaped(tensor.name if tensor else "").decode("utf-8", "backslashreplace")
        return {
            "name": name or self.path,
            "dtype": tensor and tensor.element.name,
            "shape": tensor and tensor.shape,
            "min": found and found.low,
            "max": found and found.high,
            "mean": found and found.mean,
            "nan": found and found.nan.count,
            "inf": found and found.inf.count,
            **({"error": self.problem} if self.problem else {}),
        }

    def cells(self) -> list[str]:
        tensor, found = self.tensor, self.statistics
        cells = [tensor.name or self.path, tensor.title] if tensor else [self.path, "-"]
        numbers = [found.low, found.high, found.mean, found.nan.count, found.inf.count] if found else [None] * 5
        return cells + ["-" if n is None else str(n) if isinstance(n, int) else f"{n:.6g}" for n in numbers]

    def remark(self) -> str:
        tensor, found = self.tensor, self.statistics
        if tensor is None or found is None:
            return escape_unprintable(self.problem) + (f" in {self.path}" if tensor and tensor.name else "")
        firsts = ", ".join(
            f"first {kind} at [{','.join(map(str, tensor.index_of(tally.first)))}]"
            for kind, tally in (("NaN", found.nan), ("inf", found.inf))
            if tally.first is not None
        )
        where = f"{firsts} of {self.path}" if firsts and tensor.name else firsts
        return "; ".join(filter(None, ["magnitudes" if tensor.element.kind == "complex" else "", where]))


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {"--json": False})
    rows, note = [], ""
    with session.progress("Values searched for tensors") as advance:
        for start, root in locate_each(session, expression):
            path = escape_unprintable(extendable(start))
            if isinstance(root, Node):
                found = [(path, root)] if isinstance(root, TensorPart) else TensorSearch(advance).under(root, path)
                rows += [_Row(*each) for each in found]
                note = views_note(root)
            elif isinstance(root, DamagedError):
                rows.append(_Row(path, Notice(Damage(str(root)))))
    with session.progress("Reading tensors", sum(row.work for row in rows)) as advance:
        for row in rows:
            row.measure(advance)
    if "--json" in options:
        session.write("[" + ",\n ".join(json.dumps(row.as_json(), allow_nan=False) for row in rows) + "]\n")
    else:
        path = escape_unprintable(extendable(expression))
        session.write_lines(_table(rows) if rows else [f"There is no tensor in {path}{note}."])


def _table(rows: list[_Row]) -> Iterator[str]:
    return table_lines([[*_HEADINGS, ""], *([*row.cells(), row.remark()] for row in rows)], _NUMBER_COLUMNS)
