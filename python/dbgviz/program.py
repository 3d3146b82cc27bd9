"""The compiled generator. It runs as a program, so that its LLVM never meets another in the caller's process."""

from __future__ import annotations

import json
import subprocess
from functools import lru_cache
from pathlib import Path
from typing import Any, Iterable

REMEDY = (
    "install it (Debian: libclang-dev of that release, libfmt-dev, libpugixml-dev and libtomlplusplus-dev), or add its "
    "folder to LD_LIBRARY_PATH; the manylinux wheel needs none of them"
)


@lru_cache(maxsize=None)
def executable() -> Path:
    """Tries it once, so that a missing library gets a remedy and not only the loader's message."""
    path = Path(__file__).parent / "native" / "dbgviz"
    try:
        trial = _finished([path, "--version"])
    except OSError as error:
        raise ImportError(f"dbgviz cannot start its program: {error}\n  install dbgviz again") from None
    if trial.returncode != 0:
        raise ImportError(f"dbgviz cannot load a library that it was built with: {trial.stderr.strip()}\n  {REMEDY}")
    return path


def call(words: Iterable[str]) -> Any:
    """See generator/cli/python_call.h."""
    result = _finished([executable(), "--python-call", *words])
    if result.returncode != 0:
        raise RuntimeError(result.stderr.strip() or f"dbgviz ended with status {result.returncode}")
    return json.loads(result.stdout)


def _finished(command: list[str | Path]) -> subprocess.CompletedProcess[str]:
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as process:
        try:
            output, errors = process.communicate()
        except BaseException:
            process.terminate()  # `subprocess.run` would kill it before it has cleaned up.
            process.wait()
            raise
    return subprocess.CompletedProcess(command, process.returncode, output, errors)
