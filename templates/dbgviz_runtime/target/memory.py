"""The debugged program's memory, cached by page."""

from __future__ import annotations

import struct
from itertools import chain
from typing import Any, Callable, ClassVar, Iterable, Iterator, Protocol

from ..base import limits
from ..base.damage import Corrupt, Unreadable, or_damage

PAGE_BITS = 12
PAGE_SIZE = 1 << PAGE_BITS

STRUCT_CODES = dict(zip(("u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f32", "f64"), "BHIQbhiqfd"))

ReadAt = Callable[[int], Any]  # From an address to what is there.


class Target(Protocol):
    """How a debugger lends the program's memory. It never runs code in the program or writes to it."""

    def read(self, address: int, size: int) -> bytes | None:
        """Exactly `size` bytes, or None."""

    def symbol_at(self, address: int) -> tuple[str, int] | None:
        """The name of the symbol that covers `address`, and the offset into it."""


class Stretch:
    """Bytes that are too many to hold without need, and are read only as they are written out."""

    def __init__(self, memory: Memory, address: int, size: int) -> None:
        memory.require(address, size)
        self.memory, self._address, self._size = memory, address, size

    def __len__(self) -> int:
        return self._size

    def __bytes__(self) -> bytes:
        return b"".join(self.pieces())

    def pieces(self) -> Iterator[bytes]:
        return self.memory.pieces(self._address, self._size)


class Numbers(Stretch):
    """A stretch that holds an array. Its length is still in bytes."""

    def __init__(self, memory: Memory, address: int, size: int, encoding: str) -> None:
        super().__init__(memory, address, size)
        self._encoding = encoding

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self.memory.as_numbers(piece, self._encoding) for piece in self.pieces())


def pieces_of(data: bytes | Stretch) -> Iterable[bytes]:
    return data.pieces() if isinstance(data, Stretch) else (data,)


class Memory:
    """Every read gives all that was asked for or raises Damage."""

    # While this is set, nothing is cached, and it serves each read in the target's place.
    go_between: ClassVar[Callable[[Target, int, int], bytes | None] | None] = None

    def __init__(self, target: Target, pointer_size: int, byte_order: str) -> None:
        self.target = target
        self.pointer_size = pointer_size
        self.byte_order = byte_order
        self.struct_prefix = "<" if byte_order == "little" else ">"
        self._address_space = 1 << (8 * pointer_size)
        self.pages: dict[int, bytes] = {}
        self.readers = {name: self._make_reader(code) for name, code in STRUCT_CODES.items()}
        self.pointer: Callable[[int], int] = self.readers[f"u{8 * pointer_size}"]

    def forget(self) -> None:
        self.pages.clear()

    def read(self, address: int, size: int) -> bytes:
        start = address & (PAGE_SIZE - 1)
        page = self.pages.get(address >> PAGE_BITS)
        if page and 0 <= size <= PAGE_SIZE - start:
            return page[start : start + size]
        if size > limits.READ_BYTES:
            raise Corrupt(f"length {size}")
        if size > limits.CACHED_READ_BYTES:
            return b"".join(self.pieces(address, size))
        self._check_range(address, size)
        if size == 0:
            return b""
        numbers = range(address >> PAGE_BITS, ((address + size - 1) >> PAGE_BITS) + 1)
        pages = [self._page(number) for number in numbers]
        if all(pages):
            return b"".join(pages)[start : start + size]
        # A truncated core or a bare-metal target can hold part of a page.
        return self._read_uncached(address, size)

    def read_if_small(self, address: int, size: int) -> bytes | Stretch:
        is_large = limits.CACHED_READ_BYTES < size <= limits.READ_BYTES
        return Stretch(self, address, size) if is_large else self.read(address, size)

    def pieces(self, address: int, size: int) -> Iterator[bytes]:
        """A large range, bypassing the cache. Each piece holds a whole number of any scalar."""
        self.require(address, size)
        for offset in range(0, size, limits.READ_PIECE_BYTES):
            yield self._read_uncached(address + offset, min(limits.READ_PIECE_BYTES, size - offset))

    def require(self, address: int, size: int) -> None:
        """Checks that both ends of a range are readable, which rejects almost any garbage length."""
        self._check_range(address, size)
        if size:
            self.read(address, 1)
            self.read(address + size - 1, 1)

    def can_read(self, address: int) -> bool:
        return isinstance(or_damage(self.read, address, 1), bytes)

    def words(self, address: int, size: int) -> tuple[int, ...]:
        """The pointers in so many bytes."""
        return self.as_words(self.read(address, size))

    def as_words(self, data: bytes) -> tuple[int, ...]:
        return self.as_numbers(data, f"u{8 * self.pointer_size}")

    def as_numbers(self, data: bytes, encoding: str) -> tuple[Any, ...]:
        count = 8 * len(data) // int(encoding[1:])
        return struct.unpack_from(f"{self.struct_prefix}{count}{STRUCT_CODES[encoding]}", data)

    def c_string(self, address: int, limit: int) -> bytes:
        """The bytes before the first NUL, or the first `limit` of them."""
        text, step = b"", PAGE_SIZE
        while len(text) < limit:
            position = address + len(text)
            try:
                piece = self.read(position, min(limit - len(text), step - position % step))
            except Unreadable:  # A debugger may have only part of a page, such as the end of a section.
                if step == 1:
                    raise
                step //= 64
                continue
            before, terminator, _ = piece.partition(b"\0")
            text += before
            if terminator:
                break
        return text

    def _check_range(self, address: int, size: int) -> None:
        if size < 0 or size > self._address_space >> 1:
            raise Corrupt(f"length {size}")
        if size and not 0 <= address <= self._address_space - size:
            raise Unreadable(address % self._address_space)

    def _page(self, number: int) -> bytes:
        page = self.pages.get(number)
        if page is None:
            if type(self).go_between is not None:
                return b""
            if len(self.pages) >= limits.CACHED_PAGES:
                self.pages.clear()
            page = self.pages[number] = self.target.read(number << PAGE_BITS, PAGE_SIZE) or b""
        return page

    def _read_uncached(self, address: int, size: int) -> bytes:
        go_between = type(self).go_between
        data = self.target.read(address, size) if go_between is None else go_between(self.target, address, size)
        if data is None:
            raise Unreadable(address)
        return data

    def _make_reader(self, code: str) -> ReadAt:
        number = struct.Struct(self.struct_prefix + code)
        unpack, size, pages, read = number.unpack_from, number.size, self.pages, self.read
        page_bits, offset_mask = PAGE_BITS, PAGE_SIZE - 1

        def read_number(address: int) -> Any:
            try:
                return unpack(pages[address >> page_bits], address & offset_mask)[0]
            except (KeyError, struct.error):
                return unpack(read(address, size))[0]

        return read_number


class DirectMemory(Memory):
    """For what is the same whichever object is shown, such as the program's tables. Nothing goes between."""

    go_between = None
