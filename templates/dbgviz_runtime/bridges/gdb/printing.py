"""What `print` and its like show, as opposed to a pane: a preview, in which each fact stands once."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Any, Iterator

import gdb

from ...base import limits
from ...base.damage import Damage
from ...tree.nodes import Gap, Node, Pointer, String
from ...tree.preview import Allowance, Preview, Row, SharedRoom, one_line, room_for
from .children import encodable, proxy_value, scalar_value
from .state import RECORDS, shown_type

_USUAL_ELEMENTS, _USUAL_DEPTH = 200, 20
_UNLIMITED = 2**31 - 1


def _option(name: str, setting: str) -> Any:
    """Options include the flags of one command, but GDB has them only from version 13."""
    options = gdb.print_options() if hasattr(gdb, "print_options") else {}
    return options[name] if name in options else gdb.parameter(setting) if setting else None


def _limit(number: object) -> float:
    return number if isinstance(number, int) and 0 < number < _UNLIMITED else math.inf


def string_limit() -> int:
    limit: object = "elements"
    with suppress(RuntimeError):  # Before GDB 14, one limit serves both.
        limit = gdb.parameter("print characters")
    limit = _limit(_option("max_elements", "print elements") if limit == "elements" else limit)
    return int(min(limit, limits.settings.string_bytes))


def allowance() -> Allowance:
    elements, depth = _limit(_option("max_elements", "print elements")), _option("max_depth", "print max-depth")
    levels = limits.settings.depth if depth in (None, -1) else min(depth, limits.settings.depth)
    raised = max(elements if elements > _USUAL_ELEMENTS else 0, levels if levels > _USUAL_DEPTH else 0)
    return Allowance(room_for(raised), elements, string_limit(), string_limit() > _USUAL_ELEMENTS)


class _Command:
    """GDB does not say where one command ends. A prompt, a stop, a new `$N` or an object seen again each tell."""

    def __init__(self) -> None:
        self.room = SharedRoom()
        self.is_one_value = False  # It is a `print` of a container or a struct that GDB itself takes apart.
        self._history = 0
        self._seen: set[int | None] = set()
        for event in (gdb.events.before_prompt, gdb.events.stop):
            event.connect(self._begin)

    def _begin(self, *_event: object) -> None:
        self.room.refill()
        self._seen.clear()
        self.is_one_value = False

    def newest_value(self) -> gdb.Value | None:
        """What `print` is about to show, if this is the first that we hear of it."""
        count = gdb.history_count() if hasattr(gdb, "history_count") else 0
        if count == self._history:
            return None
        self._history = count
        self._begin()
        value = gdb.history(0)
        type_ = value.type.strip_typedefs()
        self.is_one_value = type_.code in (*RECORDS, gdb.TYPE_CODE_ARRAY) and shown_type(type_) is None
        return value

    def share(self, node: Node) -> Allowance:
        if node.address in self._seen:
            self._begin()
        self._seen.add(node.address)
        whole = allowance()
        return whole._replace(room=self.room.share(whole.room, 0 if self.is_one_value else limits.VARIABLE_BYTES))


command = _Command()


def pointer_line(pointer: Pointer, declared: str) -> str:
    """`declared` is the type that GDB would put before a pointer that it prints alone."""
    text = one_line(pointer, string_limit())
    return f"({declared}) {text}" if declared else text


def row_of(node: Node) -> Row:
    if isinstance(node, Row):
        return node
    if _option("summary", ""):  # As in a backtrace, where GDB prints no children.
        return Preview(node, allowance()._replace(room=0)).root
    preview = Preview(node, command.share(node))
    root = preview.finish()
    command.room.spend(preview)
    return root


def heading(row: Row) -> str:
    """What stands before the children, or for the whole row if it has none."""
    is_cut_by_gdb = row.left and len(row.rows) == allowance().elements
    text = row.text if row.above is None or is_cut_by_gdb else row.heading
    if row.rows:
        return text
    node = row.source.pointee()
    if isinstance(node, String) and node.is_binary and not row.is_brief and _option("format", "") == "x":
        with suppress(Damage):
            return _in_hexadecimal(node)
    is_bare_message = (
        node.message is not None and not row.is_brief and (row.source is not row.node or not node.is_summarised())
    )
    braces = "{...}" if row.left else "{}" if is_bare_message or not text else ""
    return " = ".join(filter(None, [text, braces]))


def is_unnamed(node: Node) -> bool:
    """Under `set print pretty`, elements that are long or take several lines each start a line of their own."""
    if not node.is_list():
        return False
    if not _option("pretty_structs", "print pretty") or not node.child_count():
        return True
    if isinstance(node, Row):
        return not any(row.rows or (row.is_brief and len(row.text) > limits.SHORT_TEXT) for row in node.rows)
    return not node.child(0).child_count()


def _in_hexadecimal(string: String) -> str:
    data, size = string.prefix(string_limit())
    return "{" + ", ".join(map(hex, data)) + ("}" if size == len(data) else f", ...}} ({size} bytes)")


def children(row: Row, are_unnamed: bool) -> Iterator[tuple[str, gdb.Value | str]]:
    for index in range(row.child_count()):
        child = row.child(index)
        node = child.node if isinstance(child, Row) else child
        if isinstance(node, Gap):
            yield node.name, f"... {node.text}" if are_unnamed else node.text
        elif isinstance(child, Row):
            value = proxy_value(child) if child.rows else scalar_value(node, is_fixed=True)
            yield encodable(child.name), encodable(heading(child)) if value is None else value
