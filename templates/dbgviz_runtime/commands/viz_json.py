"""viz json EXPR [--redact]"""

from __future__ import annotations

import json
import re
from typing import Callable

from ..base import limits
from ..catalog import redaction
from ..protobuf.json_writer import element_to_json, field_to_json, to_json
from ..tree.nodes import Node, Redacted, Scalar, String
from .shell.contents import contents_of, field_value, is_message
from .shell.locating import DamagedError, locate
from .shell.paths import is_selection
from .shell.session import Session
from .shell.words import take_options


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {"--redact": False})
    redaction.settings.applies = "--redact" in options
    session.write(json_at(session, expression) + "\n", escape_non_ascii)


def json_at(session: Session, expression: str) -> str:
    if not is_selection(expression):
        return json_of(locate(session, expression), expression)
    return json_list(session, expression, json_of)


def json_list(session: Session, expression: str, json_of_one: Callable[[Node, str], str]) -> str:
    """An element that lacks the rest of the path keeps its place, as null."""
    from .shell.selections import locate_each

    texts = []
    for path, found in locate_each(session, expression):
        if isinstance(found, DamagedError):
            raise found
        texts.append(json_of_one(found, path) if isinstance(found, Node) else "null")
    return f"[{','.join(texts)}]"


def json_of(node: Node, expression: str) -> str:
    if isinstance(node, Redacted):
        return json.dumps(redaction.MARK)
    if node.place is None and node.element_of is not None and not is_message(node):
        return element_to_json(node.element_of, _plain_value(node))
    if node.place is None or is_message(node):
        return to_json(contents_of(node, expression, for_json=True))
    return field_to_json(node.place.field, field_value(node.place))


def _plain_value(element: Node) -> object:
    if isinstance(element, String):
        return element.prefix(limits.READ_BYTES)[0]
    return element.number if isinstance(element, Scalar) else element.parsed


def escape_non_ascii(text: str) -> str:
    return re.sub(r"[^\0-\x7f]+", lambda match: json.dumps(match.group())[1:-1], text)
