"""viz stats EXPR [--bad] [--shape 2,3] [--dtype T] [--slice S] [--json]"""

from __future__ import annotations

import json
from typing import Any, Callable, Iterator

from ..base.damage import Damage
from ..base.formatting import escape_unprintable, unescaped
from ..base.report_text import counted, table_lines
from ..roles.naming import TAKEN_OUT, Names, graph_with_hidden_constants
from ..tensors.buffers import Form
from ..tensors.search import TensorSearch
from ..tensors.statistics import Statistics, statistics_of
from ..tensors.tensor import Tensor, parse_slice
from ..tensors.value_nodes import TensorPart
from ..tree.nodes import Budget, Node, Notice
from ..tree.records import Record
from .shell.buffers_named import node_buffer
from .shell.locating import DamagedError
from .shell.paths import extendable, is_selection
from .shell.selections import Chosen, labels_in, locate_each
from .shell.session import CommandError, NotSetError, Session, UnknownTypeError, views_note
from .shell.tensors_named import OPTIONS, form_of, role_tensor, tensor_at, tensor_from
from .shell.words import take_options

_HEADINGS = ["name", "type", "min", "max", "mean", "NaN", "inf"]
_NUMBER_COLUMNS = range(2, len(_HEADINGS))


class _Row:
    def __init__(self, path: str, found: Node | Tensor) -> None:
        self.path, self.node = path, found if isinstance(found, Record) else None
        self.tensor: Tensor | None = None
        self.statistics: Statistics | None = None
        self.problem = self.slice = ""
        if isinstance(found, Notice) or (isinstance(found, Record) and found.view is None):
            self.problem = found.summary(Budget())
            return
        try:
            self.tensor = found if isinstance(found, Tensor) else role_tensor(found)
            assert self.tensor is not None
            self.tensor.open_storage()
        except Damage as damage:
            self.problem = str(damage)

    def take_slice(self, text: str) -> None:
        if self.tensor is not None:
            self.tensor, self.slice = self.tensor.sliced(parse_slice(text, len(self.tensor.shape))), text.strip("[]")

    @property
    def work(self) -> int:
        return 0 if self.tensor is None or self.problem or self.tensor.element.kind == "string" else self.tensor.count

    @property
    def is_bad(self) -> bool:
        """One that cannot be read may be so too."""
        return self.statistics is None or bool(self.statistics.nan.count or self.statistics.inf.count)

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

    def cells(self, names: Names) -> list[str]:
        tensor, found = self.tensor, self.statistics
        name = (self.node and names.in_graph(self.node)) or (tensor.name if tensor else "")
        numbers = found.texts() if found else ["-"] * len(_NUMBER_COLUMNS)
        return [name or self.path, tensor.title if tensor else "-", *numbers, self._remark(is_named=bool(name))]

    def _remark(self, is_named: bool) -> str:
        tensor, found = self.tensor, self.statistics
        if tensor is None or found is None:
            return escape_unprintable(self.problem) + f" in {self.path}" * is_named
        firsts = ", ".join(found.firsts(tensor))
        place = f" of the slice [{self.slice}]" * bool(self.slice) + f" of {self.path}" * is_named
        return "; ".join(filter(None, ["magnitudes" * (tensor.element.kind == "complex"), firsts and firsts + place]))


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {**OPTIONS, "--slice": True, "--bad": False, "--json": False})
    with session.progress("Values searched for tensors") as advance:
        search = _Search(session, form_of(session, options), advance)
        rows = list(search.rows(expression))
    for row in rows if "--slice" in options else ():
        try:
            row.take_slice(options["--slice"])
        except Damage as damage:
            if len(rows) == 1:
                raise
            row.problem = str(damage)
    with session.progress("Reading tensors", sum(row.work for row in rows)) as advance:
        for row in rows:
            row.measure(advance)
    shown = [row for row in rows if row.is_bad or "--bad" not in options]
    if "--json" in options:
        for gap in search.gaps:
            session.warn(gap)
        session.write("[" + ",\n ".join(json.dumps(row.as_json(), allow_nan=False) for row in shown) + "]\n")
    elif rows:
        table = table_lines([[*_HEADINGS, ""], *(row.cells(search.names) for row in shown)], _NUMBER_COLUMNS)
        session.write_lines([*(table if shown else ()), *search.gaps, _total(rows)])
    else:
        session.write(f"There is no tensor in {escape_unprintable(extendable(expression))}{search.note}.\n")
        session.write_lines(search.gaps)


