"""The extensions that are set in a message, through the `extension` role."""

from __future__ import annotations

from copy import copy
from typing import Iterator

from ..base.damage import Corrupt, Unavailable
from ..base.wire import FIELD_TYPES
from ..catalog.elements import element_count
from ..catalog.map_keys import keyed_elements
from ..catalog.messages import Field, Message
from ..catalog.role_keys import ExtensionRole
from ..catalog.types import Type
from ..catalog.wrappers import unwrap


def set_extensions(message: Message, this: int) -> Iterator[tuple[Field, int]]:
    """Each with the address of its storage. One that nothing declares is named by its number."""
    if message.extensions is None:
        return
    offset, storage = message.extensions
    known, reader = None, message.catalog.registry.program_types()
    for number, record, address in keyed_elements(storage, this + offset):
        if known is None:
            known = message.catalog.extensions_of(message.name)
        field = known.get(number) or (None if reader is None else reader.extension_at(address, record))
        found = _read_record(record, address, int(number), field)
        if found is not None:
            yield found


def _read_record(record: Type, address: int, number: int, known: Field | None) -> tuple[Field, int] | None:
    view = record.view
    if view is None or ExtensionRole.ROLE not in view.roles:
        raise Unavailable(f"{record.name} has no view as an extension")
    code, repeated = view.number(ExtensionRole.TYPE, address), view.number(ExtensionRole.REPEATED, address)
    if code not in FIELD_TYPES:
        raise Corrupt(f"extension {number} has type {code}")
    if not repeated and view.number(ExtensionRole.CLEARED, address):
        return None
    value = unwrap(view, address)
    if value is None:
        raise Unavailable(f"extension {number} is parsed lazily")
    storage = value.code(address)
    if repeated and not element_count(value.type, storage):
        return None

    type_, label = FIELD_TYPES[code], "repeated" if repeated else "single"
    # Newer releases record a string without UTF-8 checking as bytes.
    if (
        known is not None
        and known.label == label
        and (known.type == type_ or {known.type, type_} == {"string", "bytes"})
    ):
        field = copy(known)
    else:
        field = Field.undeclared(record.catalog, str(number), number, type_, bool(repeated))
    field.storage = value.type
    field.packed = bool(repeated and view.number(ExtensionRole.PACKED, address))
    return field, storage
