"""viz help [COMMAND]"""

from __future__ import annotations

from . import EXPRESSIONS, SUBCOMMANDS, description, usage
from .shell.session import Session, known_command


def run(session: Session, arguments: str) -> None:
    if arguments:
        session.write(description(known_command(arguments)) + "\n")
        return
    width = max(len(usage(name)) for name in SUBCOMMANDS)
    session.write_lines(f"{usage(name):{width}}  {entry[1]}" for name, entry in SUBCOMMANDS.items())
    session.write_lines(("", *EXPRESSIONS))
