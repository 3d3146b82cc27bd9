"""Which fields protobuf leaves out while their hint bit is clear, whatever they hold. Its formats disagree."""

from __future__ import annotations

from typing import Callable

from ..catalog.messages import ANY, Field, Message

Hints = Callable[[Message, Field], bool]  # Whether a field's hint bit counts.


def ignored(_message: Message, _field: Field) -> bool:
    """For what a message holds, as its accessors tell."""
    return False


def as_on_the_wire(_message: Message, _field: Field) -> bool:
    return True


def as_in_text(message: Message, _field: Field) -> bool:
    """The printer asks an Any for its values, in order to expand it."""
    return message.name != ANY


def as_in_json(_message: Message, field: Field) -> bool:
    """The JSON printer asks a list or a map for its size."""
    return field.label == "single"
