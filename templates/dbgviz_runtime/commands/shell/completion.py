"""What Tab offers on a `viz` line."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from glob import escape, glob

from ...base.damage import Damage
from .. import SUBCOMMANDS
from .dispatch import explicitly
from .locating import locate
from .session import CommandError, Console, Session
from .steps import member_names

_MEMBER = re.compile(r"(.+)(?:\.|->)(\w*)")


def complete(console: Console, name: str, arguments: str) -> tuple[str, list[str]] | None:
    """The end of the line that is being completed, and the words that could take its place.

    None leaves an expression to the debugger.
    """
    *before, last = re.split(r"\s+", arguments.lstrip())
    if name == "help":
        return last, [known for known in SUBCOMMANDS if known.startswith(last)]
    if last.startswith("--"):
        return last, [option for option in re.findall(r"--\w+", SUBCOMMANDS[name][0]) if option.startswith(last)]
    if name == "save" and any(not word.startswith("--") for word in before):
        return last, _files(last)
    member = _MEMBER.fullmatch(last)
    if member is not None:
        with suppress(CommandError, Damage), explicitly():
            console.registry.forget_memory()
            names = member_names(locate(Session(console), member[1]))
            return member[2], [each for each in names if each.startswith(member[2])]
    return None


def _files(start: str) -> list[str]:
    """A debugger ends a sole offer with a space, so a sole folder is offered by its contents."""
    expanded = os.path.expanduser(start)
    found = [start + path[len(expanded) :] + "/" * os.path.isdir(path) for path in glob(escape(expanded) + "*")]
    return (_files(found[0]) or found) if len(found) == 1 and found[0].endswith("/") else found
