"""Writes a whole file or none."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from typing import Callable, Iterable

from .session import CommandError
from .words import native_path


def replace_file(
    path: str, pieces: Iterable[bytes], core: str | None = None, check_interrupt: Callable[[], None] = lambda: None
) -> int:
    """Whatever happens, the path holds either what it held before or all of the pieces. Gives their size."""
    try:
        return _replace(os.path.realpath(native_path(path)), pieces, _permissions_within(core), check_interrupt)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror or error}") from None


def _permissions_within(core: str | None) -> int:
    """What is saved from a core is as secret as the core. A new file's group need not be the core's."""
    if core is None:
        return 0o7777
    try:
        mode = os.stat(core).st_mode
    except OSError:
        mode = 0
    return stat.S_IRWXU | (stat.S_IMODE(mode) if mode & stat.S_IROTH else 0)


def _replace(path: str, pieces: Iterable[bytes], allowed: int, check_interrupt: Callable[[], None]) -> int:
    exists = os.path.exists(path)
    if exists and not os.path.isfile(path):
        raise OSError("it is not a regular file")
    temporary = os.path.join(os.path.dirname(path), f".viz-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o666 & allowed)) as file:
            if exists:
                os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode) & allowed)
            for piece in pieces:
                check_interrupt()
                file.write(piece)
            size = file.tell()
        check_interrupt()
        os.replace(temporary, path)
    finally:
        with suppress(OSError):
            os.remove(temporary)
    return size
