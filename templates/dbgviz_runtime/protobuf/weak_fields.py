"""Implicitly weak fields. If the linker has dropped a message's class, a placeholder holds its bytes instead."""

from __future__ import annotations

from ..base.damage import or_damage
from ..catalog.elements import element_addresses
from ..catalog.messages import Field
from ..target.itanium import class_of_vtable
from .message_contents import Contents
from .wire_reader import read_message


def is_placeholder(field: Field, message: int) -> bool:
    """If the object's class cannot be told, it is for the usual reader to say what is wrong."""
    assert field.placeholder is not None
    memory = field.placeholder.memory
    return or_damage(lambda: class_of_vtable(memory, memory.pointer(message))) == field.placeholder.name


def holds_placeholders(field: Field, storage: int) -> bool:
    messages = [field.storage.read(storage)] if field.label == "single" else element_addresses(field.storage, storage)
    return is_placeholder(field, next(iter(messages), 0))


def parse_placeholder(field: Field, message: int) -> Contents:
    assert field.placeholder is not None
    assert field.of is not None
    return read_message(field.of, field.placeholder.read_text(message))
