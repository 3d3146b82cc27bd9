"""Finds the elements of a tensor that print as a given text, by searching their bytes."""

from __future__ import annotations

import struct
from typing import Callable, Iterator

from .element_types import ElementType
from .tensor import Tensor

_TRUTH = bytes([0] + [1] * 255)
# By a float's size: the bits of its top byte that belong to the exponent. A NaN has them all.
_EXPONENT_BITS = {2: 0x7C, 4: 0x7F, 8: 0x7F}


def matching_positions(tensor: Tensor, text: str, check_interrupt: Callable[[], None]) -> Iterator[int]:
    """For real numbers and bools. Raises Damage."""
    element, seen = tensor.element, 0
    wanted = None if text == "nan" else _bytes_of(element, text)
    if wanted is None and (text, element.kind) != ("nan", "float"):
        return
    for piece in tensor.pieces():
        check_interrupt()
        wide = piece.translate(_TRUTH) if element.kind == "bool" else element.widen(piece)
        found = _nans(wide, element.code) if wanted is None else _aligned(wide, wanted)
        yield from (seen + position for position in found)
        seen += len(piece) // element.size


def _bytes_of(element: ElementType, text: str) -> bytes | None:
    """Each number prints as a text of its own, so only one can match."""
    try:
        number = {"float": float, "int": int, "bool": ("false", "true").index}[element.kind](text)  # type: ignore[operator]
        packed = struct.pack(f"<{element.code}", number)
    except (ValueError, OverflowError, struct.error):
        return None
    return packed if element.format(struct.unpack(f"<{element.code}", packed)[0]) == text else None


def _aligned(data: bytes, wanted: bytes) -> Iterator[int]:
    offset = data.find(wanted)
    while offset >= 0:
        position, excess = divmod(offset, len(wanted))
        if not excess:
            yield position
        offset = data.find(wanted, (position + 1) * len(wanted))


def _nans(data: bytes, code: str) -> Iterator[int]:
    number = struct.Struct(f"<{code}")
    mask = _EXPONENT_BITS[number.size]
    suspects = data[number.size - 1 :: number.size].translate(bytes(byte & mask == mask for byte in range(256)))
    for position in _aligned(suspects, b"\1"):
        (value,) = number.unpack_from(data, position * number.size)
        if value != value:
            yield position
