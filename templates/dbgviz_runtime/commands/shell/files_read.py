"""Opens a file that a command compares with."""

from __future__ import annotations

import os
from contextlib import contextmanager
from typing import BinaryIO, Iterator

from ...base import limits
from .session import CommandError
from .words import native_path


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    try:
        if not os.path.isfile(native_path(path)) and os.path.exists(native_path(path)):
            raise OSError("it is not a regular file")
        with open(native_path(path), "rb") as file:
            yield file
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror or error}") from None


def whole_file(path: str) -> bytes:
    with opened(path) as file:
        if os.fstat(file.fileno()).st_size > limits.READ_BYTES:
            raise OSError(f"it has more than {limits.READ_BYTES} bytes")
        return file.read()
