"""The search of a tensor's bytes finds what formatting each element would."""

import random

import pytest

from dbgviz_runtime.tensors.arrangement import Axis
from dbgviz_runtime.tensors.element_types import ELEMENT_TYPES
from dbgviz_runtime.tensors.matching import matching_positions
from dbgviz_runtime.tensors.tensor import Tensor

COUNT = 600


@pytest.mark.parametrize(
    "name", [name for name, each in ELEMENT_TYPES.items() if each.kind in ("int", "float", "bool")]
)
def test_bytes_match_where_the_text_does(name):
    element, chance = ELEMENT_TYPES[name], random.Random(name)
    # Few different bytes, so that values repeat, and so that their bytes also turn up across two elements.
    data = bytes(chance.choice((0, 0, 1, 0x7F, 0x80, 0xF8, 0xFF)) for _ in range(COUNT * element.size))
    tensor = Tensor(
        "",
        element,
        [Axis(range(COUNT), 1)],
        0,
        "",
        lambda: lambda first, count: data[first * element.size :][: count * element.size],
    )
    texts = [element.format(value) for value in element.decode(data)]
    for text in {*texts, "nan", "inf", "0.0", "1e999", "300", "-1", "true", "word"}:
        assert list(matching_positions(tensor, text, lambda: None)) == [
            n for n, each in enumerate(texts) if each == text
        ]
