"""viz text EXPR [--redact]"""

from __future__ import annotations

from ..base import limits
from ..base.formatting import escape_unprintable
from ..catalog import redaction
from ..protobuf.hint_bits import as_in_text
from ..protobuf.text_writer import text_pieces
from ..tree.nodes import Node
from ..tree.outline import outline
from .shell.contents import is_message, source_of
from .shell.locating import locate
from .shell.paths import is_selection
from .shell.session import Session
from .shell.words import take_options


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {"--redact": False})
    redaction.settings.applies = "--redact" in options
    if is_selection(expression):
        _write_each(session, expression)
    else:
        _write(session, locate(session, expression), expression)


def _write(session: Session, node: Node, expression: str) -> None:
    if is_message(node):
        session.write_pieces(text_pieces(source_of(node, expression, as_in_text, exact=False)))
    else:
        session.write_lines(outline(node, limits.settings.string_bytes, limits.ELEMENTS))


def _write_each(session: Session, expression: str) -> None:
    from .shell.selections import locate_each

    path = None
    for path, found in locate_each(session, expression):
        if not isinstance(found, Node):
            session.write(f"# {escape_unprintable(str(found))}\n")
            continue
        session.write(f"# {escape_unprintable(path)}\n" if is_message(found) else f"{escape_unprintable(path)} = ")
        _write(session, found, path)
    if path is None:
        session.write(f"# {escape_unprintable(expression)} chooses nothing\n")
