"""A .npy file as a Tensor. Its elements are read when they are needed, and nothing in it is ever run."""

from __future__ import annotations

import ast
import os
import re
import warnings
from math import prod
from typing import Any, BinaryIO

from ..base import limits
from ..base.damage import Unavailable
from .arrangement import Arrangement
from .element_types import ELEMENT_TYPES, ElementType
from .npy import MAGIC
from .storage import over_pieces
from .tensor import Tensor

_HEADER_BYTES = 10_000  # As in numpy.
_DESCRIPTION = re.compile(r"([<>|=])([a-zA-Z])([0-9]{1,9})")
_BY_CODE = {each.numpy[1:]: each for each in ELEMENT_TYPES.values() if each.table is None and each.name != "bfloat16"}


def read_npy(file: BinaryIO, like: ElementType) -> Tensor:
    """numpy records only the size of a type of ml_dtypes, which is then taken for `like`. Raises Damage and OSError."""
    description, is_fortran, shape = _header(file)
    parsed = _DESCRIPTION.fullmatch(description) if isinstance(description, str) else None
    if parsed is None:
        raise Unavailable("its elements are objects or records, not numbers")
    order, letter, size = parsed[1], parsed[2], int(parsed[3]) * (4 if parsed[2] == "U" else 1)
    element = ELEMENT_TYPES["string"] if letter in "SU" else _BY_CODE.get(f"{letter}{size}")
    if (
        element is None
        and (letter == "V" or f"{letter}{size}" == "f1")
        and like.size == size
        and like not in _BY_CODE.values()
    ):
        element = like
    if element is None:
        raise Unavailable(f"its element type {description} is unknown; save it as float32")
    start, needed = file.tell(), prod(shape) * size
    held = os.fstat(file.fileno()).st_size - start
    if held < needed:
        raise Unavailable(f"it is cut short, with {held} of its {needed} bytes of data")

    def read(offset: int, count: int) -> bytes:
        file.seek(start + offset)
        data = file.read(count)
        if len(data) != count:
            raise Unavailable("the file has changed meanwhile")
        return data

    def strings(first: int, count: int) -> list[bytes]:
        encoding = "" if letter == "S" else "utf-32-be" if order == ">" else "utf-32-le"
        return [_text(read((first + n) * size, size), encoding) for n in range(count)]

    storage = strings if letter in "SU" else over_pieces(read, element, "big" if order == ">" else "little")
    axes = Arrangement(order=range(len(shape))[::-1] if is_fortran else ()).axes(shape)
    return Tensor("", element, axes, 0, "", lambda: storage)


def _header(file: BinaryIO) -> tuple[Any, bool, tuple[int, ...]]:
    opening = file.read(len(MAGIC) + 2)
    if not opening.startswith(MAGIC) or opening[len(MAGIC) : -1] not in (b"\1", b"\2", b"\3"):
        raise Unavailable("it is not a .npy file")
    size = int.from_bytes(file.read(2 if opening[-2] == 1 else 4), "little")
    if size > _HEADER_BYTES:
        raise Unavailable(f"its header has more than {_HEADER_BYTES} bytes")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Python would remark on the syntax of a damaged one.
            header = ast.literal_eval(file.read(size).decode("latin-1").strip())
        description, is_fortran, shape = header["descr"], header["fortran_order"], tuple(header["shape"])
    except (SyntaxError, ValueError, TypeError, KeyError, MemoryError, RecursionError):
        raise Unavailable("its header is damaged") from None
    is_sound = len(shape) <= limits.RANK and all(type(side) is int and side >= 0 for side in shape)
    if not (is_sound and isinstance(is_fortran, bool)) or prod(filter(None, shape)) > limits.TENSOR_ELEMENTS:
        raise Unavailable("its header is damaged")
    return description, is_fortran, shape


def _text(data: bytes, encoding: str) -> bytes:
    return (data.decode(encoding, "replace").encode() if encoding else data).rstrip(b"\0")
