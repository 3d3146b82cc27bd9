"""Runs the dbgviz executable."""

from __future__ import annotations

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from support.harness.caching import once, scratch_directory
from support.harness.paths import DBGVIZ, ONNX_HEADER
from support.harness.processes import describe, run
from support.harness.programs import ONNX_FLAGS, generated_code
from support.obtain.protobuf_releases import Release

OUTPUT_FILES = ("formatters.py", "printers.py", "visualizers.natvis")


def dbgviz(*arguments: str | Path, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    return run([DBGVIZ, *arguments], cwd)


def at_home(home: Path) -> dict[str, str]:
    """The variables that make a folder the user's home, and keep this machine's own settings out."""
    return {"HOME": str(home), "XDG_DATA_HOME": "", "XDG_CONFIG_HOME": "", "DEBUGINFOD_URLS": ""}


def in_shell(script: str, cwd: Path, **variables: str) -> str:
    """What a Bash script prints that has dbgviz on its PATH. It must go without a complaint."""
    result = run(["bash", "-ec", script], cwd, {"PATH": f"{DBGVIZ.parent}:{os.environ['PATH']}", **variables})
    assert (result.returncode, "warning" in result.stderr) == (0, False), describe(result)
    return result.stdout


def generate(out: Path, *arguments: str | Path, cwd: Path | None = None) -> Path:
    """Generates into `out`, which must go without a complaint."""
    result = dbgviz("generate", "-o", out, *arguments, cwd=cwd)
    assert result.returncode == 0, describe(result)
    assert "warning" not in result.stderr, describe(result)
    return out


def inspect_json(type_name: str, *arguments: str | Path) -> Any:
    result = dbgviz("inspect", "--json", "--type", type_name, *arguments)
    assert result.returncode == 0, describe(result)
    return json.loads(result.stdout)


def contents(directory: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in directory.iterdir() if path.name != "__pycache__"}


@once
def visualizers(*arguments: str | Path) -> Path:
    """The output directory for these arguments, shared by the tests that only read it."""
    return generate(scratch_directory(), *arguments)


@once
def universal_files(executable: Path = DBGVIZ) -> Path:
    """What generated/universal holds once it is refreshed. LLDB writes beside a file that it loads."""
    home = scratch_directory()
    result = run([executable, "setup"], None, {**at_home(home), "XDG_DATA_HOME": str(home)})
    assert result.returncode == 0, describe(result)
    return home / "dbgviz/universal"


def schema_visualizers(schema: str, release: Release, lite: bool = False) -> Path:
    return visualizers(generated_code(release, lite) / f"{schema}.pb.h", "--", *release.compile_flags)


def onnx_visualizers() -> Path:
    return visualizers(ONNX_HEADER, "--", *ONNX_FLAGS)
