"""viz save EXPR FILE [--slice S] [--size N] [--redact]"""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from typing import Callable, Iterable, Iterator

from ..base.damage import Damage
from ..base.formatting import escape_unprintable
from ..catalog import redaction
from ..catalog.types import Type
from ..tree.nodes import String
from ..verification.findings import Verdict
from ..verification.verifier import Verifier
from .file_writers import JSON, MESSAGES, SLICED, TEXT, WIRE, WRITERS, File, Request, raw
from .shell.locating import DamagedError, locate
from .shell.raw_bytes import holds_bytes, size_option
from .shell.session import CommandError, Session, UsageError
from .shell.words import native_path, split_last, take_options, unquote


def run(session: Session, arguments: str) -> None:
    arguments, options = take_options(arguments, {"--slice": True, "--size": True, "--redact": False})
    expression, word = split_last(arguments)
    path = os.path.expanduser(unquote(word))
    extension = os.path.splitext(path)[1].lower()
    is_raw = extension not in (*WIRE, *JSON) and ("--size" in options or _holds_bytes(session, expression, extension))
    if extension not in WRITERS and not is_raw:
        raise CommandError(f"the name {path} must end in one of {' '.join(WRITERS)}")
    fitting = {"--slice": extension in SLICED and not is_raw, "--size": is_raw or extension in WIRE}
    for option in options:
        if not fitting.get(option, extension in MESSAGES):
            raise UsageError(f"{option} does not apply to {extension}")
    request = Request(session, expression, options.get("--slice"), size_option(session, options))
    redaction.settings.applies = "--redact" in options
    size, notes = save(raw if is_raw else WRITERS[extension], request, path)
    session.write(f"Saved {size} bytes to {escape_unprintable(path)}\n")
    session.write_lines(notes)


def save(writer: Callable[[Request], File], request: Request, path: str) -> tuple[int, list[str]]:
    """Gives the file's size, and what the user should know about it."""
    verifier = request.session.registry.verifier()
    doubts = verifier.doubts if isinstance(verifier, Verifier) else {}
    doubts.clear()
    try:
        pieces, notes = writer(request)
        size = _replace(request.session, os.path.realpath(native_path(path)), pieces)
    except (Damage, DamagedError) as damage:
        raise CommandError(f"nothing was saved: {damage}") from None
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror or error}") from None
    return size, [*notes, *_cautions(doubts)]


def _holds_bytes(session: Session, expression: str, extension: str) -> bool:
    """A string may hold a picture, but is never a message in text format, nor a tensor in numpy's."""
    if extension in (*TEXT, ".npy", ".dot"):
        return False
    with suppress(CommandError, Damage):
        node = locate(session, expression)
        return isinstance(node, String) if extension in WRITERS else holds_bytes(session, node)
    return False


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
