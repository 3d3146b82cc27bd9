"""`viz diff` of a graph with another, or with a .onnx file."""

from __future__ import annotations

import json
from collections import Counter
from typing import Iterator

from ..base.damage import Corrupt, CutShort
from ..base.formatting import escape_unprintable
from ..base.report_text import counted
from ..graphs.changes import Change, changes
from ..graphs.outlines import Outline, graph_bytes, onnx_outline, role_outline
from ..protobuf.hint_bits import as_on_the_wire
from ..protobuf.wire_writer import wire_pieces
from ..tree.nodes import Node
from .shell.contents import source_of
from .shell.files_read import whole_file
from .shell.locating import locate
from .shell.session import CommandError, Session
from .viz_graph import graph_of, is_onnx_graph

_WORDS = ("removed", "added", "changed")


def compare_graphs(session: Session, node: Node, expression: str, other: str, path: str | None, as_json: bool) -> None:
    """OTHER is the earlier one, since a file was saved before the program went on."""
    after, ours = _side(session, node, expression)
    before, theirs = _side(session, locate(session, other), other) if path is None else _file(path)
    found = list(changes(before, after))
    notes = []
    if ours is None or theirs is None:
        notes.append("Constants were not compared, nor attributes that only one side has.")
    elif not found and ours != theirs and not (ours == graph_bytes(theirs) or theirs == graph_bytes(ours)):
        notes.append("The bytes differ all the same, perhaps in order or metadata; --fields compares every field.")
    if as_json:
        for note in notes:
            session.warn(note)
        session.write("[" + ",\n ".join(json.dumps(_row(each)) for each in found) + "]\n")
        return
    heading = [f"From {path or other} to {expression}:"] * bool(found)
    session.write_lines(map(escape_unprintable, [*heading, *_lines(found), _total(found), *notes]))


def _side(session: Session, node: Node, expression: str) -> tuple[Outline, bytes | None]:
    if not is_onnx_graph(node):
        return role_outline(graph_of(session, node, expression)), None
    data = b"".join(wire_pieces(source_of(node, expression, as_on_the_wire)))
    return onnx_outline(graph_bytes(data)), data


def _file(path: str) -> tuple[Outline, bytes]:
    data = whole_file(path)
    try:
        if not data:
            raise Corrupt("it is empty")
        return onnx_outline(graph_bytes(data)), data
    except (Corrupt, CutShort) as damage:
        raise CommandError(f"{path} does not hold an ONNX model: {damage}") from None


def _word(change: Change) -> str:
    return _WORDS[0 if change.after is None else 1 if change.before is None else 2]


def _row(change: Change) -> dict[str, object]:
    """As for messages, EXPR is on the left."""
    path = f"{change.path}{change.kind}[{json.dumps(change.name)}]"
    return {
        "path": path,
        "left": change.after,
        "right": change.before,
        "change": _word(change),
        "details": change.details,
    }


def _lines(found: list[Change]) -> Iterator[str]:
    for change in found:
        text = change.name if change.details and change.kind != "node" else change.after or change.before
        yield f"  {_word(change):<7}  {change.path}{f'{change.kind} ' * (change.kind != 'node')}{text}"
        yield from (f"             {each}" for each in change.details)


def _total(found: list[Change]) -> str:
    counts = Counter((each.kind, _word(each)) for each in found)
    sentences = []
    for kind in dict.fromkeys(kind for kind, _ in counts):
        [first, *others] = [word for word in _WORDS if counts[kind, word]]
        parts = [f"{counted(counts[kind, first], kind)} {first}", *(f"{counts[kind, word]} {word}" for word in others)]
        sentences.append(", ".join(parts))
    return "; ".join(sentences) + "." if found else "No differences in the graphs."
