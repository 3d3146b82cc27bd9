"""The summary and the synthetic children that LLDB asks for."""

from __future__ import annotations

from functools import cached_property

import lldb

from ...base import limits
from ...base.damage import Unavailable
from ...tree.nodes import Budget, Node, Notice
from ...tree.paging import Paged
from ...tree.preview import Preview, Row, one_line
from . import printing
from .children import (
    FLAT_ELEMENTS,
    Shown,
    child_value,
    is_pointer,
    is_proxy,
    shown_by_proxy,
    shown_by_variable,
    target_of,
)
from .given_values import GivenValues, dereferenced, note_expanded
from .made_values import ValueMaker
from .printing import Part
from .program import focused
from .state import IS_ADAPTER, IS_CONSOLE, focus, is_indirect

# Serves `*pointer` for an incomplete type. LLDB 21 asks for it; 19 just refuses.
_DEREFERENCE = "$$dereference$$"
# A child that is asked for by name gets a position past all others, so that it is not the one kept from a preview.
_FIRST_NAMED = 2**30

# An IDE's own console cannot have a preview, so it prints only what is this small and this near.
_OPEN_CHILDREN, _OPEN_DEPTH = 8, 2


def summary(value: lldb.SBValue) -> str:
    value = value.GetNonSyntheticValue()
    if is_indirect(value.GetType()):
        address, target = "" if IS_ADAPTER else value.GetValue() or "", target_of(value)
        if Part.latest is not None:  # Otherwise nothing has been previewed, and a backtrace is spared the cost.
            Part.latest = printing.allowance(value)
        return f"{address} {'' if target is None else one_line(target, limits.DEFAULT_STRING_BYTES)}".strip()
    focus(value.GetTarget())
    shown = _current(shown_by_proxy(value)) if is_proxy(value) else shown_by_variable(value)
    if shown is None:  # Any formatter keeps LLDB from saying this itself.
        return "" if value.GetType().IsTypeComplete() else f'<incomplete type "{value.GetTypeName()}">'
    if IS_CONSOLE and shown.is_closed and shown.part is None:  # It was kept from an earlier stop.
        shown.part = Part.of(value, shown.node)
    elif IS_CONSOLE and (shown.part is None or not shown.part.row.depth):  # LLDB is starting on a value.
        Part.latest = printing.allowance(value)
        if shown.is_variable and _is_returned(value):
            return printing.written_out(Part.of(value, shown.node).row)
        if shown.part is None:
            return shown.node.summary(Budget(Part.latest.string_bytes))
    if shown.part is None:
        return shown.node.summary(Budget(printing.string_limit(value)))
    return printing.written_out(shown.part.row) if shown.is_closed else shown.part.row.text


def _current(shown: Shown | None) -> Shown | None:
    if shown is not None and shown.stop != focused.stop:
        from .kept_children import bring_up_to_date

        bring_up_to_date(shown)
    return shown


def _is_returned(value: lldb.SBValue) -> bool:
    """After `finish`, LLDB prints the returned value's raw members, and asks no one for better children."""
    name = value.GetName() or ""
    return name.startswith("$") and name == value.GetProcess().GetSelectedThread().GetStopReturnValue().GetName()


class ChildProvider:
    def __init__(self, value: lldb.SBValue) -> None:
        self._is_of_proxy = is_proxy(value)
        self._held = held = shown_by_proxy(value) if self._is_of_proxy else None
        # A value owns its provider, so LLDB never frees one whose provider refers back to it.
        self._value = value if held is None or held.variable is None else held.variable
        self._children = _Children(self._value, held)

    def update(self) -> bool:
        if not self._children.is_settled():
            self._children = _Children(self._value, self._held)
        return False

    def _focused(self) -> _Children | None:
        focus(self._children.target)
        return None if self._children.shown is None else self._children

    def _raw(self) -> lldb.SBValue:
        """LLDB chooses a provider by type and for good, so one with nothing to show hands on the real members."""
        raw = self._value.GetNonSyntheticValue()
        return lldb.SBValue() if is_pointer(raw) and not raw.GetValueAsUnsigned() else raw

    def num_children(self) -> int:
        children = self._children if self._children.are_counted else self._focused()
        return self._raw().GetNumChildren() if children is None else min(children.rows.count, limits.ELEMENTS)

    def has_children(self) -> bool:
        return self.num_children() > 0

    def get_child_index(self, name: str) -> int:
        children = self._focused()
        if children is not None:
            return children.index_of(name)
        index = self._raw().GetIndexOfChildWithName(name)
        return index if index < self.num_children() else -1

    def get_child_at_index(self, index: int) -> lldb.SBValue | None:
        children = self._focused()
        return self._raw().GetChildAtIndex(index) if children is None else children.at(index)

    def get_type_name(self) -> str | None:
        """Replaces the name of a proxy's array type."""
        if not self._is_of_proxy:
            return None
        shown = None if self._held is None else self._held.node.pointee().type
        return "dbgviz" if shown is None else shown.name


