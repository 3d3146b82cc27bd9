"""viz json EXPR [--redact]"""

from __future__ import annotations

import json
import re

from ..catalog import redaction
from ..protobuf.json_writer import field_to_json, to_json
from ..tree.nodes import Node, Redacted
from .shell.contents import contents_of, field_value, is_message
from .shell.locating import locate
from .shell.session import Session
from .shell.words import take_options


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {"--redact": False})
    redaction.settings.applies = "--redact" in options
    session.write(json_of(locate(session, expression), expression) + "\n", _escape_non_ascii)


def json_of(node: Node, expression: str) -> str:
    if isinstance(node, Redacted):
        return json.dumps(redaction.MARK)
    if node.place is None or is_message(node):
        return to_json(contents_of(node, expression, for_json=True))
    return field_to_json(node.place.field, field_value(node.place))


def _escape_non_ascii(text: str) -> str:
    return re.sub(r"[^\0-\x7f]+", lambda match: json.dumps(match.group())[1:-1], text)
