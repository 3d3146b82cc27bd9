"""A tensor's elements in the order they are stored."""

from __future__ import annotations

from typing import Any, Callable, Sequence

from ..base.damage import Corrupt
from ..target.memory import Memory
from .element_types import ElementType

# From a first element and a count: a piece (see ElementType), or for strings a list of them.
Storage = Callable[[int, int], Any]
_ReadBytes = Callable[[int, int], bytes]


def in_memory(memory: Memory, address: int, element: ElementType, byte_order: str) -> Storage:
    return over_elements(lambda start, size: memory.read(address + start, size), element, byte_order)


def over_elements(read: _ReadBytes, element: ElementType, byte_order: str) -> Storage:
    """Elements of fewer than eight bits are packed."""
    return _over_bytes(read, element.bits) if element.bits % 8 else over_pieces(read, element, byte_order)


def over_pieces(read: _ReadBytes, element: ElementType, byte_order: str) -> Storage:
    """Each element takes whole bytes."""
    size = element.size
    width = size // 2 if element.kind == "complex" else size
    return lambda first, count: _little_endian(read(first * size, count * size), width, byte_order)


def _little_endian(data: bytes, width: int, byte_order: str) -> bytes:
    if byte_order == "little" or width == 1:
        return data
    swapped = bytearray(len(data))
    for position in range(width):
        swapped[position::width] = data[width - 1 - position :: width]
    return bytes(swapped)


def entry_bits(element: ElementType) -> tuple[int, int]:
    """How many bits of an entry are used, and how many of those an element takes."""
    if element.kind == "complex":
        return element.bits // 2, element.bits
    return 8 * element.size, element.bits if 8 % element.bits == 0 else 8 * element.size


def in_entries(memory: Memory, address: int, entry_size: int, element: ElementType) -> Storage:
    """Entries are numbers of a fixed width that hold narrower elements in their low bytes."""
    used_bits, element_bits = entry_bits(element)
    used = used_bits // 8
    if used > entry_size:
        raise Corrupt(f"{element.name} in entries of {entry_size} bytes")

    def read(start: int, size: int) -> bytes:
        stored = memory.read(address + start // used * entry_size, size // used * entry_size)
        entries = _little_endian(stored, entry_size, memory.byte_order)
        if used == entry_size:
            return entries
        narrow = bytearray(size)
        for position in range(used):
            narrow[position::used] = entries[position::entry_size]
        return bytes(narrow)

    return _over_bytes(read, element_bits)


def of_strings(read_text: Callable[[int], bytes], address_of: Callable[[int], int]) -> Storage:
    return lambda first, count: [read_text(address_of(position)) for position in range(first, first + count)]


def _over_bytes(read: _ReadBytes, bits: int) -> Storage:
    if bits % 8 == 0:
        return lambda first, count: read(first * bits // 8, count * bits // 8)
    # Packed from the lowest bit up. Eight elements always fill whole bytes, so unpacking starts at such a group.

    def unpack(first: int, count: int) -> bytes:
        skipped = first % 8
        packed = read((first - skipped) * bits // 8, ((skipped + count) * bits + 7) // 8)
        return _unpacked(packed + bytes(-len(packed) % bits), bits)[skipped : skipped + count]

    return unpack


def _unpacked(packed: bytes, bits: int) -> bytes:
    groups = len(packed) // bits
    codes = bytearray(8 * groups)
    for position in range(8):
        byte, shift = divmod(position * bits, 8)
        column = _shifted(packed[byte::bits], shift, bits)
        if shift + bits > 8:
            column |= _shifted(packed[byte + 1 :: bits], shift - 8, bits)
        codes[position::8] = column.to_bytes(groups, "little")
    return bytes(codes)


def _shifted(column: bytes, right: int, bits: int) -> int:
    """Each byte shifted and masked, all as one number so that two columns can be joined at once."""
    table: Sequence[int] = [(byte << 8 >> 8 + right) % 2**bits for byte in range(256)]
    return int.from_bytes(column.translate(bytes(table)), "little")