class _Children:
    """Nothing is read until it is asked for, since a backtrace makes one of these for every argument."""

    def __init__(self, variable: lldb.SBValue, held: Shown | None) -> None:
        """With what a proxy holds, these are its children. Otherwise they are the variable's."""
        self._variable = variable
        self._held = held
        self._stop = None if held is None else held.stop
        self._given: GivenValues | None = None
        self._named: dict[int | None, int] = {}  # The position given out for each row, and for the whole as None.

    def is_settled(self) -> bool:
        """Whether starting anew would change nothing. A proxy holds one node until the program runs."""
        if self._held is None or not self.are_counted or self._given is not None:
            return False
        focus(self.target)
        return self._stop == focused.stop

    @cached_property
    def shown(self) -> Shown | None:
        return _current(self._held) or shown_by_variable(self._variable.GetNonSyntheticValue())

    @cached_property
    def target(self) -> lldb.SBTarget:
        return self._variable.GetTarget()

    @property
    def _is_pointer(self) -> bool:
        return self._held is None and is_pointer(self._variable)

    def _child(self, shown: Shown, position: int | None, name: str, prefix: str = "") -> lldb.SBValue:
        parent = self._shown
        if self._given is None:
            self._given = GivenValues()
            if parent.is_variable:
                note_expanded(parent, self._given)
        shown.above, shown.position, shown.variable = parent, position, parent.variable
        parent.maker = parent.maker or ValueMaker(self.target)
        value = child_value(self._variable, parent.maker, shown, name, prefix)
        (dereferenced if position is None else self._given).add(value, shown)
        return value

    @property
    def _shown(self) -> Shown:
        assert self.shown is not None
        return self.shown

    @property
    def node(self) -> Node:
        return self._shown.node

    @cached_property
    def rows(self) -> Paged:
        return Paged(self.node, FLAT_ELEMENTS)

    @property
    def are_counted(self) -> bool:
        return "rows" in vars(self)

    def index_of(self, name: str) -> int:
        index = None if name == _DEREFERENCE else self.node.child_index(name)
        row = None if index is None else self.rows.row_of(index)
        if row is None and not (name == _DEREFERENCE and self._is_pointer):
            return -1
        if row is not None and (not IS_CONSOLE or self.rows.count > _FIRST_NAMED):
            return row
        return self._named.setdefault(row, max(_FIRST_NAMED, self.rows.count) + len(self._named))

    def at(self, index: int) -> lldb.SBValue:
        position = next((row for row, given in self._named.items() if given == index), index)
        if position is None:
            whole = self._alone(self.node)
            whole.path = f"*{self._variable.GetName()}"
            return self._child(whole, None, whole.path)
        if position >= self.rows.count:  # LLDB would take whatever lies beyond the proxy.
            notice = Notice(Unavailable(f"there are only {self.rows.count} children"))
            return self._child(Shown(notice), position, f"[{position}]")
        if not IS_CONSOLE:
            return self._for_pane(position)
        shown = self._in_preview(position) if index == position else self._alone(self.rows.row(position))
        return self._child(shown, position, shown.node.name)

    @cached_property
    def _preview(self) -> Part | None:
        if self._shown.is_closed or isinstance(self.node, Row):
            return None
        if self._shown.is_variable:
            return printing.variables.preview(self._variable, self.node)
        return self._shown.part or Part.of(self._variable, self.node)

    def _in_preview(self, position: int) -> Shown:
        preview = self._preview
        if preview is None or preview.row.source is not preview.row.node or preview.row.is_brief:
            return self._alone(self.rows.row(position))
        if position < len(preview.row.rows):
            part = preview.child(position)
        else:
            row = Preview(self.rows.row(position), printing.allowance(self._variable)._replace(room=0)).root
            row.depth = preview.row.depth + 1
            part = Part(row, preview, position)
        return Shown(part.row.node, part, is_closed=not printing.is_open(part.row))

    def _alone(self, node: Node) -> Shown:
        """As a value of its own, with a budget of its own."""
        if not IS_CONSOLE or not node.elements() or isinstance(node, Row):
            return Shown(node)
        part = Part.of(self._variable, node)
        return Shown(node, part, is_closed=not printing.is_open(part.row))

    def _for_pane(self, position: int) -> lldb.SBValue:
        node = self.rows.row(position)
        shown = Shown(node, is_closed=self._shown.depth >= _OPEN_DEPTH or node.child_count() > _OPEN_CHILDREN)
        shown.depth = self._shown.depth + 1
        if not IS_ADAPTER:
            return self._child(shown, position, node.name)
        path, joint = self._path, "->" if self._is_pointer else "."
        if node.name.isidentifier():
            shown.path, prefix = path + joint + node.name, path + joint
        else:
            # A subscript counts rows. If the name says otherwise, a path that fails is better than one that misleads.
            shown.path = f"{path}[{position}]"
            prefix = path if node.name == f"[{position}]" and joint == "." else path + "?"
        return self._child(shown, position, node.name, prefix)

    @cached_property
    def _path(self) -> str:
        if self._shown.path:
            return self._shown.path
        stream = lldb.SBStream()
        self._variable.GetNonSyntheticValue().GetExpressionPath(stream)
        return stream.GetData() or "?"
