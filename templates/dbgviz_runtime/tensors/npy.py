"""A tensor as numpy's .npy file."""

from __future__ import annotations

import struct
from typing import Callable, Iterator

from ..base.damage import Unavailable
from .element_types import ElementType
from .tensor import Tensor

MAGIC = b"\x93NUMPY"
_OPENING = MAGIC + b"\x01\x00"
_ALIGNMENT = 64
_NUMPY_KINDS = {"f": "float", "i": "int", "u": "uint", "c": "complex"}


def stored_type(element: ElementType) -> str:
    """The name of the type that the file has, which is wider where numpy lacks the tensor's own."""
    return "bool" if element.kind == "bool" else f"{_NUMPY_KINDS[element.numpy[1]]}{8 * int(element.numpy[2:])}"


def npy_of(tensor: Tensor, advance: Callable[[int], None]) -> Iterator[bytes]:
    if tensor.element.kind == "string":
        width = string_width(tensor)
        yield _header(f"|S{width}", tensor)
        for run in tensor.values():
            yield from (string.ljust(width, b"\0") for string in run)
            advance(len(run))
        return
    yield _header(tensor.element.numpy, tensor)
    for piece in tensor.pieces():
        yield tensor.element.widen(piece)
        advance(len(piece) // tensor.element.size)


def string_width(tensor: Tensor) -> int:
    width = 1
    for string in (each for run in tensor.values() for each in run):
        if string.endswith(b"\0"):
            raise Unavailable("numpy would drop the NUL that ends one of the strings")
        width = max(width, len(string))
    return width


def _header(numpy_type: str, tensor: Tensor) -> bytes:
    text = repr({"descr": numpy_type, "fortran_order": False, "shape": tensor.shape}).encode()
    text += b" " * (-(len(_OPENING) + 2 + len(text) + 1) % _ALIGNMENT) + b"\n"
    return _OPENING + struct.pack("<H", len(text)) + text
