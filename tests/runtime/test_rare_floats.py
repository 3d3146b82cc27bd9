"""Decoding, rounding and arithmetic of the floats that Python lacks, against numpy's."""

import math
import operator
import random
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest

from dbgviz_runtime.base.damage import Corrupt
from dbgviz_runtime.base.rare_floats import BFLOAT, HALF, X87, decode, exactly, format_rare_float, nearest

on_x87 = pytest.mark.skipif(np.finfo(np.longdouble).nmant != 63, reason="numpy's long double is not the x87's here")


def described(number):
    """Equal only for the same number, whichever type holds it."""
    if number != number:
        return "nan"
    if number == 0 or abs(number) == math.inf:
        return repr(float(number))
    return Fraction(*number.as_integer_ratio())


def long_doubles():
    chance, limits = random.Random(14), np.finfo(np.longdouble)
    edges = [0, 1, np.inf, np.nan, limits.max, limits.tiny, limits.smallest_subnormal, limits.eps]
    exponents = [chance.choice([chance.randint(-70, -50), chance.randint(-16500, 16320)]) for _ in range(24)]
    drawn = [np.ldexp(np.longdouble(chance.getrandbits(64)), exponent) for exponent in exponents]
    return [np.longdouble(each) * chance.choice([1, -1]) for each in [*edges, *edges, *drawn]]


def read(number):
    return decode(number.tobytes()[:10], X87)


@on_x87
@pytest.mark.filterwarnings("ignore:overflow encountered")  # numpy says so of a subnormal too.
def test_long_doubles_are_read_and_written_without_loss():
    for number in long_doubles():
        assert described(read(number)) == described(number)
        assert described(np.longdouble(format_rare_float(read(number), X87))) == described(number)


@on_x87
@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_arithmetic_is_the_processors(operation):
    numbers = long_doubles()
    pairs = [(left, right) for left in numbers for right in numbers[::3] if right or operation is not operator.truediv]
    for left, right in pairs:
        with np.errstate(all="ignore"):
            expected = operation(left, right)
        assert described(nearest(exactly(operation, read(left), read(right)), X87)) == described(expected)


@pytest.mark.parametrize(("digits", "dtype"), [(HALF, np.float16), (BFLOAT, ml_dtypes.bfloat16)])
def test_halves_are_read_and_rounded(digits, dtype):
    codes = np.arange(0, 1 << 16, 37, dtype="<u2")
    with np.errstate(all="ignore"):
        values = codes.view(dtype).astype("f4")
        between = np.concatenate([values * np.float32(1.37), (values + (codes + 1).view(dtype).astype("f4")) / 2])
        rounded = between.astype(dtype).astype("f4")
    assert [described(decode(code.tobytes(), digits)) for code in codes] == list(map(described, values.tolist()))
    assert [described(nearest(each, digits)) for each in between.tolist()] == list(map(described, rounded.tolist()))


def test_bits_that_the_processor_refuses_are_damage():
    with pytest.raises(Corrupt):
        decode(bytes(8) + b"\xff\x3f", X87)
