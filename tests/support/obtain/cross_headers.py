"""Debian's headers of glibc and libstdc++ for another processor, or for this one. They are the same on every host."""

from __future__ import annotations

from pathlib import Path

from support.obtain import debian

_SUITE, _GCC = "bookworm", 12
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


def libc(triple: str) -> list[Path]:
    return [_include(triple)]


def libstdcxx(triple: str) -> list[Path]:
    folder = _include(triple) / f"c++/{_GCC}"
    return [folder, folder / _multiarch(triple)]


def _multiarch(triple: str) -> str:
    return f"{triple.partition('-')[0]}-linux-gnu"


def _include(triple: str) -> Path:
    architecture = _ARCHITECTURES[triple.partition("-")[0]]
    names = (f"{each}-{architecture}-cross" for each in (f"libstdc++-{_GCC}-dev", "libc6-dev", "linux-libc-dev"))
    return debian.packages(_SUITE, *names, with_dependencies=False).root / "usr" / _multiarch(triple) / "include"
