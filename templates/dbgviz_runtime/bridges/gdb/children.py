"""Nodes as the values that GDB takes for children."""

from __future__ import annotations

from functools import lru_cache

import gdb

from ...base.formatting import escape_non_ascii
from ...catalog.types import Type
from ...tree.nodes import Node, Scalar
from ...tree.proxies import Proxies
from .state import PROXY_BOUNDS, is_shown_as

_SCALAR_TYPES = {
    "f32": "float",
    "f64": "double",
    "u32": "unsigned int",
    "u64": "unsigned long long",
    "i64": "long long",
}

proxies = Proxies()


@lru_cache(maxsize=None)
def lookup_type(name: str) -> gdb.Type | None:
    try:
        return gdb.lookup_type(name)
    except gdb.error:
        return None


gdb.events.new_objfile.connect(lambda _: lookup_type.cache_clear())
gdb.events.clear_objfiles.connect(lambda _: lookup_type.cache_clear())


def _scalar_type(type_: Type) -> gdb.Type | None:
    if type_.kind == "bool":
        return lookup_type("bool")
    # Narrower integers become `int`, or GDB would show 8-bit ones as characters.
    return lookup_type(_SCALAR_TYPES.get(type_.encoding, "int"))


def is_number(node: Node) -> bool:
    return isinstance(node, Scalar) and node.is_plain_number()


def scalar_value(node: Node, is_fixed: bool = False) -> gdb.Value | None:
    """Unless `is_fixed`, it lies in the program's memory if it can, so that a pane can edit it."""
    if not isinstance(node, Scalar) or not node.is_plain_number():
        return None
    type_ = _scalar_type(node.type)
    if type_ is None:
        return None
    is_editable = node.address is not None and type_.sizeof == node.type.size and not is_fixed
    return object_at(node.address or 0, type_) if is_editable else gdb.Value(node.number).cast(type_)


def object_at(address: int, type_: gdb.Type) -> gdb.Value:
    return gdb.Value(address).cast(type_.pointer()).dereference()


def encodable(text: str) -> str:
    """GDB raises an error for text that its character set cannot hold, as under LC_ALL=C."""
    if not text.isascii():
        try:
            gdb.Value(text + "\u2603")  # A snowman. Its name would load Unicode's tables.
        except (UnicodeError, LookupError):
            return escape_non_ascii(text)
    return text


def message_value(node: Node) -> gdb.Value | None:
    """A message under its real type, if GDB has all of it, so that front ends can name it and take its address."""
    if node.type is None or node.type.message is None or node.address is None:
        return None
    real = lookup_type(node.type.name)
    if real is None or real.sizeof != node.type.size or not is_shown_as(real, node.type):
        return None
    return object_at(node.address, real)


@lru_cache(maxsize=None)
def _proxy_type(architecture: str) -> gdb.Type:
    """Panes show this type's name, and `void` claims the least. Not every language has it."""
    return (lookup_type("void") or gdb.Value(0).type).array(*PROXY_BOUNDS)


def proxy_type() -> gdb.Type:
    return _proxy_type(gdb.selected_inferior().architecture().name())


def proxy_value(node: Node) -> gdb.Value:
    """An empty array whose address is the handle. That keeps it lazy, or MI would print it whole to make its row."""
    return object_at(proxies.add(node), proxy_type())


def proxy_node(value: gdb.Value) -> Node:
    return proxies.get(0 if value.address is None else int(value.address))
