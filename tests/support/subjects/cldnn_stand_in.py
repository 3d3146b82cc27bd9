"""cpp_fixtures/cldnn/memories.cc, filled with arrays that numpy lays out."""

from __future__ import annotations

import re
from math import prod
from typing import NamedTuple

import numpy as np

from support.harness.caching import once, scratch_directory
from support.harness.paths import CONTRIB, FIXTURES, ROOT
from support.harness.programs import Program, plain_program
from support.oracles.cldnn_formats import meaning, stored

SOURCES = FIXTURES / "cldnn"
STAND_IN = CONTRIB / "cldnn/stand_in.h"
ENUMERATORS = CONTRIB / "cldnn/enumerators.h"
FILLER = 99
TYPES = {"float16": "f16", "float32": "f32", "int8": "i8", "int32": "i32", "int64": "i64", "uint8": "u8"}


def enumerators(enum: str) -> dict[str, int]:
    numbers, number = {}, -1
    body = re.findall(rf"enum (?:class )?{enum}\b[^{{]*{{(.*?)}}", ENUMERATORS.read_text(), re.DOTALL)
    for name, given in re.findall(r"(\w+)(?: = (-?\d+))?", body[0]):
        numbers[name] = number = int(given) if given else number + 1
    return numbers


FORMATS = enumerators("type")
TAGS = dict(
    re.findall(r'(\w+) = "(\w+)"', (ROOT / "templates/views/cldnn_labels.toml").read_text().split("cldnn_tag]")[1])
)


class Memory(NamedTuple):
    array: np.ndarray
    format: str = "bfyx"
    lower: tuple[int, ...] = (0, 0, 0, 0)
    upper: tuple[int, ...] = (0, 0, 0, 0)
    holder: str = "host"
    claims: dict[str, object] = {}  # noqa: RUF012 - a `type`, `format` or `shape` that the bytes do not bear out.

    def request(self, name: str) -> bytes:
        said = {"type": TYPES[self.array.dtype.name], "format": self.format, "shape": self.array.shape, **self.claims}
        data = stored(self.array, self.format, list(self.lower), list(self.upper), FILLER).tobytes()
        lists = [number for each in (said["shape"], self.lower, self.upper) for number in (len(each), *each)]
        words = [enumerators("Type_t")[said["type"]], FORMATS[said["format"]], *lists]
        return f"{name} {self.holder} {len(data)} ".encode() + data + " ".join(map(str, words)).encode()


def counting(*shape: int, dtype: type = np.float32) -> np.ndarray:
    return np.arange(100, 100 + prod(shape)).astype(dtype).reshape(shape)


def in_format(name: str) -> Memory:
    """Padded, with more than one element in each dimension, and more than one block in each that is blocked."""
    order, blocks = meaning(name)
    shape = [1 + max(1, prod(size for blocked, size in blocks if blocked == each)) for each in range(len(order))]
    lower, upper = ((*side, 0, 0, 0)[: len(order)] for side in [(1, 2, 0, 1, 0), (0, 1, 1, 0, 0)])
    return Memory(counting(*shape, dtype=np.int32), name, lower, upper)


SMALL = counting(1, 2, 2, 3)
PADDING = (0, 1, 1, 2), (1, 0, 2, 1)
READABLE = {
    **{
        f"{name}_{dtype.__name__}": Memory(counting(2, 18, 2, 3, dtype=dtype), name, *PADDING)
        for name in ("bfyx", "yxfb", "byxf", "fyxb", "b_fs_yx_fsv16", "fs_b_yx_fsv32")
        for dtype in (np.float32, np.float16)
    },
    **{name: Memory(SMALL.astype(name)) for name in TYPES},
    **{holder: Memory(SMALL, holder=holder) for holder in ("attached", "locked_buffer", "locked_device")},
    "padded": Memory(counting(1, 18, 2, 3), "b_fs_yx_fsv16", (0, 0, 1, 1), (0, 0, 1, 2)),
    "rank_2": Memory(counting(2, 3), "b_fs_yx_fsv4", *PADDING),
    "scalar": Memory(counting(), "bfyx", *PADDING),
    "rank_5": Memory(counting(1, 2, 2, 2, 2), "bfzyx", (0, 0, 0, 0, 1), (0, 0, 2, 0, 0)),
}
UNREADABLE = {
    "device": Memory(SMALL, "byxf", *PADDING, holder="device"),
    **{holder: Memory(SMALL, holder=holder) for holder in ("buffer", "image", "unknown")},
    **{name: Memory(SMALL, claims={"format": name}) for name in ("nv12", "any", "custom")},
    "swizzled": Memory(SMALL, claims={"format": "os_is_yx_osv32_isv4_swizzled_by_2"}),
    "nibbles": Memory(SMALL, claims={"format": "os_iyx_osv16", "type": "u4"}),
    "bits": Memory(SMALL, claims={"type": "u1"}),
    "dynamic": Memory(SMALL, claims={"shape": (-1, 2, -8, 3)}),
    "too_deep": Memory(SMALL, claims={"shape": (1, 2, 2, 3, 1)}),
    "too_short": Memory(SMALL, claims={"shape": (2, 2, 2, 3)}),
}
OUTPUTS = {
    "output_boxes": READABLE["padded"],
    "output_device": UNREADABLE["device"],
    "output_missing": Memory(SMALL),
    "output_scores": Memory(np.array([[0.5, np.nan, 6e-8], [np.inf, -2, 1]], np.float16), "yxfb", *PADDING),
    "output_shrunk": Memory(SMALL),
}
EVERY_HALF = Memory(np.arange(2**16, dtype=np.uint16).view(np.float16).reshape(1, 16, 64, 64), "b_fs_yx_fsv16")
EVERY_FORMAT = {name: in_format(name) for name in TAGS}


@once
def program() -> Program:
    requests = scratch_directory() / "memories"
    memories = {**READABLE, **UNREADABLE, **OUTPUTS, **EVERY_FORMAT, "every_half": EVERY_HALF}
    requests.write_bytes(b"\n".join(memory.request(name) for name, memory in memories.items()))
    return Program(plain_program("cldnn/memories.cc", "gcc").executable, (str(requests),))


PADDED = "float32[1,18,2,3] b_fs_yx_fsv16, padding [0,0,1,1]+[0,0,1,2]"
SUMMARIES = {
    "layout": PADDED,
    "padded": f"{PADDED}, usm_host",
    "on_device": "float32[1,2,2,3] byxf, padding [0,1,1,2]+[1,0,2,1], usm_device",
    "bounded": "float32[?,2,1..8,3] bfyx, no padding",
    "rankless": "float32[...] b_fs_yx_fsv16, padding [0,0,1,1]+[0,0,1,2]",
    "deep": "float32[1,2,2,2,2] bfzyx, padding [0,0,0,0,1,0,0,0,0]+[0,0,2,0,0,0,0,0,0]",
}
