"""The types of a tensor's elements, under the names that numpy and ml_dtypes give them."""

from __future__ import annotations

import math
import struct
from functools import cached_property
from typing import Any, Callable, Sequence

from ..base import limits
from ..base.damage import Unavailable
from ..base.formatting import format_float, format_string


class ElementType:
    """Works on pieces: little-endian, with `size` bytes for each element, however few `bits` it is stored in."""

    table: Sequence[Any] | None = None

    def __init__(self, name: str, kind: str, bits: int, numpy: str, code: str) -> None:
        self.name = name
        self.kind = kind
        self.bits = bits
        self.size = (bits + 7) // 8
        self.numpy = numpy  # The narrowest of numpy's types that holds every value.
        self.code = code  # The same, for Python's `struct`.

    def widen(self, piece: bytes) -> bytes:
        return piece

    def decode(self, piece: bytes) -> Sequence[Any]:
        wide = self.widen(piece)
        numbers = struct.unpack(f"<{len(wide) // struct.calcsize(self.code)}{self.code}", wide)
        return list(map(complex, numbers[::2], numbers[1::2])) if self.kind == "complex" else numbers

    def format(self, value: Any) -> str:
        if self.kind == "string":
            return format_string(value[: limits.DEFAULT_STRING_BYTES], len(value))
        if self.kind == "complex":
            real, imaginary = (format_float(part, self.size // 2) for part in (value.real, value.imag))
            return f"{real}{'' if imaginary.startswith('-') else '+'}{imaginary}j"
        if self.kind == "float":
            return format_float(value, max(self.size, 4))
        return str(value).lower()


class _Bfloat16(ElementType):
    def widen(self, piece: bytes) -> bytes:
        wide = bytearray(2 * len(piece))
        wide[2::4], wide[3::4] = piece[::2], piece[1::2]
        return bytes(wide)


class _Tabled(ElementType):
    def __init__(self, name: str, kind: str, bits: int, value_of: Callable[[int], Any]) -> None:
        numpy, code = ("<f4", "f") if kind == "float" else ("|u1", "B") if name.startswith("u") else ("|i1", "b")
        super().__init__(name, kind, bits, numpy, code)
        self._value_of = value_of

    @cached_property
    def table(self) -> Sequence[Any]:  # type: ignore[override]
        return [self._value_of(code % 2**self.bits) for code in range(256)]

    @cached_property
    def _byte_tables(self) -> list[bytes]:
        packed, width = struct.pack(f"<256{self.code}", *self.table), struct.calcsize(self.code)
        return [packed[position::width] for position in range(width)]

    def widen(self, piece: bytes) -> bytes:
        width = len(self._byte_tables)
        wide = bytearray(width * len(piece))
        for position, table in enumerate(self._byte_tables):
            wide[position::width] = piece.translate(table)
        return bytes(wide)


def _small_float(name: str, exponent_bits: int, mantissa_bits: int, specials: str) -> ElementType:
    """`specials` says where the NaNs are: as in `ieee`, at the `top` code only, at `minus_zero`, or `none`."""
    sign_bit, top_exponent = 1 << exponent_bits + mantissa_bits, 2**exponent_bits - 1
    bias = top_exponent // 2 + (specials == "minus_zero")

    def value_of(code: int) -> float:
        sign = -1.0 if code & sign_bit else 1.0
        exponent, mantissa = divmod(code % sign_bit, 2**mantissa_bits)
        if specials == "ieee" and exponent == top_exponent:
            return math.nan if mantissa else sign * math.inf
        if (specials == "top" and code % sign_bit == sign_bit - 1) or (specials == "minus_zero" and code == sign_bit):
            return math.nan
        significand = mantissa + (2**mantissa_bits if exponent else 0)
        return sign * math.ldexp(significand, max(exponent, 1) - bias - mantissa_bits)

    return _Tabled(name, "float", 1 + exponent_bits + mantissa_bits, value_of)


def _integers(bits: int, code: str = "") -> list[ElementType]:
    if not code:
        half = 1 << bits - 1
        return [
            _Tabled(f"int{bits}", "int", bits, lambda n: (n ^ half) - half),
            _Tabled(f"uint{bits}", "int", bits, int),
        ]
    order = "|" if bits == 8 else "<"
    return [
        ElementType(f"int{bits}", "int", bits, f"{order}i{bits // 8}", code),
        ElementType(f"uint{bits}", "int", bits, f"{order}u{bits // 8}", code.upper()),
    ]


_ALL = [
    ElementType("bool", "bool", 8, "|b1", "?"),
    *_integers(2),
    *_integers(4),
    *_integers(8, "b"),
    *_integers(16, "h"),
    *_integers(32, "i"),
    *_integers(64, "q"),
    _small_float("float4_e2m1fn", 2, 1, "none"),
    _small_float("float6_e2m3fn", 2, 3, "none"),
    _small_float("float6_e3m2fn", 3, 2, "none"),
    _small_float("float8_e4m3fn", 4, 3, "top"),
    _small_float("float8_e4m3fnuz", 4, 3, "minus_zero"),
    _small_float("float8_e5m2", 5, 2, "ieee"),
    _small_float("float8_e5m2fnuz", 5, 2, "minus_zero"),
    _Tabled("float8_e8m0fnu", "float", 8, lambda code: math.nan if code == 255 else math.ldexp(1, code - 127)),
    ElementType("float16", "float", 16, "<f2", "e"),
    _Bfloat16("bfloat16", "float", 16, "<f4", "f"),
    ElementType("float32", "float", 32, "<f4", "f"),
    ElementType("float64", "float", 64, "<f8", "d"),
    ElementType("complex64", "complex", 64, "<c8", "f"),
    ElementType("complex128", "complex", 128, "<c16", "d"),
    ElementType("string", "string", 0, "", ""),
]
ELEMENT_TYPES = {each.name: each for each in _ALL}
COMPLEX_TYPES = {"std::complex<float>": "complex64", "std::complex<double>": "complex128"}


def element_type(name: str) -> ElementType:
    if name not in ELEMENT_TYPES:
        raise Unavailable(f"the element type {name} is unknown")
    return ELEMENT_TYPES[name]
