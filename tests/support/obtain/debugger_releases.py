"""The oldest and newest debuggers under test, from conda-forge."""

from __future__ import annotations

from pathlib import Path

from support.obtain.conda import conda_prefix

VERSIONS = {"gdb": (10, 18), "lldb": (18, 21)}


def obtain(name: str) -> Path:
    """The executable of a release such as "lldb=21". Its companions, such as lldb-dap, are beside it."""
    return conda_prefix(name) / "bin" / name.partition("=")[0]
