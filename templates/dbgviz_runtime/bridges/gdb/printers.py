"""The printer objects that GDB drives. From GDB 14 on, all their attributes but GDB's own must be private."""

from __future__ import annotations

from functools import cached_property
from itertools import starmap
from typing import TYPE_CHECKING, Iterator

import gdb

from ...base.damage import Damage, or_damage
from ...catalog.dynamic_types import is_mismatched
from ...catalog.expressions import PLAIN
from ...catalog.redaction import may_store_secret
from ...catalog.types import Type
from ...tree.node_factory import open_object
from ...tree.nodes import Budget, Literal, Node, Notice, Pointer, String
from ...tree.paging import Paged
from ...tree.preview import Row
from ...tree.records import Record
from . import printing
from .children import encodable, message_value, proxy_node, proxy_value, scalar_value
from .locating import locate, saved_bytes
from .program import core_file
from .rows import Rows
from .state import is_shown_as, lent_types, record_tag, registry, shown_type

if TYPE_CHECKING:
    _ValuePrinter = object
else:
    _ValuePrinter = getattr(gdb, "ValuePrinter", object)

# The child that a pane is about to show under its real type. Such a value cannot carry its parents, and they are what
# stops a cycle.
_offered: list[Node] = []
gdb.events.cont.connect(lambda _: _offered.clear())


def _child(node: Node, name: str, may_be_number: bool = True) -> tuple[str, gdb.Value]:
    is_saved = isinstance(node, Row)
    value = scalar_value(node.node if isinstance(node, Row) else node, is_saved) if may_be_number else None
    if value is None:
        value = message_value(node)
        _offered[:] = [] if value is None else [node]
    return encodable(name), proxy_value(node) if value is None else value


class Printer(_ValuePrinter):
    _is_hinted = _are_unnamed = False
    _is_printing: bool | None = None  # Only `print` and its like ask for the hint first, and then for the summary.

    def __init__(self, node: Node, declared: str | None = None) -> None:
        """`declared` is None unless the value is one of the program's pointers. See `printing.pointer_line`."""
        self._node = node
        self._declared = declared
        self._rows = Rows()

    @cached_property
    def _row(self) -> Row:
        return printing.row_of(self._node)

    def display_hint(self) -> str | None:
        self._is_hinted = True
        self._are_unnamed = self._node.is_list() if self._is_printing is False else printing.is_unnamed(self._node)
        return "array" if self._are_unnamed and hasattr(self, "children") else None

    def to_string(self) -> str | None:
        self._rows.settle()
        if self._is_printing is None:
            self._is_printing = self._is_hinted
        if not self._is_printing:
            text = self._node.summary(Budget(printing.string_limit()))
        elif self._declared is not None and isinstance(self._node, Pointer):
            text = printing.pointer_line(self._node, self._declared)
        else:
            text = printing.heading(self._row)
        return encodable(text) or None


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
    @cached_property
    def _paged(self) -> Paged:
        return Paged(self._node)

    def num_children(self) -> int:
        return self._paged.count

    def child(self, index: int) -> tuple[str, gdb.Value]:
        node = self._paged.row(index)
        return _child(node, node.name)

    def children(self) -> Iterator[tuple[str, gdb.Value | str]]:
        if self._is_printing:
            return iter(()) if self._declared is not None else printing.children(self._row, self._are_unnamed)
        return self._pane_rows()

    def _pane_rows(self) -> Iterator[tuple[str, gdb.Value]]:
        try:
            yield from starmap(_child, self._rows.arrange(map(self._paged.row, range(self._paged.count))))
        finally:
            _offered.clear()


def _printer(node: Node, declared: str | None = None) -> Printer:
    # A front end keeps this printer while an empty container fills, so it must be able to have children.
    target = node.pointee()
    may_fill = target.is_list() and not (isinstance(target, Record) and target.sole_damage is not None)
    can_have_children = node.child_count() or may_fill or (node.type and node.type.message)
    return (ParentPrinter if can_have_children else LeafPrinter)(node, declared)


def proxy_printer(value: gdb.Value) -> Printer:
    return _printer(proxy_node(value))


def object_printer(value: gdb.Value) -> Printer | None:
    newest, type_ = printing.command.newest_value(), shown_type(value.type)
    if type_ is not None and may_store_secret(type_):
        return None
    is_pointer = value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR
    address = or_damage(locate, value)
    if isinstance(address, Damage):
        return None if type_ is None else _without_address(value, type_, address)
    offered = _offered.pop() if _offered else None
    if offered is not None and not is_pointer and offered.address == address and is_shown_as(value.type, offered.type):
        return _printer(offered)
    # No event tells of every change, such as another thread's write or a switch of inferior.
    registry.forget_memory()
    node = _accessor_result(value, address) if record_tag(value.type) in lent_types else None
    if type_ is None or (node is None and address and is_mismatched(type_, address)):
        return None if node is None or is_pointer else _printer(node)
    if is_pointer:
        is_alone = newest is not None and newest.type == value.type and int(newest) == address
        target = node or (open_object(type_, address) if address else Literal(""))
        # MI would keep the rows of a null pointer if it lost its printer.
        return _printer(Pointer(address, target), str(value.type) if is_alone else "")
    saved = None if node is not None and not is_shown_as(value.type, node.type) else saved_bytes(value)
    if saved is not None and or_damage(type_.memory.read, address, len(saved)) != saved:
        return _printer(_saved_copy(type_, address, saved))
    return _printer(node or open_object(type_, address))


def _accessor_result(value: gdb.Value, address: int) -> Node | None:
    from ...protobuf.accessors import ContainerAt, Text
    from .borrowed_types import placed_at, subject_at

    is_string = shown_type(value.type) is None  # GDB asks us about one only if it has no printer of its own.
    subject = (subject_at if is_string else placed_at)(value.type, address)
    if isinstance(subject, Text):
        return String(subject.prefix, PLAIN)
    if subject is None:
        return None
    if not subject.address:
        return Literal("size=0" if isinstance(subject, ContainerAt) else "<not set>")
    return open_object(
        subject.type, subject.address, None, subject.field.format if isinstance(subject, ContainerAt) else PLAIN
    )


def _without_address(value: gdb.Value, type_: Type, damage: Damage) -> Printer | None:
    declared = value.type.strip_typedefs()
    is_handle = not declared.sizeof or (declared.code == gdb.TYPE_CODE_STRUCT and not declared.fields())
    if is_handle:  # GDB's own view would only say "incomplete type" or "No data fields".
        return LeafPrinter(Notice(damage))
    saved = saved_bytes(value)
    if saved is None or is_mismatched(type_, None):
        return None
    copy = _saved_copy(type_, None, saved)
    # A class that points into itself fails its checks in any other place.
    return None if isinstance(copy.node, Notice) else _printer(copy)


def _saved_copy(type_: Type, address: int | None, saved: bytes) -> Row:
    from ...tree.saved_copies import show_copy

    return show_copy(type_, address, saved, printing.allowance(), is_live=core_file() is None)
