"""Runs Windows programs under wine, in a prefix of the tests' own."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path
from typing import Mapping

from support.harness.caching import build_once, once
from support.harness.paths import USER_CACHE
from support.harness.processes import Command, describe, run
from support.obtain.unavailable import UnavailableError

# Where Debian keeps the DLLs that stand for Windows' own.
SYSTEM_DLLS = Path("/usr/lib/x86_64-linux-gnu/wine/x86_64-windows")


def _variables(prefix: Path) -> dict[str, str]:
    # With these two DLLs off, wine does not offer to download Mono and Gecko.
    return {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree=;mshtml=", "DISPLAY": ""}


@once
def wine_variables() -> dict[str, str]:
    if not shutil.which("wine"):
        raise UnavailableError("wine is not on PATH")

    def boot(prefix: Path) -> None:
        prefix.mkdir(exist_ok=True)
        result = run(["wine", "wineboot", "--init"], environment=_variables(prefix))
        if result.returncode != 0:
            raise RuntimeError(describe(result))

    return _variables(build_once(USER_CACHE / "wine-prefix", boot))


def wine(
    command: Command, cwd: Path | None = None, environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    return run(["wine", *command], cwd, {**wine_variables(), **(environment or {})})


def windows_path(path: Path) -> str:
    """Wine shows the whole file system as drive Z."""
    return "Z:" + str(path.resolve()).replace("/", "\\")
