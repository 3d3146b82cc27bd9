"""viz memory EXPR"""

from __future__ import annotations

from ..arenas.owner import Owner
from ..arenas.report import report_lines
from ..catalog.role_keys import MemoryRole
from ..roles.item_reader import ItemReaders
from ..tree.records import Record
from .shell.locating import locate
from .shell.session import CommandError, Session


def run(session: Session, arguments: str) -> None:
    node = locate(session, arguments)
    if not isinstance(node, Record) or not node.has_role(MemoryRole.ROLE):
        raise CommandError(f"{arguments} holds no table of tensors; a view's `memory` role gives a class one")
    with session.progress("Reading tensors") as advance:
        owner = Owner(ItemReaders().object_of(node), advance, set())
    session.write_lines(report_lines(owner))
