"""Registers the formatters and the `viz` command with LLDB."""

from __future__ import annotations

import lldb

from .. import handshake
from .category import add_formatters
from .command import LldbConsole, register
from .state import CATEGORY, debugger_ids, registry


def install(debugger: lldb.SBDebugger, index: str, types: str) -> None:
    registry.load(index, types)
    debugger_ids.append(debugger.GetID())
    debugger.HandleCommand(f"script import {__name__}")
    # Making the category anew puts it ahead of older ones, and drops what LLDB has cached about each type.
    debugger.DeleteCategory(CATEGORY)
    category = debugger.CreateCategory(CATEGORY)
    add_formatters(category)
    category.SetEnabled(True)
    handshake.announce(handshake.LLDB, LldbConsole)
    register(debugger)
