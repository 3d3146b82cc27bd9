"""Debian's libc++, unpacked rather than installed, since installing it would remove any other release of it."""

from __future__ import annotations

import sysconfig
from pathlib import Path

from support.obtain import debian

PACKAGES = ("libc++-19-dev", "libc++1-19", "libc++abi-19-dev", "libc++abi1-19", "libunwind-19-dev", "libunwind-19")


def compile_flags() -> tuple[str, ...]:
    """Clang finds libc++ in the unpacked tree as it finds an installed one. All other headers are the system's."""
    system = (f"/usr/include/{sysconfig.get_config_var('MULTIARCH')}", "/usr/include")
    return ("-stdlib=libc++", f"--sysroot={_root()}", *(f"-idirafter{folder}" for folder in system))


def headers() -> Path:
    return _root() / "usr/lib/llvm-19/include/c++/v1"


def link_flags() -> tuple[str, ...]:
    libraries = _root() / "usr/lib/llvm-19/lib"
    # Unlike a RUNPATH, an RPATH also holds for what libc++ loads.
    return ("-stdlib=libc++", f"-L{libraries}", f"-Wl,--disable-new-dtags,-rpath,{libraries}")


def _root() -> Path:
    return debian.packages(debian.own_suite(), *PACKAGES, with_dependencies=False).root
