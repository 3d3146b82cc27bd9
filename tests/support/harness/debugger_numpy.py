"""Lends numpy to the debuggers, which have none of their own."""

from __future__ import annotations

from pathlib import Path

import numpy as np

RUN_PYTHON = {"gdb": "python", "lldb": "script"}


def choose_numpy(debugger: str, is_lent: bool) -> str:
    """A command that imports this environment's numpy, or makes importing any fail. It prints nothing if it works."""
    lend = f"sys.path.append({str(Path(np.__file__).parents[1])!r}); import numpy"
    hide = "sys.modules['numpy'] = None"
    return f"{RUN_PYTHON[debugger]} import sys; {lend if is_lent else hide}"
