"""The floats other than `float` and `double`, each named by the bits of its significand, as in C's LDBL_MANT_DIG.

A number is a Python float wherever that holds it exactly, and otherwise a Fraction, so no digit is lost.
"""

from __future__ import annotations

import math
import struct
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from itertools import count
from typing import Any, Callable, Union

from .damage import Corrupt
from .formatting import format_float

Real = Union[float, Fraction]

BFLOAT, HALF, SINGLE, DOUBLE, X87, QUAD = 8, 11, 24, 53, 64, 113
STORED_BYTES = {BFLOAT: 2, HALF: 2, X87: 10, QUAD: 16}
_LARGEST_EXPONENT = {BFLOAT: 127, HALF: 15, SINGLE: 127, DOUBLE: 1023, X87: 16383, QUAD: 16383}
_POSITIONAL_EXPONENTS = range(-4, 16)  # As Python writes a double.


def decode(data: bytes, digits: int) -> Real:
    """`data` is little-endian."""
    if digits < SINGLE:
        return float((struct.unpack("<e", data) if digits == HALF else struct.unpack("<f", b"\0\0" + data))[0])
    head, stored = int.from_bytes(data[-2:], "little"), int.from_bytes(data[:-2], "little")
    sign, exponent = -1 if head >> 15 else 1, head & 0x7FFF
    leading_bit, fraction = divmod(stored, 1 << digits - 1)
    if digits == X87 and exponent and not leading_bit:
        raise Corrupt("bits that are no long double")
    if exponent == 0x7FFF:
        return math.nan if fraction else sign * math.inf
    significand = fraction | (1 if exponent else leading_bit) << digits - 1
    scale = Fraction(2) ** (max(exponent, 1) - _LARGEST_EXPONENT[digits] - (digits - 1))
    return _simplest(sign * significand * scale) if significand else sign * 0.0


def nearest(number: Real, digits: int) -> Real:
    """Rounds as a C++ conversion does: to the nearest, a tie to the even one, and too large a number to infinity."""
    if _is_special(number):
        return float(number)
    size, sign, largest = abs(Fraction(number)), _sign(number), _LARGEST_EXPONENT[digits]
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent -= size < Fraction(2) ** exponent
    unit = Fraction(2) ** (max(exponent, 1 - largest) - (digits - 1))
    rounded = round(size / unit) * unit
    if not rounded or rounded >= 2 ** (largest + 1):
        return sign * (math.inf if rounded else 0.0)
    return _simplest(rounded if sign > 0 else -rounded)


def exactly(operator: Callable[[Any, Any], Any], left: Real, right: Real) -> Real:
    """The result before any rounding."""
    is_finite = all(isinstance(each, Fraction) or math.isfinite(each) for each in (left, right))
    result = operator(Fraction(left), Fraction(right)) if is_finite else 0
    # Whether it is a zero, an infinity or a NaN, only the signs of ordinary operands decide which.
    return result or float(operator(*(each if _is_special(each) else _sign(each) for each in (left, right))))


def format_rare_float(number: Real, digits: int) -> str:
    """A half is written as the float that it equals, as in a tensor. Others get the fewest digits that read back."""
    if digits < SINGLE or _is_special(number):
        return format_float(float(number), 4)
    exact = Fraction(number)
    numerator, denominator = Decimal(exact.numerator), Decimal(exact.denominator)
    contexts = (Context(prec=length, Emin=MIN_EMIN, Emax=MAX_EMAX) for length in count(1))
    attempts = (context.normalize(context.divide(numerator, denominator)) for context in contexts)
    short = next(each for each in attempts if nearest(Fraction(each), digits) == exact)
    if short.adjusted() in _POSITIONAL_EXPONENTS:
        return f"{short:f}"
    return f"{format(short, 'e').partition('e')[0]}e{short.adjusted():+03}"


def _is_special(number: Real) -> bool:
    return not number or (isinstance(number, float) and not math.isfinite(number))


def _sign(number: Real) -> float:
    return 1.0 if number > 0 else -1.0


def _simplest(number: Fraction) -> Real:
    fits = abs(number) < 2 ** _LARGEST_EXPONENT[DOUBLE] and float(number) == number
    return float(number) if fits else number
