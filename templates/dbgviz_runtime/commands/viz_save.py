"""viz save EXPR FILE [--slice S] [--redact]"""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from typing import Iterable, Iterator

from ..base.damage import Damage
from ..base.formatting import escape_unprintable
from ..catalog import redaction
from ..catalog.types import Type
from ..verification.findings import Verdict
from ..verification.verifier import Verifier
from .file_writers import MESSAGES, SLICED, WRITERS, Request
from .shell.locating import DamagedError, locate
from .shell.session import CommandError, Session, UsageError
from .shell.words import split_last, take_options, unquote


def run(session: Session, arguments: str) -> None:
    arguments, options = take_options(arguments, {"--slice": True, "--redact": False})
    expression, word = split_last(arguments)
    path = os.path.expanduser(unquote(word))
    extension = os.path.splitext(path)[1].lower()
    if extension not in WRITERS:
        raise CommandError(f"the name {path} must end in one of {' '.join(WRITERS)}")
    for option in options:
        if extension not in (SLICED if option == "--slice" else MESSAGES):
            raise UsageError(f"{option} does not apply to {extension}")
    redaction.settings.applies = "--redact" in options
    # Under LC_ALL=C, Python can spell a name in UTF-8 only as bytes.
    destination = os.path.realpath(os.fsdecode(path.encode("utf-8", "surrogateescape")))
    verifier = session.registry.verifier()
    doubts = verifier.doubts if isinstance(verifier, Verifier) else {}
    doubts.clear()
    try:
        node = locate(session, expression)
        pieces, notes = WRITERS[extension](Request(session, node, expression, options.get("--slice")))
        size = _replace(session, destination, pieces)
    except (Damage, DamagedError) as damage:
        raise CommandError(f"nothing was saved: {damage}") from None
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror or error}") from None
    session.write(f"Saved {size} bytes to {escape_unprintable(path)}\n")
    session.write_lines([*notes, *_cautions(doubts)])


def _cautions(doubts: dict[Type, Verdict]) -> Iterator[str]:
    if doubts:
        [(first, verdict), *others] = doubts.items()
        subject = (
            f"{first.name} and {len(others)} more {'types are' if others[1:] else 'type are'}"
            if others
            else f"{first.name} is"
        )
        reason = verdict.doubts or "the program has nothing to compare"
        yield escape_unprintable(f"{subject} unverified: {reason}.")
        yield "The file is right only if the visualizers were generated for this very build; see `viz status`."


def _permissions_within(core: str | None) -> int:
    """What is saved from a core is as secret as the core. A new file's group need not be the core's."""
    if core is None:
        return 0o7777
    try:
        mode = os.stat(core).st_mode
    except OSError:
        mode = 0
    return stat.S_IRWXU | (stat.S_IMODE(mode) if mode & stat.S_IROTH else 0)


def _replace(session: Session, path: str, pieces: Iterable[bytes]) -> int:
    """Whatever happens, the path holds either what it held before or all of the pieces."""
    exists = os.path.exists(path)
    if exists and not os.path.isfile(path):
        raise OSError("it is not a regular file")
    temporary = os.path.join(os.path.dirname(path), f".viz-{os.urandom(8).hex()}.tmp")
    allowed = _permissions_within(session.console.core_file())
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o666 & allowed)) as file:
            if exists:
                os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode) & allowed)
            file.writelines(pieces)
            size = file.tell()
        session.check_interrupt()
        os.replace(temporary, path)
    finally:
        with suppress(OSError):
            os.remove(temporary)
    return size
