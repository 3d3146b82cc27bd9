"""viz as TYPE ADDRESS"""

from __future__ import annotations

from ..base import limits
from ..tree.outline import outline
from .shell.locating import open_as
from .shell.session import Session
from .shell.words import split_type

_MOST_CHILDREN = 200


def run(session: Session, arguments: str) -> None:
    node = open_as(session, *split_type(arguments))
    session.write_lines(outline(node, limits.DEFAULT_STRING_BYTES, _MOST_CHILDREN))