class _Search:
    def __init__(self, session: Session, form: Form, advance: Callable[[int], None]) -> None:
        self._session, self._form, self._advance = session, form, advance
        self.note, self.names = "", Names()
        self.gaps: list[str] = []

    def rows(self, expression: str) -> Iterator[_Row]:
        try:
            chosen = list(locate_each(self._session, expression, takes_foreign=True))
        except UnknownTypeError as error:
            if is_selection(expression):
                raise
            chosen = [Chosen(expression, error)]
        for start, root in chosen:
            path = escape_unprintable(extendable(start))
            if isinstance(root, Node):
                yield from self._under(start, path, root)
            elif isinstance(root, DamagedError):
                yield _Row(path, Notice(Damage(str(root))))
            elif isinstance(root, UnknownTypeError) and (start == expression or not isinstance(root, NotSetError)):
                yield from self._foreign(start, root)

    def _under(self, expression: str, path: str, root: Node) -> Iterator[_Row]:
        session, form, self.note = self._session, self._form, views_note(root)
        buffer = node_buffer(session, root, expression, form)
        if buffer is not None:
            yield _Row(escape_unprintable(expression), tensor_from(session, expression, buffer, form))
        elif any(each is not None for each in form):
            yield _Row(path, tensor_at(session, expression, form))  # It says why not.
        elif isinstance(root, TensorPart):
            yield _Row(path, root)
        else:
            rows = (_Row(*each) for each in TensorSearch(self._advance).under(root, path))
            # A runtime may leave a stub in the graph for each constant that it has moved to a table.
            moved = self.names.of_table(root) if isinstance(root, Record) else set()
            yield from (row for row in rows if not (row.tensor and row.tensor.name in moved))
            self._note_hidden_constants(expression, root)

    def _note_hidden_constants(self, expression: str, root: Node) -> None:
        graph = graph_with_hidden_constants(root)
        if graph is not None:
            from ..graphs.constants import hidden_count
            from .viz_graph import graph_of

            count = hidden_count(graph_of(self._session, graph, expression))
            self.gaps += [f"Not read: {counted(count, 'constant')} {TAKEN_OUT}."] * bool(count)

    def _foreign(self, expression: str, error: CommandError) -> Iterator[_Row]:
        """A container that is no buffer may hold tensors or buffers."""
        try:
            yield _Row(escape_unprintable(expression), tensor_at(self._session, expression, self._form))
        except UnknownTypeError:
            if labels_in(self._session, error) is None:
                raise
            yield from self.rows(f"{extendable(expression)}[*]")


def _total(rows: list[_Row]) -> str:
    found = [row.statistics for row in rows if row.statistics is not None]
    elements = sum(row.tensor.count for row in rows if row.tensor is not None and row.statistics is not None)
    nan, inf = sum(each.nan.count for each in found), sum(each.inf.count for each in found)
    bad = sum(bool(each.nan.count or each.inf.count) for each in found)
    faults = f"{nan} NaN and {inf} inf" + f" in {bad} of the tensors" * (len(found) > 1) if bad else "no NaN or inf"
    unread = f" {len(rows) - len(found)} more could not be read." * (len(found) < len(rows))
    return f"Total: {counted(len(found), 'tensor')} of {counted(elements, 'element')}, with {faults}.{unread}"
