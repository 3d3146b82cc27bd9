"""Cores as a full disk has cut them short, or as the kernel writes them."""

import struct

_LOAD = 1
_SEGMENT = struct.Struct("<IIQQQQQQ")


def as_by_the_kernel(core, mappings, copy):
    """GDB leaves out a file's unchanged mappings. The kernel gives each a segment without contents."""
    data = bytearray(core.read_bytes())
    [table], [count] = struct.unpack_from("<Q", data, 32), struct.unpack_from("<H", data, 56)
    segments = list(_SEGMENT.iter_unpack(data[table : table + count * _SEGMENT.size]))
    dumped = {start for kind, _, _, start, *_ in segments if kind == _LOAD}
    segments += ((_LOAD, 4, 0, start, 0, 0, end - start, 1) for start, end in mappings if start not in dumped)
    struct.pack_into("<Q", data, 32, len(data))
    struct.pack_into("<H", data, 56, len(segments))
    copy.write_bytes(data + b"".join(_SEGMENT.pack(*each) for each in segments))
    return copy


def cut_short(core, address, copy):
    """Writes a copy that ends just before `address`.

    The kernel writes a core's notes first, but GDB writes them last. So the segment is moved behind them.
    """
    data = bytearray(core.read_bytes())
    [table], [count] = struct.unpack_from("<Q", data, 32), struct.unpack_from("<H", data, 56)
    for place in range(table, table + count * _SEGMENT.size, _SEGMENT.size):
        kind, flags, offset, start, physical, size, *rest = _SEGMENT.unpack_from(data, place)
        if kind == _LOAD and start <= address < start + size:
            _SEGMENT.pack_into(data, place, kind, flags, len(data), start, physical, size, *rest)
            copy.write_bytes(data + data[offset : offset + address - start])
            return copy
    raise ValueError(f"the core does not hold {address:#x}")
