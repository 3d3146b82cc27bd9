"""Runs inside LLDB: `expand PATH` asks for each element of a list, and for each of its fields, what a pane would."""

from __future__ import annotations

from typing import Any


def _text(value: Any) -> str:
    value.GetDisplayTypeName()
    value.MightHaveChildren()
    return str(value.GetSummary() or value.GetValue())


def _children(value: Any) -> list[Any]:
    return [value.GetChildAtIndex(index) for index in range(value.GetNumChildren())]


def expand(_debugger: Any, path: str, context: Any, result: Any, _session: object) -> None:
    for element in _children(context.GetFrame().GetValueForVariablePath(path)):
        _text(element)
        print(element.GetName(), *(f"{each.GetName()}={_text(each)}" for each in _children(element)), file=result)


def __lldb_init_module(debugger: Any, _session: object) -> None:
    debugger.HandleCommand(f"command script add --function {__name__}.expand expand")
