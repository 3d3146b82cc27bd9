"""viz save EXPR FILE [OPTIONS]"""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Callable, Iterator

from ..base.damage import Damage
from ..base.formatting import escape_unprintable
from ..catalog import redaction
from ..catalog.types import Type
from ..verification.findings import Verdict
from ..verification.verifier import Verifier
from .file_writers import MESSAGES, TENSORS, WIRE, WRITERS, File, Request, raw
from .shell.locating import DamagedError, locate
from .shell.raw_bytes import bytes_at, holds_bytes, size_option
from .shell.saving import replace_file
from .shell.session import CommandError, Session, UsageError
from .shell.words import split_last, take_options, unquote

_PNG = b"\x89PNG"
# Whether each option takes a value, and the extensions that it applies to. `--size` applies to raw bytes too.
_OPTIONS = {
    "--size": (True, WIRE),
    "--redact": (False, MESSAGES),
    **dict.fromkeys(("--slice", "--shape", "--dtype"), (True, TENSORS)),
    "--range": (True, (".png",)),
    "--bgr": (False, (".png",)),
    **dict.fromkeys(("--around", "--depth", "--op", "--name"), (True, (".dot",))),
}


def run(session: Session, arguments: str) -> None:
    arguments, options = take_options(arguments, {name: has_value for name, (has_value, _) in _OPTIONS.items()})
    expression, word = split_last(arguments)
    path = os.path.expanduser(unquote(word))
    extension = os.path.splitext(path)[1].lower()
    is_tensor = extension in TENSORS and any(extension in _OPTIONS[each][1] for each in options)
    is_raw = not is_tensor and _holds_bytes(session, expression, extension, has_size="--size" in options)
    if extension not in WRITERS and not is_raw:
        raise CommandError(f"the name {path} must end in one of {' '.join(WRITERS)}")
    for option in options:
        if not (option == "--size" if is_raw else extension in _OPTIONS[option][1]):
            unless = ", unless the bytes are a PNG already" * ((option, extension) == ("--size", ".png"))
            raise UsageError(f"{option} does not apply to {extension}{unless}")
    request = Request(session, expression, options, size_option(session, options))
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
        size = replace_file(path, pieces, request.session.console.core_file(), request.session.check_interrupt)
    except (Damage, DamagedError) as damage:
        raise CommandError(f"nothing was saved: {damage}") from None
    return size, [*notes, *_cautions(doubts)]


def _holds_bytes(session: Session, expression: str, extension: str, has_size: bool) -> bool:
    """Bytes may be a picture, but are never taken for a message in text format, nor for a tensor in numpy's."""
    if extension in (*MESSAGES, ".npy", ".dot"):
        return False
    with suppress(CommandError, Damage):
        if extension == ".png":
            return bytes_at(session, expression, len(_PNG)) == _PNG
        return has_size or holds_bytes(session, locate(session, expression))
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
