"""`dbgviz core` in LLDB, which has been started with no target."""

from __future__ import annotations

from typing import Any

import lldb

from ...commands.core_run import run_core
from .. import handshake
from ..user_files import load_each
from .command import LldbConsole


def run(debugger: lldb.SBDebugger, request: dict[str, Any]) -> None:
    def load(path: str) -> str | None:
        """`command source` would not say that a line has failed."""
        with open(path, encoding="utf-8", errors="replace") as file:
            lines = [f'command script import "{path}"'] if path.endswith(".py") else file.read().splitlines()
        for line in filter(str.strip, lines):
            result = lldb.SBCommandReturnObject()
            debugger.GetCommandInterpreter().HandleCommand(line, result)
            if not result.Succeeded():
                return str(result.GetError()).strip()
        return None

    def open_core() -> LldbConsole:
        debugger.HandleCommand("settings clear plugin.symbol-locator.debuginfod.server-urls")
        if request["sysroot"]:
            platform = lldb.SBPlatform("remote-linux")
            platform.SetSDKRoot(request["sysroot"])
            debugger.SetSelectedPlatform(platform)
        target = debugger.CreateTarget(request["program"], None, None, False, lldb.SBError())
        target.LoadCore(request["core"])
        load_each(request, load, handshake.LLDB)
        return LldbConsole(debugger, lldb.SBExecutionContext(target), lldb.SBCommandReturnObject())

    run_core(request, open_core)
