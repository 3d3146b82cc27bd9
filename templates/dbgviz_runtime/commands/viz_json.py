"""viz json EXPR [--redact]"""

from __future__ import annotations

import json
import re
from typing import Callable, Iterable, Iterator

from ..base import limits
from ..catalog import redaction
from ..protobuf.hint_bits import as_in_json
from ..protobuf.json_scalars import long_text
from ..protobuf.json_writer import element_to_json, field_pieces, json_pieces
from ..target.memory import Stretch
from ..tree.nodes import Node, Redacted, Scalar, String
from .shell.contents import field_value, is_message, source_of
from .shell.locating import DamagedError, locate
from .shell.paths import is_selection
from .shell.session import Session
from .shell.words import take_options


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {"--redact": False})
    redaction.settings.applies = "--redact" in options
    session.write_pieces(json_line(session, expression), escape_non_ascii)


def json_line(session: Session, expression: str) -> Iterator[str]:
    if is_selection(expression):
        yield from json_list(session, expression, _json_of)
    else:
        yield from _json_of(locate(session, expression), expression)
    yield "\n"


def json_list(session: Session, expression: str, json_of_one: Callable[[Node, str], Iterable[str]]) -> Iterator[str]:
    """An element that lacks the rest of the path keeps its place, as null."""
    from .shell.selections import locate_each

    yield "["
    for index, (path, found) in enumerate(locate_each(session, expression)):
        if isinstance(found, DamagedError):
            raise found
        yield "," if index else ""
        yield from json_of_one(found, path) if isinstance(found, Node) else ["null"]
    yield "]"


def _json_of(node: Node, expression: str) -> Iterable[str]:
    if isinstance(node, Redacted):
        return [json.dumps(redaction.MARK)]
    if node.place is None and node.element_of is not None and not is_message(node):
        value = _plain_value(node)
        return (
            long_text(node.element_of, value)
            if isinstance(value, Stretch)
            else [element_to_json(node.element_of, value)]
        )
    if node.place is None or is_message(node):
        return json_pieces(source_of(node, expression, as_in_json))
    return field_pieces(node.place.field, field_value(node.place, is_streamed=True))


def _plain_value(element: Node) -> object:
    if isinstance(element, String):
        return element.long_prefix(limits.READ_BYTES)[0]
    return element.number if isinstance(element, Scalar) else element.parsed


def escape_non_ascii(text: str) -> str:
    return re.sub(r"[^\0-\x7f]+", lambda match: json.dumps(match.group())[1:-1], text)
