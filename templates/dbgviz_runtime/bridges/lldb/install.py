"""Registers the formatters and the `viz` command with LLDB."""

from __future__ import annotations

import lldb

from .. import handshake
from .category import add_formatters
from .command import LldbConsole, register
from .state import CATEGORY, category_name, debugger_ids, registry


def install(debugger: lldb.SBDebugger, index: str, types: str, stored: str | None, libraries: str) -> None:
    if stored is not None:
        registry.load_stored(stored, libraries)
    if index:
        registry.load(index, types)
    debugger_ids.append(debugger.GetID())
    debugger.HandleCommand(f"script import {__name__}")
    # Making the category anew puts it ahead of older ones, and drops what LLDB has cached about each type.
    debugger.DeleteCategory(CATEGORY)
    category = debugger.CreateCategory(CATEGORY)
    add_formatters(category)
    category.SetEnabled(True)
    if not registry.files:
        _put_others_first(debugger)
    handshake.announce(handshake.LLDB, LldbConsole, is_last_resort=not registry.files)
    register(debugger)


def _put_others_first(debugger: lldb.SBDebugger) -> None:
    """The files of other releases know more of their types than the universal file does."""
    for ordinal in range(1, len(handshake.other_runtimes(handshake.LLDB)) + 2):
        other = debugger.GetCategory(category_name(ordinal))
        if category_name(ordinal) != CATEGORY and other.IsValid() and other.GetEnabled():
            other.SetEnabled(False)
            other.SetEnabled(True)
