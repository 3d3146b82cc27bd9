"""viz save EXPR FILE [--slice 0,:,:]"""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from typing import Iterable

from ..base.damage import Damage
from ..base.formatting import escape_unprintable
from .file_writers import SLICED, WRITERS, Request
from .shell.locating import locate
from .shell.session import CommandError, Session, UsageError
from .shell.words import split_last, take_options, unquote


def run(session: Session, arguments: str) -> None:
    arguments, options = take_options(arguments, {"--slice": True})
    expression, word = split_last(arguments)
    path = os.path.expanduser(unquote(word))
    extension = os.path.splitext(path)[1].lower()
    if extension not in WRITERS:
        raise CommandError(f"the name {path} must end in one of {' '.join(WRITERS)}")
    if options and extension not in SLICED:
        raise UsageError(f"--slice does not apply to {extension}")
    # Under LC_ALL=C, Python can spell a name in UTF-8 only as bytes.
    destination = os.path.realpath(os.fsdecode(path.encode("utf-8", "surrogateescape")))
    try:
        pieces, notes = WRITERS[extension](
            Request(session, locate(session, expression), expression, options.get("--slice"))
        )
        size = _replace(session, destination, pieces)
    except Damage as damage:
        raise CommandError(f"nothing was saved: {damage}") from None
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror or error}") from None
    session.write(f"Saved {size} bytes to {escape_unprintable(path)}\n")
    session.write_lines(notes)


def _replace(session: Session, path: str, pieces: Iterable[bytes]) -> int:
    """Whatever happens, the path holds either what it held before or all of the pieces."""
    exists = os.path.exists(path)
    if exists and not os.path.isfile(path):
        raise OSError("it is not a regular file")
    temporary = os.path.join(os.path.dirname(path), f".viz-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if exists:
                shutil.copymode(path, temporary)
            file.writelines(pieces)
            size = file.tell()
        session.check_interrupt()
        os.replace(temporary, path)
    finally:
        with suppress(OSError):
            os.remove(temporary)
    return size
