"""CMake for Windows, from its wheel. Only that build has the Visual Studio generators."""

from __future__ import annotations

import sys
from pathlib import Path

from support.harness.caching import build_once, once
from support.harness.paths import USER_CACHE
from support.harness.processes import describe, run
from support.obtain.unavailable import UnavailableError

VERSION = "3.31.6"


@once
def windows_cmake() -> Path:
    def install(directory: Path) -> None:
        wheel = ["--no-deps", "--only-binary=:all:", "--platform=win_amd64", f"cmake=={VERSION}"]
        result = run([sys.executable, "-m", "pip", "install", "--upgrade", "--target", directory, *wheel])
        if result.returncode != 0:
            raise UnavailableError(f"CMake for Windows cannot be installed: {describe(result)}")

    return build_once(USER_CACHE / f"cmake-{VERSION}-windows", install) / "cmake/data/bin/cmake.exe"
