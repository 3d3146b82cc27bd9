"""What LLDB's console prints of a value.

LLDB prints every child that it is given, and keeps it for `v list[5]` to find. So a part of a preview that is cut
cannot be handed over as children. It becomes a closed proxy, whose summary is that part written out in LLDB's style.
"""

from __future__ import annotations

import re
from textwrap import wrap

import lldb

from ...base import limits
from ...tree.nodes import Gap, Node
from ...tree.preview import Allowance, Preview, Row, SharedRoom, room_for

_USUAL_CHILDREN, _USUAL_STRING_BYTES, _USUAL_DEPTH = 256, 1024, 20
_STRING_LIMIT = "max-string-summary-length"
_UNLIMITED = 2**32 - 1
_WIDTH = 100
_POSITION = re.compile(r"\[(\d+)\]")


def _instance_of(value: lldb.SBValue) -> str:
    return str(value.GetTarget().GetDebugger().GetInstanceName())


def _setting(instance: str, name: str, usual: int) -> int:
    text = lldb.SBDebugger.GetInternalVariableValue(f"target.{name}", instance).GetStringAtIndex(0) or ""
    return int(text) if text.isdecimal() else usual


def string_limit(value: lldb.SBValue) -> int:
    return _setting(_instance_of(value), _STRING_LIMIT, _USUAL_STRING_BYTES)


def allowance(value: lldb.SBValue) -> Allowance:
    instance = _instance_of(value)
    children = _setting(instance, "max-children-count", _USUAL_CHILDREN)
    strings = _setting(instance, _STRING_LIMIT, _USUAL_STRING_BYTES)
    depth = _setting(instance, "max-children-depth", _UNLIMITED)  # Before LLDB 21, it has no limit unless given one.
    levels = min(depth, limits.settings.depth) if _USUAL_DEPTH < depth < _UNLIMITED else 0
    room = room_for(max(children if children > _USUAL_CHILDREN else 0, levels))
    return Allowance(room, children, strings, strings > _USUAL_STRING_BYTES)


class Part:
    """A row of a preview. LLDB keeps children from one command to the next, so a new setting chooses it anew."""

    latest: Allowance | None = None

    def __init__(self, row: Row, whole: Part | None = None, position: int = 0) -> None:
        self._row = row
        self._whole = whole
        self._position = position
        self._allowance = Part.latest

    @staticmethod
    def of(value: lldb.SBValue, node: Node) -> Part:
        Part.latest = allowance(value)
        return Part(Preview(node, Part.latest).finish())

    @property
    def row(self) -> Row:
        if self._allowance != Part.latest and Part.latest is not None:
            self._allowance = Part.latest
            if self._whole is None:
                self._row = Preview(self._row.node, Part.latest).finish()
            elif self._position < len(self._whole.row.rows):
                self._row = self._whole.row.rows[self._position]
        return self._row

    def child(self, position: int) -> Part:
        return Part(self.row.rows[position], self, position)


class _Neighbours:
    """The elements of a container that LLDB itself takes apart come one after another, and share a budget."""

    def __init__(self) -> None:
        self._room = SharedRoom()
        self._position = 0
        self._entries: set[int | None] = set()

    def preview(self, value: lldb.SBValue, node: Node) -> Part:
        name = value.GetName() or ""
        found = _POSITION.fullmatch(name)
        position = int(found[1]) if found else 0
        is_next_entry = name == "second" and node.address not in self._entries  # A map's values have no position.
        if position != self._position + 1 and not (is_next_entry and self._entries):
            self._room.refill()
            self._entries.clear()
        self._position = position
        if name == "second":
            self._entries.add(node.address)
        whole = Part.latest = allowance(value)
        preview = Preview(node, whole._replace(room=self._room.share(whole.room, 0)))
        root = preview.finish()
        self._room.spend(preview)
        return Part(root)


variables = _Neighbours()


def is_open(row: Row) -> bool:
    """An element that is cut must not be kept, since the user may go on to ask for it by its position."""
    return row.is_whole() if row.node.elements() else row.has_own_children()


def written_out(row: Row) -> str:
    lines = _lines(row, row.text)
    if len(lines) == 1 and row.rows:
        lines = [f"{row.text} {{".lstrip(), "  " + _run_of(row), "}"]
    return ("\n" + "  " * row.depth).join(lines)


def _lines(row: Row, heading: str) -> list[str]:
    if not row.rows:
        return [f"{heading} {{...}}".lstrip() if row.left else heading or "{}"]
    opening = f"{heading} {{".lstrip()
    if row.is_list() and all(
        not each.rows and not each.left and len(each.text) <= limits.SHORT_TEXT for each in row.rows
    ):
        run = _run_of(row)
        if len(run) < _WIDTH:
            return [f"{opening}{run}}}"]
        kept_together = run.replace(" ", "\0").replace(",\0", ", ")
        inner = [line.replace("\0", " ") for line in wrap(kept_together, _WIDTH - 10, break_on_hyphens=False)]
    else:
        inner = [line for index in range(row.child_count()) for line in _child_lines(row.child(index))]
    return [opening, *("  " + line for line in inner), "}"]


def _child_lines(child: Node) -> list[str]:
    if not isinstance(child, Row) or isinstance(child.node, Gap):
        return [_gap_text(child)]
    first, *rest = _lines(child, child.text)
    return [f"{child.name} = {first}", *rest]


def _run_of(row: Row) -> str:
    children = map(row.child, range(row.child_count()))
    return ", ".join(_child_lines(each)[0].partition(" = ")[2] or _gap_text(each) for each in children)


def _gap_text(gap: Node) -> str:
    assert isinstance(gap, (Row, Gap))
    return f"... {gap.text}"
