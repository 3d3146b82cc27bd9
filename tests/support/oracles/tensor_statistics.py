"""Reads back `viz stats --json`, and computes the same numbers from a numpy array."""

import json
import math
from fractions import Fraction

import numpy as np
import pytest


def rows_of(reply):
    return {row["name"]: row for row in json.loads(reply, parse_constant=pytest.fail)}


def expected_numbers(array):
    if array.dtype.kind == "O":
        return {"min": None, "max": None, "mean": None, "nan": 0, "inf": 0}
    with np.errstate(all="ignore"):
        if array.dtype.kind == "c":
            array = np.where(np.isnan(array), np.nan, np.abs(array.astype("c16")))
        values = array.astype("f8") if "float" in array.dtype.name else array
    numbers = [n if isinstance(n, float) else int(n) for n in values.ravel().tolist()]
    finite = [n for n in numbers if math.isfinite(n)]
    total = math.fsum(finite) if array.size > 10_000 else sum(map(Fraction, finite))
    return {
        "min": min(finite, default=None),
        "max": max(finite, default=None),
        "mean": pytest.approx(float(total / len(finite)), rel=1e-9) if finite else None,
        "nan": sum(map(math.isnan, numbers)),
        "inf": sum(map(math.isinf, numbers)),
    }
