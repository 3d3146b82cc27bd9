"""`dbgviz core` in GDB, which has been started on the program and the core."""

from __future__ import annotations

import runpy
import sys
from typing import Any

import gdb

from ...commands.core_run import run_core
from .. import handshake
from ..user_files import load_each
from .command import GdbConsole


def run(request: dict[str, Any]) -> None:
    def open_core() -> GdbConsole:
        load_each(request, _load, handshake.GDB)
        return GdbConsole()

    run_core(request, open_core)


def _load(path: str) -> str | None:
    try:
        if path.endswith(".py"):  # `source` would print a script's failure, and go on.
            runpy.run_path(path, vars(sys.modules["__main__"]), "__main__")
        else:
            gdb.execute(f"source {path}")
    except Exception as error:
        return str(error)
    return None
