"""A stand-in for the PDB that Microsoft's linker would write.

lld also records a typedef of each class to its own name. WinDbg's engine of 2017 then finds no class for a cast.
"""

from __future__ import annotations

import struct
from typing import Iterator

TYPE_STREAM, DEBUG_INFO_STREAM = 2, 3
FIRST_TYPE_INDEX = 0x1000
S_UDT = 0x1108


def without_own_name_typedefs(pdb: bytes) -> bytes:
    block_size, blocks = _streams(pdb)

    def read(stream: int) -> bytes:
        return b"".join(pdb[block * block_size : (block + 1) * block_size] for block in blocks[stream])

    type_stream = read(TYPE_STREAM)
    types = [record for _, record in _records(type_stream, *struct.unpack_from("<I", type_stream, 4))]
    (symbol_stream,) = struct.unpack_from("<H", read(DEBUG_INFO_STREAM), 20)
    copy = bytearray(pdb)
    for offset, record in _records(read(symbol_stream), 0):
        kind, index = struct.unpack_from("<HI", record)
        name = record[6:].partition(b"\0")[0]
        if kind == S_UDT and index >= FIRST_TYPE_INDEX and name + b"\0" in types[index - FIRST_TYPE_INDEX]:
            block, within = divmod(offset + 6, block_size)
            copy[blocks[symbol_stream][block] * block_size + within] = ord("#")  # No type's name starts with it.
    return bytes(copy)


def _streams(pdb: bytes) -> tuple[int, list[tuple[int, ...]]]:
    """The size of a block, and the blocks of each stream."""
    block_size, _, _, directory_size, _, map_block = struct.unpack_from("<6I", pdb, 32)
    directory_blocks = struct.unpack_from(f"<{-(-directory_size // block_size)}I", pdb, map_block * block_size)
    directory = b"".join(pdb[block * block_size : (block + 1) * block_size] for block in directory_blocks)
    count, *words = struct.unpack_from(f"<{directory_size // 4}i", directory)
    numbers = iter(words[count:])
    return block_size, [tuple(next(numbers) for _ in range(-(-max(size, 0) // block_size))) for size in words[:count]]


def _records(stream: bytes, offset: int) -> Iterator[tuple[int, bytes]]:
    """Each record after its length, with the offset of that."""
    while length := int.from_bytes(stream[offset : offset + 2], "little"):
        yield offset + 2, stream[offset + 2 : offset + 2 + length]
        offset += 2 + length
