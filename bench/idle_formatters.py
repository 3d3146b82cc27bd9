"""Runs inside LLDB: formatters that read nothing, and give a ledger as many children as the real ones do.

They show what LLDB itself spends on entering Python and on making values.
"""

from __future__ import annotations

import inspect
import sys
from typing import Any

lldb = sys.modules["lldb"]
_PROXY = "unsigned long long[1][2]"


def _proxy(parent: Any, name: str) -> Any:
    data = lldb.SBData()
    data.SetDataWithOwnership(lldb.SBError(), bytes(16), lldb.eByteOrderLittle, 8)
    number = parent.GetTarget().GetBasicType(lldb.eBasicTypeUnsignedLongLong)
    return parent.CreateValueFromData(name, data, number.GetArrayType(2).GetArrayType(1))


class Children:
    def __init__(self, value: Any, _session: object) -> None:
        self._value, self._name = value, value.GetName()

    def num_children(self) -> int:
        if self._name == "lines":
            return int(self._value.GetProcess().GetSelectedThread().GetSelectedFrame().FindVariable("count").GetValue())
        return {"ledger": 1, "memo": 0}.get(self._name, 2)

    def has_children(self) -> bool:
        return bool(self._name != "memo")

    def get_child_index(self, _name: str) -> int:
        return 0

    def get_child_at_index(self, index: int) -> Any:
        if self._name in ("ledger", "lines"):
            return _proxy(self._value, "lines" if self._name == "ledger" else f"[{index}]")
        number = self._value.GetTarget().GetBasicType(lldb.eBasicTypeInt)
        return self._value.CreateChildAtOffset("cents", 0, number) if index else _proxy(self._value, "memo")

    def get_type_name(self) -> str:
        return "idle"


def summary(_value: object, _session: object) -> str:
    return "idle"


def __lldb_init_module(debugger: Any, _session: object) -> None:
    for function in (summary, Children.num_children):
        vars(function)["__signature__"] = inspect.signature(function)  # LLDB would work it out for every call.
    for type_name in (_PROXY, "books::Ledger"):
        debugger.HandleCommand(f'type synthetic add --python-class {__name__}.Children "{type_name}"')
        debugger.HandleCommand(f'type summary add --python-function {__name__}.summary "{type_name}"')
