"""Converts between LLDB's values and nodes."""

from __future__ import annotations

import struct

import lldb

from ...base import limits
from ...base.damage import Damage, or_damage
from ...catalog.dynamic_types import is_mismatched
from ...catalog.redaction import may_store_secret
from ...catalog.types import Type
from ...target.memory import STRUCT_CODES
from ...tree.node_factory import open_object
from ...tree.nodes import Node, Notice, Scalar
from ...tree.preview import Row
from ...tree.proxies import MARKER, Proxies
from .locating import address_in, as_generated, locate, original_of, saved_bytes
from .made_values import MadeType, ValueMaker
from .printing import Part, allowance
from .program import focused
from .state import CLOSED_SHAPE, CLOSED_TYPE, IS_ADAPTER, OPEN_SHAPE, OPEN_TYPE, focus, registry, shown_type

_BASIC_TYPES = {
    "i32": lldb.eBasicTypeInt,
    "u32": lldb.eBasicTypeUnsignedInt,
    "i64": lldb.eBasicTypeLongLong,
    "u64": lldb.eBasicTypeUnsignedLongLong,
    "f32": lldb.eBasicTypeFloat,
    "f64": lldb.eBasicTypeDouble,
}

# `v list[5000]` takes a child by position, so lists stay flat except where a client may ask for every child at once.
FLAT_ELEMENTS = limits.PAGE_ROWS if IS_ADAPTER else limits.TENSOR_ELEMENTS

_PROXY = struct.Struct("2Q")  # The marker, and the handle.
_proxies = Proxies(are_held_elsewhere=True)


class Shown(Node):
    """A node, and what is known of how LLDB will show it."""

    def __init__(self, node: Node, part: Part | None = None, *, is_closed: bool = False) -> None:
        self.node = node
        self.part = part  # Of the preview of the value that is being printed.
        self.is_closed = is_closed
        self.depth = 0
        self.stop = focused.stop  # The one at which the node was read.
        self.variable: lldb.SBValue | None = None  # The program's own value that it is, or lies in.
        self.above: Shown | None = None  # What it is a child of.
        self.position: int | None = None  # Among the rows of `above`. None for what a pointer points at.
        self.maker: ValueMaker | None = None  # The one that made a proxy, which also makes its children.
        self.path = ""  # For an adapter: what leads to it, in the terms of `frame variable`.

    @property
    def is_variable(self) -> bool:
        return self.variable is not None and self.above is None


def is_proxy(value: lldb.SBValue) -> bool:
    return value.GetTypeName() in (OPEN_TYPE, CLOSED_TYPE)


def shown_by_proxy(proxy: lldb.SBValue) -> Shown | None:
    """None for an array of the program's that happens to have a proxy's type."""
    content = proxy.GetData().ReadRawData(lldb.SBError(), 0, _PROXY.size) or bytes(_PROXY.size)
    marker, handle = _PROXY.unpack(content)
    held = _proxies.get(handle) if marker == MARKER else None
    return held if held is None or isinstance(held, Shown) else Shown(held)


def shown_by_variable(value: lldb.SBValue) -> Shown | None:
    """What a value shows, behind any pointer. None where LLDB's own view is wanted, as for a mismatched type."""
    type_ = shown_type(value.GetType())
    node = None if type_ is None or may_store_secret(type_) else _variable(value, type_)
    if node is None:
        return None
    shown = Shown(node)
    shown.variable = value
    return shown


def _variable(value: lldb.SBValue, type_: Type) -> Node | None:
    registry.forget_memory()  # `memory write` leaves the stop id as it was.
    address, saved = or_damage(locate, value), saved_bytes(value)
    if isinstance(address, Damage) and saved is not None and len(saved) < type_.size:
        address = original_of(value, type_, saved) or address
    if isinstance(address, Damage):
        if saved is None:
            return Notice(address)
        return None if is_mismatched(type_, None) else _saved_copy(value, type_, None, saved)
    if (not address and is_pointer(value)) or is_mismatched(type_, address):
        return None
    if saved is not None and or_damage(type_.memory.read, address, len(saved)) != saved:
        return _saved_copy(value, type_, address, saved)
    return open_object(type_, address)


