"""Runs dbgviz.exe under wine."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path
from typing import Mapping

from support.harness.caching import once
from support.harness.paths import FIXTURES, WINDOWS_DBGVIZ
from support.harness.processes import HANG_SECONDS, Command
from support.harness.programs import compile_object, link
from support.harness.wine import windows_path, wine_variables
from support.obtain.mingw import toolchain
from support.obtain.unavailable import UnavailableError

Variables = Mapping[str, str]


def executable() -> Path:
    if not WINDOWS_DBGVIZ.exists():
        raise UnavailableError("there is no dbgviz.exe; run ./dev build --windows")
    return WINDOWS_DBGVIZ


@once
def recorder() -> Path:
    """The program of cpp_fixtures/windows/recorder.cc."""
    main = compile_object("clang", FIXTURES / "windows/recorder.cc", toolchain().compile_flags)
    return link("clang", "recorder.exe", [main], toolchain().link_flags)


def start(command: Command, cwd: Path, variables: Variables) -> subprocess.Popen[bytes]:
    """Wine takes PATH and TMP from its registry. It adds WINEPATH to the one, and only cmd can set the other."""
    own = {{"PATH": "WINEPATH", "TMP": "WANTED_TMP"}.get(name, name): value for name, value in variables.items()}
    if "TMP" in variables:
        command = ["cmd", "/c", "set", "TMP=%WANTED_TMP%&&", windows_path(Path(command[0])), *command[1:]]
    environment = {**os.environ, "LC_ALL": "C.UTF-8", **wine_variables(), **own}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(["wine", *command], cwd=cwd, env=environment, **pipes)


def finish(process: subprocess.Popen[bytes]) -> subprocess.CompletedProcess[str]:
    """What it printed must be UTF-8, and keeps its line endings."""
    try:
        output, errors = process.communicate(timeout=HANG_SECONDS)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, output.decode(), errors.decode())


def dbgviz_exe(*arguments: str | Path, cwd: Path, **variables: str) -> subprocess.CompletedProcess[str]:
    """A Path is given as Windows spells it."""
    words = [windows_path(word) if isinstance(word, Path) else word for word in arguments]
    return finish(start([executable(), *words], cwd, variables))
