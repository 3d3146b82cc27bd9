"""Element types against ml_dtypes, and slices and printing against numpy."""

import random
import tracemalloc
from math import prod

import ml_dtypes
import numpy as np
import pytest
from onnx import TensorProto, helper

from dbgviz_runtime.base import limits
from dbgviz_runtime.base.damage import Unavailable, Unreadable
from dbgviz_runtime.tensors.arrangement import Arrangement
from dbgviz_runtime.tensors.element_types import ELEMENT_TYPES
from dbgviz_runtime.tensors.printing import indexed_lines, nested_lines
from dbgviz_runtime.tensors.tensor import Tensor, parse_slice
from support.oracles.tensor_cells import assert_texts, label

NARROW = [name for name, each in ELEMENT_TYPES.items() if each.kind in ("int", "float") and each.bits <= 16]


def tensor_over(stored, shape, **layout):
    def read(first, count):
        assert 0 <= first <= stored.size - count
        return stored[first : first + count].tobytes()

    return Tensor("", ELEMENT_TYPES[stored.dtype.name], Arrangement(**layout).axes(shape), 0, "", lambda: read)


def counting(shape):
    stored = np.arange(prod(shape), dtype=np.int32)
    return tensor_over(stored, shape), stored.reshape(shape)


def test_every_type_of_onnx_is_known():
    codes = set(TensorProto.DataType.values()) - {TensorProto.UNDEFINED, TensorProto.STRING}
    assert {helper.tensor_dtype_to_np_dtype(code).name for code in codes} <= set(ELEMENT_TYPES)


@pytest.mark.parametrize("name", NARROW)
def test_every_bit_pattern(name):
    element, dtype = ELEMENT_TYPES[name], np.dtype(getattr(ml_dtypes, name, name))
    bits = (ml_dtypes.finfo if "float" in name else ml_dtypes.iinfo)(dtype).bits
    assert element.bits == bits
    array = np.arange(2**bits).astype(f"<u{dtype.itemsize}").view(dtype)
    assert_texts([element.format(value) for value in element.decode(array.tobytes())], array)
    with np.errstate(invalid="ignore"):
        widened = np.frombuffer(element.widen(array.tobytes()), element.numpy)
        np.testing.assert_array_equal(widened.astype(float), array.astype(float))


@pytest.mark.parametrize(
    "shape",
    [(), (0,), (2, 0), (1000,), (1001,), (2, 3), (3, 90), (2, 2, 70), (7, 200), (6, 200), (2, 3, 2, 2), (7, 8, 2, 9)],
    ids=str,
)
@pytest.mark.parametrize("first", [0, 10, 100_000])
def test_layout_is_numpys(shape, first):
    stored = np.arange(first, first + prod(shape), dtype=np.int32)
    expected = np.array2string(stored.reshape(shape), max_line_width=100)
    assert "\n".join(nested_lines(tensor_over(stored, shape))) == expected


def test_many_short_dimensions_are_cut_too():
    lines = list(nested_lines(tensor_over(np.ones(1, np.int32), (2,) * 39, strides=[0] * 39)))
    assert 0 < "".join(lines).count("1") <= 10 * limits.PRINTED_ELEMENTS
    assert lines[-1].strip() == "...]"


def random_key(choose, size):
    if choose.random() < 0.3:
        return str(choose.randrange(-size, size))
    start, stop = (choose.choice(["", "", choose.randint(-size - 2, size + 2)]) for _ in range(2))
    return f"{start}:{stop}" + choose.choice(["", ":", ":2", ":-1", ":-3", ":70"])


@pytest.mark.parametrize("arrangement", ["dense", "permuted", "blocked"])
def test_slices_are_numpys(arrangement, monkeypatch):
    monkeypatch.setattr(limits, "READ_PIECE_BYTES", 28)  # So that rows span pieces.
    choose = random.Random(arrangement)
    for _ in range(300):
        shape = [choose.choice([1, 2, 3, 6, 9]) for _ in range(choose.randint(1, 4))]
        tensor, array = counting(shape)
        if arrangement == "permuted":
            order = choose.sample(range(len(shape)), len(shape))
            tensor = tensor_over(array.transpose(order).ravel(), shape, order=order)
        elif arrangement == "blocked":
            padded = np.pad(array, [(0, -shape[0] % 4)] + [(0, 0)] * (len(shape) - 1))
            stored = np.moveaxis(padded.reshape(-1, 4, *shape[1:]), 1, -1).ravel()
            tensor = tensor_over(stored, shape, block_dimensions=[0], block_sizes=[4])
        keys = [random_key(choose, size) for size in shape]
        cut = choose.randint(1, len(shape))
        text = ",".join(choose.choice([keys[:cut], [*keys[:cut], ""], [*keys[: cut - 1], "...", *keys[cut:]]]))
        expected = array[eval(f"np.s_[{text}]")]
        parsed = parse_slice(text, len(shape))
        assert tensor.sliced(parsed).shape == expected.shape, text
        lines = [f"{label(np.unravel_index(value, shape))} = {value}" for value in expected.ravel()]
        assert list(indexed_lines(tensor, parsed)) == lines, text


@pytest.mark.parametrize("text", ["", ",", "0,,1", "1.5", "1:2:3:4", "::0", "a:", "...,0,...", "None"])
def test_bad_slice(text):
    with pytest.raises(Unavailable):
        parse_slice(text, 3)


def test_indexed_says_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(limits, "INDEXED_ELEMENTS", 2)
    lines = list(indexed_lines(counting((5,))[0], []))
    assert lines[:2] == ["[0] = 0", "[1] = 1"]
    assert [line[:11] for line in lines[2:]] == ["... 3 more;"]


def test_gathering_a_long_strided_row_holds_little_memory():
    stored = np.broadcast_to(np.uint8(1), 60 * 2**17)
    tensor = tensor_over(stored, (2**17,), strides=[60])
    tracemalloc.start()
    try:
        assert set(next(tensor.pieces())) == {1}
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


def test_an_unreadable_element_shows_in_its_place():
    def read(first, count):
        if first == 1:
            raise Unreadable(16)
        return [b"word"] * count

    tensor = Tensor("", ELEMENT_TYPES["string"], Arrangement().axes([3]), 0, "", lambda: read)
    assert list(nested_lines(tensor)) == ['["word" <unreadable 0x10> "word"]']


def test_description_keeps_zeros_that_mean_something():
    assert Arrangement(strides=[0, 0]).describe() == "strides [0, 0]"
    assert Arrangement(block_dimensions=[0], block_sizes=[8]).describe() == "block dimensions [0], block sizes [8]"
    assert Arrangement(padding_before=[0, 0]).describe() == "row-major"
