"""Runs other programs."""

from __future__ import annotations

import os
import shlex
import subprocess
from pathlib import Path
from typing import Mapping, Sequence, Union

Command = Sequence[Union[str, Path]]

HANG_SECONDS = 600


def run(
    command: Command, cwd: Path | None = None, environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, "LC_ALL": "C.UTF-8", **(environment or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="backslashreplace",
        timeout=HANG_SECONDS,
    )


def output_of(command: Command, cwd: Path | None = None) -> str:
    """The standard output of a command that must succeed."""
    result = run(command, cwd)
    if result.returncode != 0:
        raise RuntimeError(describe(result))
    return result.stdout


def describe(result: subprocess.CompletedProcess[str]) -> str:
    return f"{shlex.join(map(str, result.args))}\nexited {result.returncode}:\n{result.stdout}{result.stderr}"
