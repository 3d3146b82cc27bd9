"""Users' classes with the tensor role: strides, padding and blocks against oneDNN's reorders and numpy's views."""

import re
import struct
from math import prod
from typing import NamedTuple

import numpy as np
import pytest

from dbgviz_runtime.tensors.from_role import open_tensor
from dbgviz_runtime.tensors.printing import nested_lines
from dbgviz_runtime.tree.node_factory import open_object
from runtime.fakes import HEAP, generated_catalog
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet
from support.oracles.tensor_cells import assert_cells, child_cells, indexed_cells, title

SOURCES = FIXTURES / "tensors"


class Reorder(NamedTuple):
    tag: str  # oneDNN's: the dimensions from the outermost, in capitals if blocked, and then the blocks.
    whole: tuple
    part: tuple = ()
    start: tuple = (0, 0, 0, 0)

    def line(self):
        shape = self.part or self.whole
        order = ["abcd".index(letter) for letter in self.tag[:4].lower()]
        after = np.subtract(self.whole, shape) - self.start
        blocks = re.findall(r"(\d+)(\w)", self.tag)
        dimensions, sizes = ["abcd".index(letter) for _, letter in blocks], [size for size, _ in blocks]
        return request(self.tag, self.whole, shape, order, self.start, after, dimensions, sizes)

    def expected(self):
        whole = np.arange(1, prod(self.whole) + 1, dtype=np.float32).reshape(self.whole)
        return whole[tuple(slice(start, start + size) for start, size in zip(self.start, self.part))]


REORDERS = {
    "nchw": Reorder("abcd", (2, 3, 4, 5)),
    "nhwc": Reorder("acdb", (2, 3, 4, 5)),
    "chwn": Reorder("bcda", (2, 3, 4, 5)),
    "nChw8c": Reorder("aBcd8b", (2, 16, 2, 3)),
    "nChw8c_ragged": Reorder("aBcd8b", (2, 11, 3, 2)),
    "nChw16c_ragged": Reorder("aBcd16b", (2, 17, 2, 3)),
    "nChw16c_one_block": Reorder("aBcd16b", (2, 3, 1, 1)),
    "NChw16n16c": Reorder("ABcd16a16b", (17, 18, 1, 2)),
    "OIhw4i16o4i": Reorder("ABcd4b16a4b", (18, 21, 2, 1)),
    "Ohwi8o": Reorder("Acdb8a", (9, 2, 2, 3)),
    "nchw_part": Reorder("abcd", (3, 4, 5, 6), (2, 2, 3, 4), (1, 1, 2, 1)),
    "nhwc_part": Reorder("acdb", (3, 4, 5, 6), (1, 3, 2, 4), (2, 1, 1, 2)),
    "nChw8c_part": Reorder("aBcd8b", (3, 32, 3, 4), (2, 16, 2, 2), (1, 8, 1, 1)),
}
COUNTING = np.arange(4096, dtype=np.int32)
BOX = COUNTING[:120].reshape(4, 5, 6)
VIEWS = {
    "reversed": BOX[::-1, ::-1, ::-1],
    "mixed": BOX[1:, ::-2, 4:0:-3],
    "transposed": BOX.transpose(2, 0, 1),
    "sparse": COUNTING[::-500],
    "repeated_rows": np.broadcast_to(BOX[1, 2], (3, 6)),
    "repeated_columns": np.broadcast_to(BOX[1, :, :1], (5, 3)),
    "one_value": np.broadcast_to(BOX[1, 1, 1:2], (2, 3)),
    "overlapping": np.lib.stride_tricks.sliding_window_view(COUNTING[5:12], 3),
}
LAID_OUT = {
    **{
        f"{name}_by_{way}": (f"{variable}[{n}]", reorder.expected())
        for n, (name, reorder) in enumerate(REORDERS.items())
        for way, variable in [("strides", "described"), ("order", "ordered")]
    },
    **{name: (f"strided[{n}]", view) for n, (name, view) in enumerate(VIEWS.items())},
}
PLAIN = {
    "doubles": np.array([[0.1, -2, 3], [4, 5, 1e300]]),
    "octets": np.array([[7, 255]], np.uint8),
    "flags": np.array([[True, False]]),
    "backwards": np.array([3, 2, 1], np.int16),
}
REFUSED = {
    "wide": "cannot be of long double",
    "overfull": "24 bytes of data, but the shape needs 36",
    "before_start": "before the start of the data",
    "past_end": "6 bytes of data, but the shape needs 8",
    "short_buffer": "8 bytes of data, but the shape needs 12",
    "unallocated": "no data is allocated",
    "mistyped": "float7 is unknown",
    "numbers_as_strings": "must be strings",
    "codes_as_strings": "must be strings",
    "narrow_codes": "int64 in entries of 4 bytes",
    "text_as_shape": "has no view as a list of numbers",
    "nan_in_shape": "shape [1.5, nan]",
    "strings_as_numbers": "holds strings, not int32",
    "wild": "not all readable",
    "few_strides": "strides [1] for rank 2",
    "disordered": "order [0, 0] for rank 2",
    "empty_blocks": "blocks [0] on dimensions [1]",
}
BAD_COMMANDS = {
    "viz tensor": "viz tensor EXPR",
    "viz tensor --indexed": "viz tensor EXPR",
    "viz tensor backwards.cells[0]": "is not a tensor",
    "viz tensor doubles --slice": "--slice takes a value",
    "viz tensor doubles --indexed=1": "--indexed takes no value",
    "viz tensor doubles --sideways": "no option --sideways",
    "viz tensor doubles --slice 2": "index 2 is outside dimension 0",
    "viz tensor doubles --slice 0,-4": "index -4 is outside dimension 1",
    "viz tensor doubles --slice 0,0,0": "3 indices for float64[2,3]",
    "viz tensor doubles --slice ::0": "neither an index nor",
    "viz tensor doubles --slice x": "neither an index nor",
}
REPLIES = {
    "viz tensor nibbles": '"n" int4[3], row-major\n[-1  2 -8]',
    "viz tensor octets --slice 0,-1": "uint8[1,2], row-major, slice [0,-1] is uint8[]\n255",
    "viz tensor --slice=::-1,1 doubles --indexed": (
        "float64[2,3], row-major, slice [::-1,1] is float64[2]\n[1,1] = 5\n[0,1] = -2"
    ),
    "viz tensor doubles.values[0]": "float64[3], row-major\n[0.1  -2   3]",
    "viz tensor words": f'string[1,3], row-major\n[["a" "b\\n"\n  "{"c" * 200}"... (3000000 bytes)]]',
    "viz tensor broadcast": f"int32[{2**39}], strides [0]\n[7 7 7 ... 7 7 7]",
    "viz tensor broadcast.values[4294967297]": "int32[], strides [0]\n7",
}

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("tensor_strides")]


