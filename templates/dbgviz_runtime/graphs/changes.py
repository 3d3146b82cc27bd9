"""What has changed from one graph to another. Operations are matched by name and connection, never by position."""

from __future__ import annotations

from itertools import zip_longest
from typing import Callable, Hashable, Iterator, NamedTuple

from ..base.formatting import clipped, quoted_name
from .outlines import Outline, Vertex

_CONSTANT = "Constant"


class Change(NamedTuple):
    kind: str  # `node`, `constant`, `input` or `output`.
    path: str  # The subgraphs that lead to it, if any.
    name: str
    before: str | None
    after: str | None
    details: tuple[str, ...] = ()


def changes(before: Outline, after: Outline, path: str = "") -> Iterator[Change]:
    """A runtime turns Constant nodes into weights and fills in attributes, so with one, those are not compared."""
    is_exact = before.constants is not None and after.constants is not None
    old, new = ([each for each in side.vertices if is_exact or each.operator != _CONSTANT] for side in (before, after))
    pairs = _Pairs(old, new)
    yield from (Change("node", path, _key(each), _line(each), None) for each in pairs.unmatched(old))
    yield from (Change("node", path, _key(each), None, _line(each)) for each in pairs.unmatched(new))
    for vertex in (each for each in new if id(each) in pairs.earlier):
        was = pairs.earlier[id(vertex)]
        details = tuple(_details(was, vertex, pairs.renamed, is_exact or before.constants is after.constants))
        yield from [Change("node", path, _key(vertex), _line(was), _line(vertex), details)] * bool(details)
        for name in (each for each in vertex.graphs if each in was.graphs):
            inner = was.graphs[name]._replace(
                vertices=[_with_inputs(each, pairs.renamed) for each in was.graphs[name].vertices]
            )
            yield from changes(inner, vertex.graphs[name], f"{path}{_title(vertex)}, {name}: ")
    for kind, ours, theirs in (("input", before.inputs, after.inputs), ("output", before.outputs, after.outputs)):
        yield from _of_names(kind, path, dict.fromkeys(ours, ""), dict.fromkeys(theirs, ""))
        for name in (each for each in ours if each in theirs and is_exact and before.types[each] != after.types[each]):
            yield Change(kind, path, name, name, name, ("its type or shape",))
        if ours != theirs and sorted(ours) == sorted(theirs):
            yield Change(
                kind, path, "order", ", ".join(ours), ", ".join(theirs), (f"{', '.join(ours)} -> {', '.join(theirs)}",)
            )
    if before.constants is not None and after.constants is not None:
        yield from _of_names("constant", path, before.constants, after.constants)


class _Pairs:
    """Two operations match only if they have one operator. Each rule takes what the earlier ones have left."""

    def __init__(self, old: list[Vertex], new: list[Vertex]) -> None:
        self.earlier: dict[int, Vertex] = {}  # By the identity of each of `new`.
        self.renamed: dict[str, str] = {}  # The new name of each output of a matched operation.
        self._taken: set[int] = set()
        self._old, self._new = old, new
        self._match(lambda each: each.name)
        self._match(lambda each: tuple(each.outputs) if any(each.outputs) else None)
        self._match_by_inputs()

    def unmatched(self, vertices: list[Vertex]) -> list[Vertex]:
        return [each for each in vertices if id(each) not in self._taken]

    def _pair(self, was: Vertex, now: Vertex) -> None:
        self.earlier[id(now)] = was
        self._taken |= {id(was), id(now)}
        self.renamed.update(pair for pair in zip(was.outputs, now.outputs) if all(pair))

    def _grouped(self, vertices: list[Vertex], key: Callable[[Vertex], Hashable]) -> dict[Hashable, list[Vertex]]:
        groups: dict[Hashable, list[Vertex]] = {}
        for each in self.unmatched(vertices):
            groups.setdefault((each.operator, key(each)), []).append(each)
        return groups

    def _match(self, key: Callable[[Vertex], Hashable]) -> None:
        old = self._grouped(self._old, key)
        for shared, group in self._grouped(self._new, key).items():
            if key(group[0]) and len(group) == len(old.get(shared, ())) == 1:
                self._pair(old[shared][0], group[0])

    def _match_by_inputs(self) -> None:
        """In order, so that a match tells the names that the next one needs. Of several, the most alike wins."""
        new = self._grouped(self._new, lambda each: tuple(each.inputs))
        for was in self.unmatched(self._old):
            group = new.get((was.operator, tuple(_with_inputs(was, self.renamed).inputs)), [])
            alike = next((each for each in group if each.attributes == was.attributes), None)
            now = alike or (group[0] if group and any(was.inputs) else None)
            if now is not None:
                group.remove(now)
                self._pair(was, now)


def _with_inputs(vertex: Vertex, renamed: dict[str, str]) -> Vertex:
    return vertex._replace(inputs=[renamed.get(each, each) for each in vertex.inputs])


def _details(was: Vertex, now: Vertex, renamed: dict[str, str], has_all_attributes: bool) -> Iterator[str]:
    """A value that has a new name is told where it is made, and not again wherever it is used."""
    if was.name != now.name:
        yield f"name {quoted_name(was.name)} -> {quoted_name(now.name)}"
    for word, ours, theirs in (
        ("input", _with_inputs(was, renamed).inputs, now.inputs),
        ("output", was.outputs, now.outputs),
    ):
        for place, (old, new) in enumerate(zip_longest(ours, theirs, fillvalue="")):
            yield from [f"{word} {place} {old or '(omitted)'} -> {new or '(omitted)'}"] * (old != new)
    before, after = ({**each.attributes, **dict.fromkeys(each.graphs, "a graph")} for each in (was, now))
    for name in dict.fromkeys([*before, *after]):
        if before.get(name) != after.get(name) and (has_all_attributes or (name in before and name in after)):
            yield f"{name} {clipped(before.get(name, '(not set)'))} -> {clipped(after.get(name, '(not set)'))}"


def _of_names(kind: str, path: str, before: dict[str, str], after: dict[str, str]) -> Iterator[Change]:
    for name in dict.fromkeys([*before, *after]):
        old, new = before.get(name), after.get(name)
        if old != new:
            details = () if old is None or new is None else (f"{old} -> {new}",)
            was, now = (None if each is None else f"{name} {each}".strip() for each in (old, new))
            yield Change(kind, path, name, was, now, details)


def _key(vertex: Vertex) -> str:
    return vertex.name or next(iter(vertex.outputs), "")


def _title(vertex: Vertex) -> str:
    return f"[{vertex.number}] {vertex.operator}" + f" {quoted_name(vertex.name)}" * bool(vertex.name)


def _line(vertex: Vertex) -> str:
    return clipped(f"{_title(vertex)} ({', '.join(vertex.inputs)}) -> ({', '.join(vertex.outputs)})")
