"""What lies at an address that has no type, by its vtable."""

from __future__ import annotations

from contextlib import suppress

from ...base.damage import Damage, Unavailable, Unreadable, or_damage
from ...catalog.dynamic_types import any_message, dynamic_message_type
from ...catalog.types import Type
from .session import Session, UnknownTypeError, upb_note


def object_at(session: Session, address: int, expression: str) -> tuple[Type, int]:
    """The address that it gives is that of the whole object, if this was a base's."""
    registry = session.registry
    for file in registry.files:
        with suppress(Damage):
            whole = file.catalog.abi.subobjects(address)[0]
            found = registry.find_generated(whole.name.full or "")
            if found is not None:
                return found, whole.address
    base = any_message(registry)
    message = None if base is None else or_damage(dynamic_message_type, base, address)
    if isinstance(message, Type):
        return message, address
    if isinstance(message, Unavailable):
        raise UnknownTypeError(f"{expression}: {message.reason}")
    if base is not None and not base.memory.can_read(address):
        raise UnknownTypeError(f"{expression}: {Unreadable(address)}")
    remedy = upb_note(session) or f"use TYPE@{expression}"
    raise UnknownTypeError(f"{expression} does not say what it points to, and no message's vtable is there; {remedy}")
