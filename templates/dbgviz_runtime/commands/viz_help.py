"""viz help [COMMAND]"""

from __future__ import annotations

from . import EXPRESSIONS, SUBCOMMANDS, description
from .shell.session import Session, known_command


def run(session: Session, arguments: str) -> None:
    if arguments:
        session.write(description(known_command(arguments)) + "\n")
        return
    width = max(map(len, SUBCOMMANDS))
    session.write_lines(f"viz {name:{width}}  {entry[1]}" for name, entry in SUBCOMMANDS.items())
    session.write_lines(("", "`viz help COMMAND` gives a command's arguments and an example.", *EXPRESSIONS))
