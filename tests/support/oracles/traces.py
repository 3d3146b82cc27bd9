"""Reads back the rows of `viz trace`."""

import re
from typing import NamedTuple

import numpy as np
import pytest

from support.oracles.tensor_cells import title

_ROW = r"(?m)^ *(\d+) +(\S+) +(\S+) +(\d+) +(\d+)  (\w+\[[\d,]*\]) +(.*) -> (.*)$"


class Row(NamedTuple):
    number: int
    low: str
    high: str
    nan: int
    inf: int
    title: str
    node: str
    output: str

    def assert_describes(self, array):
        finite = array[np.isfinite(array)]
        assert (self.title, self.nan, self.inf) == (title(array), np.isnan(array).sum(), np.isinf(array).sum()), self
        ends = [float(each) for each in (self.low, self.high) if each != "-"]
        assert ends == pytest.approx([float(finite.min()), float(finite.max())] if finite.size else [], rel=1e-5), self


def rows_in(text: str) -> list[Row]:
    return [
        Row(int(n), low, high, int(nan), int(inf), *rest) for n, low, high, nan, inf, *rest in re.findall(_ROW, text)
    ]
