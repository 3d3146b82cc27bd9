"""`viz diff` of a message or a field with another, with bytes, or with a file."""

from __future__ import annotations

import json
from itertools import compress, count, islice
from operator import ne
from typing import Any

from ..base import limits
from ..base.formatting import escape_unprintable
from ..protobuf.differences import Difference, differences
from ..protobuf.json_writer import element_to_json
from ..protobuf.text_writer import by_number
from ..tree.nodes import Budget, Literal, Node
from ..tree.parsed_nodes import value_node
from ..tree.summaries import in_full
from .compared_sides import sides
from .shell.session import Session
from .viz_json import escape_non_ascii

_LISTED = 1000


def compare_messages(
    session: Session, node: Node, expression: str, other: str, path: str | None, as_json: bool
) -> None:
    left, right = sides(session, node, expression, other, path)
    start = 0 if left.only is None else len(left.only.shown_name) + (not left.only.is_extension)
    found = (
        each._replace(path=each.path[start:].lstrip("."), right_path=each.right_path[start:].lstrip("."))
        for each in differences(left.contents, right.contents)
    )
    if as_json:
        session.write("[" + ",\n ".join(map(_as_json, found)) + "]\n", escape_non_ascii)
        return
    lines = [escape_unprintable(_line(each)) for each in islice(found, _LISTED)]
    total = len(lines) + sum(1 for _ in found)
    more = f", of which the first {_LISTED} are listed; --json lists all" if total > _LISTED else ""
    session.write_lines([*lines, f"{total or 'No'} difference{'' if total == 1 else 's'}{more}."])


def _as_json(difference: Difference) -> str:
    field = difference.field

    def value(side: Any) -> str:
        return "null" if side is None else json.dumps(_unknown(side)) if field is None else element_to_json(field, side)

    moved = f', "right_path": {json.dumps(difference.right_path)}' if difference.right_path != difference.path else ""
    sides_text = f'"left": {value(difference.left)}, "right": {value(difference.right)}'
    return f'{{"path": {json.dumps(difference.path)}, {sides_text}{moved}}}'


def _line(difference: Difference) -> str:
    path, right_path, field, left, right = difference

    def value(side: Any) -> str:
        if field is None:
            return _unknown(side)[: limits.LINE_CHARACTERS]
        return in_full(value_node(field, side, Literal("")), Budget())

    label = f"{path}: " if path else ""
    if left is None or right is None:
        return label + (f"added {value(right)}" if left is None else f"removed {value(left)}")
    notes = [f"{right_path} on the right"] if right_path != path else []
    if field is not None and isinstance(left, bytes) and max(len(left), len(right)) > limits.DEFAULT_STRING_BYTES:
        first = next(compress(count(), map(ne, left, right)), min(len(left), len(right)))
        notes.append(f"first at byte {first}")
    return f"{label}{value(left)} -> {value(right)}" + (f" ({', '.join(notes)})" if notes else "")


def _unknown(encoding: bytes) -> str:
    return " ".join(line.strip() for line in by_number(encoding).splitlines())