def _saved_copy(value: lldb.SBValue, type_: Type, address: int | None, saved: bytes) -> Node | None:
    from ...tree.saved_copies import show_copy

    copy = show_copy(type_, address, saved, allowance(value), is_live=focused.core_file() is None)
    # A class that points into itself fails its checks in any other place.
    return None if address is None and isinstance(copy.node, Notice) else copy


def target_of(pointer: lldb.SBValue) -> Node | None:
    """A cheaper `shown_by_variable` for the summary of a pointer or reference, which a backtrace wants thousands of."""
    focus(pointer.GetTarget())
    type_ = shown_type(pointer.GetType())
    if type_ is None:
        pointer = as_generated(pointer)
        type_ = shown_type(pointer.GetType())
    address = or_damage(address_in, pointer)
    if isinstance(address, Damage):
        return Notice(address)
    if type_ is None or not address or may_store_secret(type_):
        return None
    if type_.view is not None or not type_.is_message:  # A plain message's summary is only its name.
        registry.forget_memory()
    return None if is_mismatched(type_, address) else open_object(type_, address)


def is_pointer(value: lldb.SBValue) -> bool:
    return bool(value.GetType().GetCanonicalType().IsPointerType())


def child_value(parent: lldb.SBValue, maker: ValueMaker, shown: Shown, name: str, prefix: str = "") -> lldb.SBValue:
    """With a `prefix`, that and the name are the child's path, which a pane's Add to Watch uses.

    LLDB builds a path from the names of a value's parents, and puts nothing after an array's name or an empty one.
    """
    node, shown.maker = shown.node, maker
    number = node.node if isinstance(node, Row) else node
    made = _number_type(maker, number) if isinstance(number, Scalar) else None
    if made is not None and node.type and node.address is not None and made.size == node.type.size:
        if not prefix:
            return maker.value_at(parent, name, node.address, made.type)
        pointer = maker.pointer_to(parent, node.address, made.type)
        return pointer.CreateChildAtOffset(prefix, 0, made.type.GetArrayType(1)).CreateChildAtOffset(name, 0, made.type)
    # A pane would report an edit of a number as done, though only LLDB's copy had changed. It cannot edit a proxy.
    if made is None or IS_ADAPTER or not isinstance(number, Scalar):
        made = maker.basic_type(lldb.eBasicTypeUnsignedLongLong, CLOSED_SHAPE if shown.is_closed else OPEN_SHAPE)
        content = _PROXY.pack(MARKER, _proxies.add(shown)).ljust(made.size, b"\0")
    else:
        code = "?" if number.type.kind == "bool" else STRUCT_CODES[_encoding(number)]
        content = _pack(maker.struct_prefix + code, number.number)
    if not prefix:
        return maker.from_bytes(parent, name, content, made.type)
    return maker.from_bytes(parent, prefix, content, made.type.GetArrayType(1)).CreateChildAtOffset(name, 0, made.type)


def _encoding(number: Scalar) -> str:
    """Narrower integers become `int`, or LLDB would show 8-bit ones as characters."""
    return number.type.encoding if number.type.size >= 4 else "i32"


def _number_type(maker: ValueMaker, number: Scalar) -> MadeType | None:
    if not number.is_plain_number():
        return None
    return maker.basic_type(lldb.eBasicTypeBool if number.type.kind == "bool" else _BASIC_TYPES[_encoding(number)])


def _pack(code: str, number: float) -> bytes:
    try:
        return struct.pack(code, number)
    except OverflowError:  # A computed float can exceed the range of its type.
        return struct.pack(code, number * float("inf"))
