"""What is true of every message that protoc has laid out. Damaged tables and wrong containers both fail here."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, Sequence

from ..base.damage import Corrupt, Unavailable
from ..catalog.child_groups import Chain
from ..catalog.elements import element_groups
from ..catalog.strings import text_prefix

if TYPE_CHECKING:
    from ..catalog.messages import Field, HasBit, Message

_LARGEST_GAP = 12  # Cached sizes and padding are all that the tables leave out.
_LARGEST_MESSAGE = 2**24
_EMPTY_BUCKETS = range(1, 9)


class Region(NamedTuple):
    offset: int
    size: int  # 0 if it is not known.
    title: str


def check_has_bits(bits: Sequence[HasBit], may_skip: bool) -> None:
    """protoc numbers them from 0, without a gap."""
    start = min((bit.offset for bit in bits), default=0)
    numbers = {8 * (bit.offset - start) + bit.bit for bit in bits}
    if len(numbers) < len(bits) or (not may_skip and numbers != set(range(len(bits)))):
        raise Corrupt("the has-bits are not numbered in a row")


def check_regions(regions: list[Region], size: int, pointer_size: int, is_complete: bool) -> None:
    if (is_complete and size % pointer_size) or size > _LARGEST_MESSAGE:
        raise Corrupt(f"a message of {size} bytes")
    ordered = sorted(regions)
    for region, following in zip(ordered, [*ordered[1:], Region(size, 0, "the message's end")]):
        gap = following.offset - region.offset - max(region.size, 1)
        if gap < 0 or region.offset % min(region.size or 1, pointer_size):
            raise Corrupt(f"{region.title} does not fit before {following.title}")
        if is_complete and region.size and gap > _LARGEST_GAP:
            raise Corrupt(f"{gap} bytes after {region.title} are not accounted for")


def check_default_instance(message: Message, address: int) -> None:
    """It must read as empty."""
    for field in message.fields:
        with suppress(Unavailable):  # A field that cannot be read says so wherever it is shown.
            if not _is_empty(field, address):
                raise Corrupt(f"field {field.name} of the default instance is not empty")


def _is_empty(field: Field, this: int) -> bool:
    if field.is_single_message and field.has_bit is None and field.oneof is None:
        return True  # In older releases, default instances point at each other.
    if field.is_set(this):
        return False
    if field.label == "map":  # A misplaced count may well be zero, but an empty table still has a bucket or a few.
        groups = element_groups(field.storage, this + field.offset)
        return all(isinstance(group, Chain) and group.buckets(owner) in _EMPTY_BUCKETS for group, owner in groups)
    is_plain_text = field.type in ("string", "bytes") and field.label == "single" and field.oneof is None
    return not (is_plain_text and field.default is None and text_prefix(field.storage, this + field.offset, 0)[1])
