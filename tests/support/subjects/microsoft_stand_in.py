"""Headers with which protobuf parses for Microsoft's ABI: libc++ and wine's C headers stand in for Microsoft's."""

from __future__ import annotations

import shutil
from pathlib import Path

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES
from support.obtain import libcxx
from support.obtain.unavailable import UnavailableError

TARGET = "--target=x86_64-pc-windows-msvc"
WINE_HEADERS = Path("/usr/include/wine/wine")


def library_folders() -> tuple[Path, ...]:
    """These must come before clang's builtin headers, so INCLUDE cannot name them."""
    return (FIXTURES / "windows/library_stand_in", libcxx.headers())


@once
def include_folders() -> tuple[Path, ...]:
    """For INCLUDE. Protobuf's headers are copied, as they lie among Linux's own."""
    if not WINE_HEADERS.exists():
        raise UnavailableError("wine's C headers are not installed (Debian: libwine-dev)")
    source = Path("/usr/include/google/protobuf")
    protobuf = cached(
        "protobuf-headers",
        [source / "stubs/common.h"],
        lambda out: shutil.copytree(source, out / "google/protobuf", dirs_exist_ok=True),
    )
    return (WINE_HEADERS / "msvcrt", WINE_HEADERS / "windows", protobuf)
