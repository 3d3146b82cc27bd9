"""viz text EXPR"""

from __future__ import annotations

from ..base import limits
from ..protobuf.text_writer import to_text
from ..tree.outline import outline
from .shell.locating import contents_of, is_message, locate
from .shell.session import Session


def run(session: Session, arguments: str) -> None:
    node = locate(session, arguments)
    if is_message(node):
        session.write(to_text(contents_of(node, arguments, exact=False)))
    else:
        session.write_lines(outline(node, limits.settings.string_bytes, limits.ELEMENTS))
