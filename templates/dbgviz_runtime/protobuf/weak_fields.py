"""Implicitly weak fields. If the linker has dropped a message's class, a placeholder holds its bytes instead."""

from __future__ import annotations

from ..base.damage import Unavailable
from ..catalog.dynamic_types import message_class
from ..catalog.elements import element_addresses
from ..catalog.messages import Field
from .message_contents import Contents
from .wire_reader import read_message


def is_placeholder(field: Field, message: int) -> bool:
    """Raises Damage where there is no vtable. If the program does not name it, the usual reader judges the object."""
    assert field.placeholder is not None
    catalog = field.placeholder.catalog
    try:
        name = message and message_class(catalog.abi, catalog.memory.pointer(message), catalog.registry)
    except Unavailable:
        return False
    return name == field.placeholder.name


def holds_placeholders(field: Field, storage: int) -> bool:
    messages = [field.storage.read(storage)] if field.label == "single" else element_addresses(field.storage, storage)
    return is_placeholder(field, next(iter(messages), 0))


def parse_placeholder(field: Field, message: int) -> Contents:
    assert field.placeholder is not None
    assert field.of is not None
    return read_message(field.of, field.placeholder.read_text(message))
