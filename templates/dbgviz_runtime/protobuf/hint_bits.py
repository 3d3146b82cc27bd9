"""Which fields protobuf leaves out while their hint bit is clear, whatever they hold. Its formats disagree."""

from __future__ import annotations

from typing import Callable

from ..catalog.messages import ANY, Field, Message

Hints = Callable[[Message, Field], bool]  # Whether a field's hint bit counts.


def ignored(_message: Message, _field: Field) -> bool:
    """For what a message holds, as its accessors tell."""
    return False


def heeded(_message: Message, _field: Field) -> bool:
    """As in the wire and text formats."""
    return True


def as_in_json(message: Message, field: Field) -> bool:
    """The JSON printer asks a list or a map for its size, and most well-known types for their values."""
    from .json_well_known import SPECIAL

    return field.label == "single" and (message.name == ANY or message.name not in SPECIAL)
