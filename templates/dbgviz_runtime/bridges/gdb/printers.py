"""The printer objects that GDB drives. From GDB 14 on, all their attributes but GDB's own must be private."""

from __future__ import annotations

from functools import cached_property
from itertools import starmap
from typing import TYPE_CHECKING, Iterator

import gdb

from ...base import limits
from ...base.damage import Damage
from ...base.formatting import escape_non_ascii
from ...catalog.dynamic_types import is_mismatched
from ...catalog.types import Type
from ...tree.node_factory import open_object
from ...tree.nodes import Budget, Node, Notice, Pointer
from ...tree.paging import Paged
from .borrowed_types import is_unset, real_type
from .children import message_value, proxy_node, proxy_value, scalar_value
from .locating import locate
from .rows import Rows
from .state import registry

if TYPE_CHECKING:
    _ValuePrinter = object
else:
    _ValuePrinter = getattr(gdb, "ValuePrinter", object)

_UNLIMITED = 2**32 - 1

# The child that GDB is about to print under its real type. Such a value cannot carry its parents, and they are what
# stops a cycle.
_offered: list[Node] = []
gdb.events.cont.connect(lambda _: _offered.clear())


def _element_limit() -> int | None:
    options = gdb.print_options() if hasattr(gdb, "print_options") else {}
    limit = options.get("max_elements", gdb.parameter("print elements"))
    return limit if isinstance(limit, int) and 0 < limit < _UNLIMITED else None


def _string_limit() -> int:
    try:
        limit = gdb.parameter("print characters")
    except RuntimeError:  # Before GDB 14, one limit serves both.
        limit = "elements"
    if limit == "elements":
        limit = _element_limit()
    return limit if isinstance(limit, int) and limit > 0 else limits.settings.string_bytes


def _encodable(text: str) -> str:
    """GDB raises an error for text that its character set cannot hold, as under LC_ALL=C."""
    if not text.isascii():
        try:
            gdb.Value(text + "\N{SNOWMAN}")
        except (UnicodeError, LookupError):
            return escape_non_ascii(text)
    return text


def _child(node: Node, name: str, may_be_number: bool = True) -> tuple[str, gdb.Value]:
    value = scalar_value(node) if may_be_number else None
    if value is None:
        value = message_value(node)
        _offered[:] = [] if value is None else [node]
    return _encodable(name), proxy_value(node) if value is None else value


class Printer(_ValuePrinter):
    def __init__(self, node: Node) -> None:
        self._node = node
        self._rows = Rows()

    def to_string(self) -> str | None:
        self._rows.settle()
        return _encodable(self._node.summary(Budget(_string_limit()))) or None


class LeafPrinter(Printer):
    def to_string(self) -> str | None:
        if self._rows:
            # It had children, and MI removes rows only when given fewer. Any sooner, and GDB 13 would show {...}.
            self.children = self._remove_rows
        return super().to_string()

    def _remove_rows(self) -> Iterator[object]:
        del self.children
        return self._rows.arrange(())


class ParentPrinter(Printer):
    _is_hinted = False
    _is_printing: bool | None = None  # Only `print` and its like ask for the hint first, and then for the summary.

    @cached_property
    def _paged(self) -> Paged:
        # GDB applies its limit to each range anew, so `print` must run out before it reaches one.
        limit = _element_limit() if self._is_printing else None
        return Paged(self._node, max(limit or 0, limits.PAGE_ROWS))

    def to_string(self) -> str | None:
        if self._is_printing is None:
            self._is_printing = self._is_hinted
        return super().to_string()

    def display_hint(self) -> str | None:
        self._is_hinted = True
        return "array" if self._node.is_list() else None

    def num_children(self) -> int:
        return self._paged.count

    def child(self, index: int) -> tuple[str, gdb.Value]:
        node = self._paged.row(index)
        return _child(node, node.name)

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        nodes = map(self._paged.row, range(self._paged.count))
        try:
            yield from starmap(
                _child, ((node, node.name) for node in nodes) if self._is_printing else self._rows.arrange(nodes)
            )
        finally:
            _offered.clear()


def _printer(node: Node) -> Printer:
    # A front end keeps this printer while an empty container fills, so it must be able to have children.
    can_have_children = node.child_count() or node.pointee().is_list() or (node.type and node.type.message)
    return ParentPrinter(node) if can_have_children else LeafPrinter(node)


def proxy_printer(value: gdb.Value) -> Printer:
    return _printer(proxy_node(value))


def object_printer(value: gdb.Value, type_: Type) -> Printer | None:
    is_pointer = value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR
    try:
        address = locate(value)
    except Damage as damage:
        # GDB's own view is the better one, unless it would only say "incomplete type" or "No data fields".
        declared = value.type.strip_typedefs()
        is_handle = not declared.sizeof or (declared.code == gdb.TYPE_CODE_STRUCT and not declared.fields())
        return LeafPrinter(Notice(damage)) if is_handle else None
    if is_pointer and not address:
        return LeafPrinter(Notice(Damage("0x0")))  # MI would keep the rows of a pointer that loses its printer.
    offered = _offered.pop() if _offered else None
    if offered is not None and not is_pointer and offered.address == address and offered.type is type_:
        return _printer(offered)
    # No event tells of every change, such as another thread's write or a switch of inferior.
    registry.forget_memory()
    if is_unset(type_, address):
        return LeafPrinter(Notice(Damage("<not set>")))
    type_ = real_type(type_, address)
    if is_mismatched(type_, address):
        return None
    node = open_object(type_, address)
    return _printer(Pointer(address, node) if is_pointer else node)
