"""viz help [COMMAND]"""

from __future__ import annotations

from . import SUBCOMMANDS, usage
from .shell.session import Session, known_command

_EXPRESSIONS = (
    "EXPR is a debugger expression or TYPE@ADDRESS, optionally continued by a path through the children shown:",
    'model.graph.initializer[3], req.tags["eu"], shop.Order@0x7ffd5c40.items[0].',
)


def run(session: Session, arguments: str) -> None:
    names = [known_command(arguments)] if arguments else list(SUBCOMMANDS)
    width = max(len(usage(name)) for name in names)
    session.write_lines(f"{usage(name):{width}}  {SUBCOMMANDS[name][1]}" for name in names)
    if any("EXPR" in usage(name) for name in names):
        session.write_lines(("", *_EXPRESSIONS))
