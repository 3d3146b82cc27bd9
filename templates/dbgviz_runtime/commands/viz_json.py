"""viz json EXPR"""

from __future__ import annotations

import json
import re

from ..protobuf.json_writer import to_json
from .shell.locating import contents_of, locate
from .shell.session import Session


def run(session: Session, arguments: str) -> None:
    text = to_json(contents_of(locate(session, arguments), arguments))
    session.write(text.rstrip("\n") + "\n", _escape_non_ascii)


def _escape_non_ascii(text: str) -> str:
    return re.sub(r"[^\0-\x7f]+", lambda match: json.dumps(match.group())[1:-1], text)
