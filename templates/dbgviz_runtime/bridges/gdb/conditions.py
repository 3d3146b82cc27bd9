"""Keeps accessors working in the condition of a breakpoint that was set outside C++, as after `starti`.

Whenever a library is loaded, GDB parses a condition again in the language that was current when its breakpoint was
made, and only C++ has xmethods. So such a condition is wrapped in a function that evaluates it as C++.
"""

from __future__ import annotations

import json
import re

import gdb

from ...protobuf.accessors import MessageAt, methods_of
from .state import has_protobuf, registry

_FUNCTION = "_viz_in_cpp"
_CALL = re.compile(r"(?:\.|->)\s*(\w+)\s*\(")


class _InCpp(gdb.Function):
    """Tests a condition, given as text, in C++."""

    def invoke(self, *arguments: gdb.Value) -> bool:
        gdb.execute(f"with language c++ -- set var $_viz_holds = !!({arguments[0].string()})", to_string=True)
        return bool(gdb.convenience_variable("_viz_holds"))


def protect(point: gdb.Breakpoint) -> None:
    condition = point.condition or ""
    if _FUNCTION not in condition and any(map(_is_accessor, _CALL.findall(condition))):
        _InCpp(_FUNCTION)
        point.condition = f"${_FUNCTION}({json.dumps(condition, ensure_ascii=False)})"


def _is_accessor(name: str) -> bool:
    if registry.stored is not None and has_protobuf():
        return True  # The program's tables may not be readable yet.
    types = (file.catalog.type(each) for file in registry.files for each in file.index.messages.values())
    return any(methods_of(MessageAt(type_, 0), name) for type_ in types)
