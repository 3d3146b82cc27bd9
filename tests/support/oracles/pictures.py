"""Reads back the PNG files that `viz save` writes."""

import struct
import zlib

import numpy as np


def pixels_of(file):
    data, chunks = file.read_bytes()[8:], {}
    while data:
        end = 8 + int.from_bytes(data[:4], "big")
        assert zlib.crc32(data[4:end]) == int.from_bytes(data[end : end + 4], "big")
        chunks[data[4:8]], data = data[8:end], data[end + 4 :]
    width, height = struct.unpack_from(">II", chunks[b"IHDR"])
    lines = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), "u1").reshape(height, -1)
    assert not lines[:, 0].any(), "a line has a filter"
    if b"PLTE" not in chunks:
        return lines[:, 1:].reshape(height, width, 3)
    return np.frombuffer(chunks[b"PLTE"], "u1").reshape(-1, 3)[lines[:, 1:].reshape(height, width)]
