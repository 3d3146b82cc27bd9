"""A tensor as numpy's .npy file. Each function calls `advance` with the number of elements that it has read."""

from __future__ import annotations

import struct
from typing import Callable, Iterator

from .element_types import ElementType
from .tensor import Tensor

_MAGIC = b"\x93NUMPY\x01\x00"
_ALIGNMENT = 64
_NUMPY_KINDS = {"f": "float", "i": "int", "u": "uint", "c": "complex"}


def stored_type(element: ElementType) -> str:
    """The name of the type that the file has, which is wider where numpy lacks the tensor's own."""
    return "bool" if element.kind == "bool" else f"{_NUMPY_KINDS[element.numpy[1]]}{8 * int(element.numpy[2:])}"


def npy_of_numbers(tensor: Tensor, advance: Callable[[int], None]) -> Iterator[bytes]:
    yield _header(tensor.element.numpy, tensor)
    for piece in tensor.pieces():
        yield tensor.element.widen(piece)
        advance(len(piece) // tensor.element.size)


def strings_of(tensor: Tensor, advance: Callable[[int], None]) -> Iterator[bytes]:
    for run in tensor.values():
        yield from run
        advance(len(run))


def npy_of_strings(tensor: Tensor, width: int, advance: Callable[[int], None]) -> Iterator[bytes]:
    yield _header(f"|S{width}", tensor)
    yield from (string.ljust(width, b"\0") for string in strings_of(tensor, advance))


def _header(numpy_type: str, tensor: Tensor) -> bytes:
    text = repr({"descr": numpy_type, "fortran_order": False, "shape": tensor.shape}).encode()
    text += b" " * (-(len(_MAGIC) + 2 + len(text) + 1) % _ALIGNMENT) + b"\n"
    return _MAGIC + struct.pack("<H", len(text)) + text