def request(kind, *lists):
    return " ".join([kind, *(str(number) for numbers in lists for number in (len(numbers), *numbers))])


@once
def program():
    lines = [reorder.line() for reorder in REORDERS.values()]
    lines += [request("strided", v.shape, [s // v.itemsize for s in v.strides], [v.flat[0]]) for v in VIEWS.values()]
    requests = scratch_directory() / "requests"
    requests.write_text("\n".join(lines))
    main = compile_object("gcc", SOURCES / "classes.cc", ["-std=c++17"])
    return Program(link("gcc", "classes", [main], ["-ldnnl"]), (str(requests),))


def generated():
    return visualizers(SOURCES / "classes.cc", "--views", SOURCES / "classes.toml", "--", "-std=c++17")


@pytest.fixture(params=["gdb", "lldb"])
def seen(request):
    indexed = [*(expression for expression, _ in LAID_OUT.values()), *PLAIN, *REFUSED]
    commands = (*(f"viz tensor {expression} --indexed" for expression in indexed), *BAD_COMMANDS, *REPLIES)
    expressions = ("described", "ordered", "strided", *PLAIN, *REFUSED)
    return observe(Setting(request.param, on_core=True), program(), generated(), expressions, commands)


def assert_shows(seen, shown, expression, array):
    assert shown.text == title(array)
    assert shown.children[-1].name == "values"
    assert_cells(child_cells(shown.children[-1], array.shape), array)
    assert_cells(indexed_cells(seen.replies[f"viz tensor {expression} --indexed"]), array)


@pytest.mark.parametrize("name", LAID_OUT)
def test_values_come_in_logical_order(seen, name):
    expression, array = LAID_OUT[name]
    variable, index = expression[:-1].split("[")
    assert_shows(seen, seen.shown[variable].children[int(index)], expression, array)


@pytest.mark.parametrize("name", PLAIN)
def test_element_type_comes_from_the_data(seen, name):
    assert_shows(seen, seen.shown[name], name, PLAIN[name])


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_says_why(seen, name):
    assert REFUSED[name] in seen.replies[f"viz tensor {name} --indexed"]
    assert REFUSED[name] in seen.shown[name].children[-1].text


@pytest.mark.parametrize("command", BAD_COMMANDS)
def test_bad_command_says_what_is_wrong(seen, command):
    assert BAD_COMMANDS[command] in seen.replies[command]


@pytest.mark.parametrize("command", REPLIES)
def test_reply(seen, command):
    assert seen.replies[command].rstrip("\n") == REPLIES[command]


def test_nothing_else_is_written(seen):
    assert_quiet(seen)


def test_first_screen_of_100_megabytes_reads_little():
    """On a fake memory that counts its reads. It holds a demo::Strided and its shape, and then zeros."""
    shape = HEAP + 56
    start = struct.pack("<7Q3q", shape, shape + 24, shape + 24, 0, 0, 0, HEAP + 4096, 100, 500, 500)
    reads = []

    class Zeros:
        def read(self, address, size):
            reads.append(size)
            return start[address - HEAP :][:size].ljust(size, b"\0")

    tensor = open_tensor(open_object(generated_catalog(generated(), Zeros).type("demo::Strided"), HEAP))
    assert tensor.title == "int32[100,500,500]"
    assert "".join(nested_lines(tensor)).count("0") == 6**3
    assert sum(reads) < 200_000
