"""Loads the files that `dbgviz core` was given with `--load`."""

from __future__ import annotations

from typing import Any, Callable

from ..commands.core_run import RefusalError
from . import handshake


def load_each(request: dict[str, Any], load: Callable[[str], str | None], bridge: str) -> None:
    """`load` gives the error, if there is one."""
    for name, copy in request["loads"]:
        runtimes = handshake.other_runtimes(bridge)
        error = load(copy)
        if error is not None:
            cause = " ".join(error.replace(copy, name).split())
            raise RefusalError(f"the debugger cannot load this: {cause}", "correct it, or generate it again", name)
        if handshake.other_runtimes(bridge) != runtimes:
            request.setdefault("notes", []).append(
                f"{name} is from another version of dbgviz, and is not used; generate it again."
            )
