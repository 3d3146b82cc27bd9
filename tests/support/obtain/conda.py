"""Packages of conda-forge, installed into the user's cache."""

from __future__ import annotations

import shutil
from pathlib import Path

from support.harness.caching import build_once, once
from support.harness.paths import USER_CACHE
from support.harness.processes import describe, run
from support.obtain.unavailable import UnavailableError


@once
def conda_prefix(*packages: str) -> Path:
    """Installs packages of conda-forge into the user's cache, in a directory named after them."""

    def install(prefix: Path) -> None:
        if not shutil.which("micromamba"):
            raise UnavailableError(
                f"{packages[0]} is installed with micromamba, which is not on PATH; conda-forge has it"
            )
        result = run(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", *packages])
        if result.returncode != 0:
            raise UnavailableError(f"{packages[0]} cannot be installed: {describe(result)}")

    return build_once(USER_CACHE / "+".join(packages).replace("=", "-"), install)
