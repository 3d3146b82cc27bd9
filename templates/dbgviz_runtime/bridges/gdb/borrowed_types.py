"""Remembers what the results of accessors really are, where GDB's type for them does not tell.

GDB calls an xmethod only on a class, and plain `-g` often describes none for a child message, a container or a string.
So an accessor returns such a result under the nearest type that GDB has, a base of its parent or the parent's own. That
type is the lender. Only a message that is set keeps its real address. Anything else gets an odd one, where no message
can be.
"""

from __future__ import annotations

from contextlib import suppress

import gdb

from ...base import limits
from ...base.damage import Damage
from ...protobuf.accessors import ContainerAt, MessageAt, Subject, Text
from .state import lent_types, record_tag, shown_type

# Each entry has the word that lay at its address, which tells if the memory has been reused since.
_placed: dict[tuple[str, int], tuple[Subject, bytes | None]] = {}


def _first_word(address: int) -> bytes | None:
    with suppress(gdb.error, Damage):
        return bytes(gdb.selected_inferior().read_memory(address, 4))
    return None


def _kind(subject: Subject) -> object:
    return Text if isinstance(subject, Text) else subject.field if isinstance(subject, ContainerAt) else subject.type


def announce(lender: gdb.Type, example: Subject) -> None:
    """GDB looks a method up by type, before it knows the object."""
    others = lent_types.get(record_tag(lender), ())
    lent_types[record_tag(lender)] = [example, *(each for each in others if _kind(each) != _kind(example))]


def place(lender: gdb.Type, subject: Subject, address: int, is_checked: bool = True) -> None:
    announce(lender, subject)
    if len(_placed) >= limits.PROXIES:
        del _placed[next(iter(_placed))]
    _placed[record_tag(lender), address] = subject, _first_word(address) if is_checked else None


def place_near(lender: gdb.Type, subject: Subject, neighbour: int) -> int:
    """Takes an odd address that nothing else has, as the user may have kept an earlier result."""
    address = neighbour | 1
    while _placed.get((record_tag(lender), address), (subject,))[0] != subject:
        address += 2
    place(lender, subject, address, is_checked=False)
    return address


def placed_at(declared: gdb.Type, address: int) -> Subject | None:
    subject, word = _placed.get((record_tag(declared), address), (None, None))
    return subject if word is None or word == _first_word(address) else None


def subject_at(declared: gdb.Type, address: int) -> Subject:
    """What lies at an address that GDB takes for `declared`, which must have xmethods."""
    placed, shown = placed_at(declared, address), shown_type(declared)
    if placed is not None:
        return placed
    if shown is not None and shown.is_message:
        return MessageAt(shown, address)
    example = lent_types[record_tag(declared)][0]._replace(address=address)
    return example._replace(name="the container") if isinstance(example, ContainerAt) else example
