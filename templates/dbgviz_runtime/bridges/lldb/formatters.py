"""The summary and the synthetic children that LLDB asks for."""

from __future__ import annotations

import lldb

from ...base import limits
from ...tree.nodes import Budget, Node
from ...tree.paging import Paged
from ...tree.summaries import one_line
from .children import child_value, is_pointer, node_of
from .locating import focus

# Serves `*pointer` for an incomplete type, as a child past the last. LLDB 21 asks for it; 19 just refuses.
_DEREFERENCE = "$$dereference$$"

# `v list[5000]` takes a child by position, so lists stay flat except where a client may ask for every child at once.
_IS_ADAPTER = (lldb.SBHostOS.GetProgramFileSpec().GetFilename() or "").startswith("lldb-dap")
_FLAT_ELEMENTS = limits.PAGE_ROWS if _IS_ADAPTER else limits.TENSOR_ELEMENTS


def _string_limit(value: lldb.SBValue) -> int:
    debugger = value.GetTarget().GetDebugger()
    setting = lldb.SBDebugger.GetInternalVariableValue("target.max-string-summary-length", debugger.GetInstanceName())
    text = setting.GetStringAtIndex(0) or ""
    return int(text) if text.isdecimal() else limits.DEFAULT_STRING_BYTES


def summary(value: lldb.SBValue) -> str:
    node = node_of(value)
    if node is None:
        return ""
    # LLDB does not expand a pointer unless asked, so its summary is all that the user sees.
    limit = _string_limit(value)
    return one_line(node, limit) if is_pointer(value) else node.summary(Budget(limit))


class ChildProvider:
    def __init__(self, value: lldb.SBValue) -> None:
        self._value = value
        self._node: Node | None = None
        self._paged: Paged | None = None

    def update(self) -> bool:
        self._node = node_of(self._value)
        self._paged = None
        return False

    def _rows(self, node: Node) -> Paged:
        self._paged = self._paged or Paged(node, _FLAT_ELEMENTS)
        return self._paged

    def _focused_node(self) -> Node | None:
        focus(self._value.GetTarget())
        return self._node

    def _raw(self) -> lldb.SBValue:
        """LLDB chooses a provider by type and for good, so one with nothing to show hands on the real members."""
        raw = self._value.GetNonSyntheticValue()
        return lldb.SBValue() if is_pointer(raw) and not raw.GetValueAsUnsigned() else raw

    def num_children(self) -> int:
        node = self._focused_node()
        return self._raw().GetNumChildren() if node is None else min(self._rows(node).count, limits.ELEMENTS)

    def has_children(self) -> bool:
        return self.num_children() > 0

    def get_child_index(self, name: str) -> int:
        node = self._focused_node()
        if node is None:
            index = self._raw().GetIndexOfChildWithName(name)
            return index if index < self.num_children() else -1
        if name == _DEREFERENCE:
            return self._rows(node).count if is_pointer(self._value) else -1
        index = node.child_index(name)
        row = None if index is None else self._rows(node).row_of(index)
        return -1 if row is None else row

    def get_child_at_index(self, index: int) -> lldb.SBValue | None:
        node = self._focused_node()
        if node is None:
            return self._raw().GetChildAtIndex(index)
        rows = self._rows(node)
        if index == rows.count and is_pointer(self._value):
            node.name = f"*{self._value.GetName()}"
            return child_value(self._value, node)
        if not 0 <= index < rows.count:
            return None
        return child_value(self._value, rows.row(index))

    def get_type_name(self) -> str | None:
        """Replaces the name of a proxy's array type."""
        if not self._value.GetType().IsArrayType():
            return None
        node = self._node or node_of(self._value)
        shown = None if node is None else node.pointee().type
        return "dbgviz" if shown is None else shown.name
