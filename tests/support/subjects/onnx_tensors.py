"""ONNX tensors of every element type, sound and broken, and a program that holds them."""

import os
from math import prod

import ml_dtypes
import numpy as np
from onnx import GraphProto, SparseTensorProto, TensorProto, helper, numpy_helper

from support.harness.caching import cached, once, scratch_directory
from support.harness.paths import FIXTURES, NEWEST_ONNX_SCHEMA, ONNX_HEADER
from support.harness.processes import output_of
from support.harness.programs import ONNX_FLAGS, Program, compile_object, link
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain

RENAMED = "onnx2trt_onnx"
TYPES = {name: code for name, code in TensorProto.DataType.items() if code != TensorProto.UNDEFINED}
SHAPES = [(), (13,), (3, 3), (2, 1, 3), (1, 2, 1, 2), (1, 1, 7, 1, 1), (2, 1, 1, 2, 1, 2), (0,), (2, 0, 3)]
FLOAT, STRING = TensorProto.FLOAT, TensorProto.STRING


def random_array(code, shape, random):
    """Of any bit patterns, so with NaNs, subnormals and the ends of each range."""
    dtype, count = helper.tensor_dtype_to_np_dtype(code), prod(shape)
    if code == STRING:
        return np.array(["é" * (n % 3) + "word" * n for n in range(count)], object).reshape(shape)
    information = ml_dtypes.iinfo if "int" in dtype.name else ml_dtypes.finfo
    bits = 1 if code == TensorProto.BOOL else min(8, information(dtype).bits)
    return random.integers(2**bits, size=count * dtype.itemsize, dtype=np.uint8).view(dtype).reshape(shape)


@once
def sound_tensors():
    random, tensors = np.random.default_rng(4), []
    for name, code in TYPES.items():
        for number, shape in enumerate(SHAPES):
            array = random_array(code, shape, random)
            with np.errstate(all="ignore"):
                tensors.append(helper.make_tensor(f"{name} typed {number}", code, shape, array))
            if code != STRING:
                tensors.append(numpy_helper.from_array(array, f"{name} raw {number}"))
    return tensors


@once
def external_file():
    """A pipe with no writer: whoever opens it waits, and the run times out."""
    path = scratch_directory() / "weights.bin"
    os.mkfifo(path)
    return str(path)


def external_tensor():
    entries = [{"key": "location", "value": external_file()}, {"key": "offset", "value": "64"}]
    return {"dims": [2], "data_location": TensorProto.EXTERNAL, "external_data": entries}


BROKEN = {
    "short_raw": ({"dims": [3], "raw_data": bytes(8)}, "8 bytes of data, but the shape needs 12"),
    "long_raw": ({"dims": [3], "raw_data": bytes(13)}, "13 bytes of data, but the shape needs 12"),
    "empty_raw": ({"dims": [1], "raw_data": b"", "float_data": [1]}, "0 bytes of data, but the shape needs 4"),
    "short_field": ({"dims": [3], "float_data": [1, 2]}, "2 entries of data, but the shape needs 3"),
    "long_field": ({"float_data": [1, 2]}, "2 entries of data, but the shape needs 1"),
    "wrong_field": ({"dims": [2], "int64_data": [1, 2]}, "0 entries of data, but the shape needs 2"),
    "filled_empty": ({"dims": [0], "float_data": [1]}, "1 entries of data, but the shape needs 0"),
    "half_complex": ({"data_type": TensorProto.COMPLEX64, "float_data": [1]}, "but the shape needs 2"),
    "unpacked_int4": ({"data_type": TensorProto.INT4, "dims": [3], "int32_data": [1, 2, 3]}, "the shape needs 2"),
    "raw_strings": ({"data_type": STRING, "raw_data": b"a"}, "0 strings, but the shape needs 1"),
    "negative": ({"dims": [-1, -2], "float_data": [1, 2]}, "shape [-1, -2]"),
    "wrapping": ({"dims": [2**32, 2**32], "raw_data": b""}, f"shape [{2**32}, {2**32}]"),
    "absurd_empty": ({"dims": [2**62, 0]}, f"shape [{2**62}, 0]"),
    "absurd_rank": ({"dims": [1] * 65, "float_data": [1]}, "65"),
    "unknown_type": ({"data_type": 99, "raw_data": b"a"}, "element type 99 is unknown"),
    "negative_type": ({"data_type": -1, "raw_data": b"a"}, "element type -1 is unknown"),
    "undefined_type": ({"data_type": 0, "raw_data": b"a"}, "undefined"),
    "segment": ({"dims": [4], "float_data": [1, 2], "segment": {"begin": 1, "end": 3}}, "1 to 3"),
}
SPARSE = {
    '"s" sparse float32[3,4], 2 stored': {"dims": [3, 4], "values": {"name": "s", "data_type": FLOAT, "dims": [2]}},
    "sparse float32[5], 0 stored": {"dims": [5], "values": {"data_type": FLOAT, "dims": [0]}},
    "sparse [3,4]": {"dims": [3, 4]},
}


@once
def graph():
    fields = {**{name: each for name, (each, _) in BROKEN.items()}, "external": external_tensor()}
    broken = [TensorProto(**{"name": name, "data_type": FLOAT, **each}) for name, each in fields.items()]
    unnamed = TensorProto(data_type=FLOAT, float_data=[1.5])
    sparse = [SparseTensorProto(**each) for each in SPARSE.values()]
    return GraphProto(initializer=[*sound_tensors(), *broken, unnamed], sparse_initializer=sparse)


def header_of(package, schema):
    def build(out):
        (out / f"{package}.proto").write_text(schema)
        output_of([obtain(SYSTEM).protoc, "--cpp_out=.", f"{package}.proto"], cwd=out)

    return cached(package, [repr(obtain(SYSTEM)), schema], build) / f"{package}.pb.h"


@once
def build(package, release=None):
    release = release or obtain(SYSTEM)
    if package == RENAMED:
        header = header_of(package, NEWEST_ONNX_SCHEMA.read_text().replace("package onnx;", f"package {package};"))
        objects = [compile_object("gcc", header.with_suffix(".cc"), [*release.compile_flags, f"-I{header.parent}"])]
        libraries, generated = [], visualizers(header)
    else:
        header, objects, libraries, generated = (
            ONNX_HEADER,
            [],
            ["-lonnx_proto"],
            visualizers(ONNX_HEADER, "--", *ONNX_FLAGS, *release.compile_flags),
        )
    flags = [*release.compile_flags, *ONNX_FLAGS, f'-DONNX_HEADER="{header}"', f"-DONNX_NAMESPACE={package}"]
    main = compile_object("gcc", FIXTURES / "tensors" / "initializers.cc", flags)
    executable = link("gcc", "initializers", [main, *objects], [*libraries, *release.link_flags(lite=False)])
    file = scratch_directory() / "graph.pb"
    file.write_bytes(graph().SerializeToString())
    return Program(executable, (str(file),)), generated
