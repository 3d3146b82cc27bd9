"""LLDB's own demangler, which only a command reaches."""

from __future__ import annotations

import re
from functools import lru_cache

import lldb

from ...base import limits


@lru_cache(maxsize=limits.CACHED_CLASS_NAMES)
def class_of_symbol(symbol: str, debugger_id: int) -> str:
    """The class whose name in RTTI this is the symbol of, or else the symbol itself."""
    if not re.fullmatch(r"[\w$]+", symbol, re.ASCII):  # Nothing else may reach a command line.
        return symbol
    result = lldb.SBCommandReturnObject()
    interpreter = lldb.SBDebugger.FindDebuggerWithID(debugger_id).GetCommandInterpreter()
    interpreter.HandleCommand(f"language cplusplus demangle {symbol}", result)
    return (result.GetOutput() or "").partition("typeinfo name for ")[2].strip() or symbol
