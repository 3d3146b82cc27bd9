"""The oldest and newest debuggers under test, from conda-forge."""

from __future__ import annotations

from pathlib import Path

from support.obtain.conda import conda_prefix

OLDEST_GDB = 10
OLDEST_PYTHON = "3.8"  # The oldest GDB is installed with it.
VERSIONS = {"gdb": (OLDEST_GDB, 18), "lldb": (18, 21)}


def obtain(name: str) -> Path:
    """The executable of a release such as "lldb=21". Its companions, such as lldb-dap, are beside it."""
    python = [f"python={OLDEST_PYTHON}"] if name == f"gdb={OLDEST_GDB}" else []
    return conda_prefix(name, *python) / "bin" / name.partition("=")[0]
