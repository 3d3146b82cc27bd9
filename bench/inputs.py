"""The schemas and programs that several benchmarks work on."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from onnx import GraphProto, ModelProto, NodeProto, helper, numpy_helper

from support.harness.caching import cached, once, scratch_directory
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import ONNX_FLAGS, Program, compile_object, link
from support.obtain.protobuf_releases import SYSTEM, Release, obtain

NODES = 10_000
FLOATS = 25_000_000
BULK_SCHEMA = FIXTURES / "bench/bulk.proto"


def compiled_schema(release: Release, schema: Path) -> Path:
    """The header, with the schema's descriptor set beside it as `.desc`."""
    header = scratch_directory() / f"{schema.stem}.pb.h"
    outputs = [f"--cpp_out={header.parent}", f"--descriptor_set_out={header.with_suffix('.desc')}"]
    output_of([release.protoc, f"-I{schema.parent}", *outputs, schema])
    return header


@once
def header_of_many(messages: int) -> Path:
    return compiled_schema(obtain(SYSTEM), schema_of_many(messages))


def schema_of_many(messages: int) -> Path:
    """Each message has five fields and a container type of its own. The first also has a oneof of half of them all."""
    choices = " ".join(f"M{n} choice{n} = {n + 10};" for n in range(messages // 2))
    lines = ['syntax = "proto3";', "package many;"]
    for n in range(messages):
        fields = f"int64 id = 1; string name = 2; repeated float values = 3; M{n // 2} up = 4; repeated M{n} down = 5;"
        lines.append(f"message M{n} {{ {fields} {'' if n else f'oneof choice {{ {choices} }}'} }}")
    schema = scratch_directory() / "many.proto"
    schema.write_text("\n".join(lines))
    return schema


def generated_code(schema: Path, version: str = SYSTEM) -> Path:
    release = obtain(version)
    return cached(
        schema.stem,
        [repr(release), schema],
        lambda out: output_of([release.protoc, f"-I{schema.parent}", f"--cpp_out={out}", schema]),
    )


def program_on(schema: Path, source: str, *arguments: object) -> Program:
    release, generated = obtain(SYSTEM), generated_code(schema)
    flags = [*release.compile_flags, f"-I{generated}", f"-I{FIXTURES}"]
    sources = (FIXTURES / "bench" / source, generated / f"{schema.stem}.pb.cc")
    executable = link(
        "gcc", schema.stem, [compile_object("gcc", each, flags) for each in sources], release.link_flags(lite=False)
    )
    return Program(executable, tuple(map(str, arguments)))


def fixture(name: str, *arguments: object) -> Program:
    release = obtain(SYSTEM)
    main = compile_object(
        "gcc", FIXTURES / "bench" / f"{name}.cc", [*release.compile_flags, *ONNX_FLAGS, f"-I{FIXTURES}"]
    )
    executable = link("gcc", name, [main], ["-lonnx_proto", *release.link_flags(lite=False)])
    return Program(executable, tuple(map(str, arguments)))


def convolutions(count: int) -> list[NodeProto]:
    return [
        helper.make_node(
            "Conv", [f"conv{n - 1}_out", f"conv{n}_weights"], [f"conv{n}_out"], f"conv{n}", kernel_shape=[3, 3]
        )
        for n in range(count)
    ]


def model_file(graph: GraphProto) -> Path:
    path = scratch_directory() / "model.onnx"
    path.write_bytes(ModelProto(graph=graph).SerializeToString())
    return path


@once
def weights(count: int = FLOATS) -> Any:
    array = np.random.default_rng(0).standard_normal(count, dtype=np.float32)
    array[count // 3] = np.nan
    return array


@once
def model_with_one_weight(floats: int = FLOATS, nodes: int = NODES) -> Path:
    """Many nodes, and all the weights in one tensor."""
    initializer = numpy_helper.from_array(weights(floats), "conv0_weights")
    return model_file(GraphProto(node=convolutions(nodes), initializer=[initializer]))


def holding(model: Path) -> Program:
    """Stops with `model` at hand."""
    return fixture("model", model)


def doing(work: str, model: Path, output: Path) -> Program:
    """Writes the model as `text` or `wire` by protobuf's own code, and reports the time."""
    return fixture("model", model, work, output)
