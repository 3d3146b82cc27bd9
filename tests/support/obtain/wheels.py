"""Wheels of PyPI that hold a compiler or a library for another system, pinned by hash and kept in the user's cache."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from support.harness.caching import build_once
from support.harness.paths import USER_CACHE
from support.harness.processes import describe, run
from support.obtain.unavailable import UnavailableError

ZIG = (
    "ziglang==0.14.1",
    "6eb9d4d759b292c83810dbee2e9e8e3fbfbf01d864e6e9811bae711fd74e1c2f",  # For Linux on x86-64.
    "7994b27f3cbfcedea43f9b7552e38b45857bdf0e9a45065474092dd74e7048cf",  # For Linux on ARM64.
)


def wheel(requirement: str, *hashes: str, options: tuple[str, ...] = ()) -> Path:
    def install(folder: Path) -> None:
        with tempfile.NamedTemporaryFile("w") as pinned:
            print(requirement, *(f"--hash=sha256:{each}" for each in hashes), file=pinned, flush=True)
            pip = (sys.executable, "-m", "pip", "install", "--upgrade", "--no-deps", "--only-binary=:all:")
            result = run([*pip, *options, "--target", folder, "--requirement", pinned.name])
        if result.returncode != 0:
            raise UnavailableError(f"{requirement} cannot be installed: {describe(result)}")

    return build_once(USER_CACHE / "-".join((*requirement.split("=="), hashes[0][:8])), install)


def zig() -> Path:
    return wheel(*ZIG) / "ziglang"
