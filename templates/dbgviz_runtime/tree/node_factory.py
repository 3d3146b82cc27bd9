"""Chooses the node for an object. Nothing here raises Damage: it comes back as a Notice."""

from __future__ import annotations

from typing import Any

from ..base.damage import Damage, Unavailable
from ..catalog.dynamic_types import dynamic_class_name, dynamic_message_type, dynamic_object
from ..catalog.expressions import PLAIN, Format, Value
from ..catalog.strings import text_of_case
from ..catalog.types import Type
from ..catalog.views import choose
from ..catalog.wrappers import check_hops, unwrap
from . import records  # A record opens its own children, so the two modules need each other.
from .flags_hint import owners, with_flags_hint
from .nodes import Node, Notice, Pointer, Scalar, String


def open_object(type_: Type, address: int, parent: Node | None = None, format_: Format = PLAIN, hops: int = 0) -> Node:
    try:
        return _open_object(type_, address, parent, format_, hops)
    except Damage as damage:
        return Notice(damage)


def open_value(
    value: Value, variables: tuple[int, ...], parent: Node | None, inherited: Format = PLAIN, hops: int = 0
) -> Node:
    format_ = inherited if value.format is PLAIN or inherited.name == "list" else value.format
    try:
        result = value.code(*variables)
        if format_.name == "class":
            return _class_name(value, variables)
        if value.in_memory:
            return _open_object(value.type, result, parent, format_, hops, variables[0])
        return _open_scalar(value.type, result, parent, format_, hops)
    except Damage as damage:
        return Notice(damage)


def _class_name(value: Value, variables: tuple[int, ...]) -> Node:
    if value.type.kind != "pointer" or value.type.target is None:
        raise Unavailable("the format `class` needs a pointer to a class")
    name = dynamic_class_name(value.type.target, value.scalar(*variables)).encode()
    return String(lambda limit: (name[:limit], len(name)), Format("text"))


def _open_object(type_: Type, address: int, parent: Node | None, format_: Format, hops: int, owner: int = 0) -> Node:
    check_hops(hops)
    if type_.is_scalar:
        node = _open_scalar(type_, type_.read(address), parent, format_, hops)
        if isinstance(node, Scalar) and type_.kind != "pointer":
            node.address = address
        return node
    if type_.kind == "opaque":
        raise Unavailable(type_.why_opaque)
    declared = format_.schema_type or type_
    if type_.is_message_base:
        type_ = format_.schema_type or dynamic_message_type(type_, address)
    type_.memory.require(address, min(type_.size, 1))
    if type_.is_polymorphic:
        type_, address = dynamic_object(type_, address, owner)
    if type_.kind == "array":
        return _open_array(type_, address, parent, format_)
    node = _open_record(type_, address, parent, format_, hops)
    if isinstance(node, records.Record) and node.type.name == type_.name != declared.name:
        node.is_of_declared_type = False
    return node


def _open_scalar(type_: Type, number: Any, parent: Node | None, format_: Format, hops: int) -> Node:
    if type_.kind != "pointer":
        schema_type = format_.schema_type
        return Scalar(schema_type if schema_type and schema_type.kind == "enum" else type_, number, format_)
    target = type_.target
    if target is None or not number:
        return Scalar(type_, number, PLAIN)
    if _is_narrow_character(target) and not type_.is_reference:
        string = String(lambda limit: _c_string(target, number, limit, limit + 1), format_)
        string.characters = number, None
        return string
    node = open_object(target, number, parent, format_, hops + 1)
    return node if type_.is_reference or format_.in_field or format_.name in ("text", "list") else Pointer(number, node)


def _is_narrow_character(type_: Type | None) -> bool:
    return type_ is not None and type_.kind == "char" and type_.size == 1


def _c_string(type_: Type, address: int, limit: int, room: int) -> tuple[bytes, int | None]:
    data = type_.memory.c_string(address, min(limit + 1, room))
    return data[:limit], len(data) if len(data) <= limit else None


def _open_array(type_: Type, address: int, parent: Node | None, format_: Format) -> Node:
    if not _is_narrow_character(type_.target):
        return records.Record(type_, address, parent, format_)

    def prefix(limit: int) -> tuple[bytes, int | None]:
        if format_.name == "bytes":
            return type_.memory.read(address, min(limit, type_.size)), type_.size
        return _c_string(type_, address, limit, type_.size)

    string = String(prefix, format_)
    string.characters = address, type_.size
    return string


def _open_record(type_: Type, address: int, parent: Node | None, format_: Format, hops: int) -> Node:
    if type_.view is None and type_.message is None:
        raise Unavailable(type_.why_opaque or f"{type_.name} has no view")
    type_ = type_.fitting(address)
    view = type_.view
    if view is not None:
        try:
            inner = unwrap(view, address)
        except Damage as damage:
            if type_.message is not None:
                return records.Record(type_, address, parent, format_, view_damage=damage)
            raise with_flags_hint(damage, owners(parent)) from None
        if inner is not None:
            return open_value(inner, (address,), parent, format_, hops + 1)
        text = choose(view.text, address)
        if text is not None:
            string = String(lambda limit: text_of_case(type_, text, address, limit), format_)
            string.type, string.address = type_, address
            return string
    return records.Record(type_, address, parent, format_)
