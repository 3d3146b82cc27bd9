"""viz text EXPR [--redact]"""

from __future__ import annotations

from ..base import limits
from ..catalog import redaction
from ..protobuf.text_writer import to_text
from ..tree.outline import outline
from .shell.contents import contents_of, is_message
from .shell.locating import locate
from .shell.session import Session
from .shell.words import take_options


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {"--redact": False})
    redaction.settings.applies = "--redact" in options
    node = locate(session, expression)
    if is_message(node):
        session.write(to_text(contents_of(node, expression, exact=False)))
    else:
        session.write_lines(outline(node, limits.settings.string_bytes, limits.ELEMENTS))
