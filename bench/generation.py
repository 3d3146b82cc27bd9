"""The cost of generating, against merely parsing the header."""

from __future__ import annotations

import ast
import json
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any, Iterable, Iterator

from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorSet

from support.harness.caching import scratch_directory
from support.harness.paths import ONNX_SCHEMA
from support.harness.processes import output_of
from support.harness.programs import ONNX_FLAGS
from support.obtain import debian, protobuf_releases
from support.obtain.unavailable import UnavailableError

from .builds import Build
from .inputs import compiled_schema, header_of_many
from .measure import Comparison, Rounds, require
from .processes import Cost, cost_of

RELEASES = (protobuf_releases.SYSTEM, "7.35.1")


def _declared_fields(scope: str, messages: Iterable[DescriptorProto]) -> Iterator[tuple[str, str, int]]:
    for message in (each for each in messages if not each.options.map_entry):
        yield from ((f"{scope}.{message.name}", field.name, field.number) for field in message.field)
        yield from _declared_fields(f"{scope}.{message.name}", message.nested_type)


def _generated_types(directory: Path) -> dict[str, Any]:
    installation = ast.parse((directory / "printers.py").read_text()).body[-1]
    types = ast.literal_eval(installation.value.args[-1])  # type: ignore[attr-defined]
    return {name: json.loads(spec) for name, spec in (line.split("\t", 1) for line in types.splitlines() if line)}


def _generated_fields(directory: Path) -> set[tuple[str, str, int]]:
    messages = [spec["message"] for spec in _generated_types(directory).values() if "message" in spec]
    return {(each["name"], field["name"], field["number"]) for each in messages for field in each["fields"]}


def _costs(header: Path, flags: Iterable[str], build: Build) -> Cost:
    directory = scratch_directory()
    ours = cost_of([build.executable, "generate", header, "-o", directory, "--", *flags])
    [file] = FileDescriptorSet.FromString(header.with_suffix(".desc").read_bytes()).file
    missing = set(_declared_fields(file.package, file.message_type)) - _generated_fields(directory)
    require(not missing, f"generating for {header.name}", f"it lacks {missing}")
    return ours


def _compilers_costs(header: Path, flags: Iterable[str]) -> Cost:
    return cost_of(["clang++-19", "-fsyntax-only", "-x", "c++", *flags, header])


def _releases() -> Iterator[protobuf_releases.Release]:
    for name in RELEASES:
        try:
            yield protobuf_releases.obtain(name)
        except UnavailableError as error:
            print(f"skipped: {error}")


def _beside_the_compiler(
    rounds: Rounds, subject: str, schema: Path, release: protobuf_releases.Release
) -> Iterator[Comparison]:
    header, flags = compiled_schema(release, schema), [*release.compile_flags, *ONNX_FLAGS]
    their_seconds, their_megabytes, seconds, megabytes = rounds.measure(
        partial(_costs, header, flags), partial(_compilers_costs, header, flags)
    )
    title = f"generate for {subject} / clang++ -fsyntax-only, protobuf {release.version}"
    yield Comparison(title, seconds, their_seconds, 1.5)
    yield Comparison(f"{title}, peak memory", megabytes, their_megabytes, 2, "MB")


def for_onnx(rounds: Rounds) -> Iterator[Comparison]:
    for release in _releases():
        yield from _beside_the_compiler(rounds, "ONNX", ONNX_SCHEMA, release)


def _schema_with_containers(count: int) -> Path:
    """So many maps, each of a type of its own, and as many extensions."""
    kinds = list(islice(cycle(product(("string", "int64", "uint32"), ("M{}", "string", "double"))), count))
    lines = ['syntax = "proto2";', "package containers;"]
    for n, (key, value) in enumerate(kinds):
        lines.append(f"message M{n} {{ map<{key}, {value.format(n)}> entries = 1; extensions 2 to 9; }}")
        lines.append(f"extend M{n} {{ repeated {value.format(n)} more{n} = 2; }}")
    schema = scratch_directory() / "containers.proto"
    schema.write_text("\n".join(lines))
    return schema


def for_maps_and_extensions(rounds: Rounds) -> Iterator[Comparison]:
    for release, count in product(_releases(), rounds.sizes(2)):
        yield from _beside_the_compiler(rounds, f"{count} maps and extensions", _schema_with_containers(count), release)


def _eigen_costs(source: Path, flags: list[str], count: int, build: Build) -> Cost:
    directory = scratch_directory()
    ours = cost_of([build.executable, "generate", source, "--views", "eigen", "-o", directory, "--", *flags])
    viewed = [name for name, spec in _generated_types(directory).items() if "tensor" in str(spec)]
    missing = [
        n for n in range(count) if not any(each.startswith(f"Eigen::Matrix<float, {n + 5}, ") for each in viewed)
    ]
    require(not missing, "generating for Eigen", viewed)
    return ours


def for_eigen(rounds: Rounds) -> Iterator[Comparison]:
    flags = ["-std=c++17", f"-I{debian.packages(debian.own_suite(), 'libeigen3-dev').include / 'eigen3'}"]
    for count in rounds.sizes(3):
        source = scratch_directory() / "matrices.cc"
        variables = "".join(f"  Eigen::Matrix<float, {n + 5}, Eigen::Dynamic> m{n};\n" for n in range(count))
        source.write_text(f"#include <Eigen/Core>\nint main() {{\n{variables}}}\n")
        their_seconds, their_megabytes, seconds, megabytes = rounds.measure(
            partial(_eigen_costs, source, flags, count), partial(_compilers_costs, source, flags)
        )
        title = f"generate for {count} of Eigen's matrices / clang++ -fsyntax-only"
        yield Comparison(title, seconds, their_seconds, 3)
        yield Comparison(f"{title}, peak memory", megabytes, their_megabytes, 2, "MB")


def _build_folder(files: int) -> Path:
    """Each schema has five messages, with a list and a map in the first, and imports an earlier one."""
    folder = scratch_directory()
    for n in range(files):
        earlier = f"F{n // 2}M0"
        lines = ['syntax = "proto3";', "package files;", f'import "f{n // 2}.proto";' if n else ""]
        lines.append(f"message F{n}M0 {{ {earlier} up = 1; repeated F{n}M1 list = 2; map<string, F{n}M2> map = 3; }}")
        lines += (f"message F{n}M{m} {{ int64 id = 1; string name = 2; repeated float all = 3; }}" for m in range(1, 5))
        (folder / f"f{n}.proto").write_text("\n".join(lines))
    output_of(["protoc", "--cpp_out=.", *(f"f{n}.proto" for n in range(files))], folder)
    commands = [
        {"directory": str(folder), "file": f"f{n}.pb.cc", "command": f"g++ -I. -c f{n}.pb.cc -o f{n}.o"}
        for n in range(files)
    ]
    (folder / "compile_commands.json").write_text(json.dumps(commands))
    return folder


def _costs_of_build(folder: Path, build: Build) -> Cost:
    directory = scratch_directory()
    ours = cost_of([build.executable, "generate", "-p", folder, "-o", directory])
    messages = {message for message, _, _ in _generated_fields(directory) if message.startswith("files.")}
    require(len(messages) == 5 * len(list(folder.glob("*.proto"))), "generating for a build", len(messages))
    return ours


def for_many_files(rounds: Rounds) -> Iterator[Comparison]:
    few, many = _build_folder(20), _build_folder(200)
    few_seconds, few_megabytes, seconds, megabytes = rounds.measure(
        lambda build: [*_costs_of_build(few, build), *_costs_of_build(many, build)]
    )
    yield Comparison("generate for 200 / 20 files", seconds, few_seconds, 11)
    yield Comparison("generate for 200 / 20 files, peak memory", megabytes, few_megabytes, 2, "MB")


def for_many_messages(rounds: Rounds) -> Iterator[Comparison]:
    flags = protobuf_releases.obtain(protobuf_releases.SYSTEM).compile_flags
    many, few = header_of_many(1000), header_of_many(100)
    their_seconds, their_megabytes, seconds, megabytes, few_seconds, _ = rounds.measure(
        lambda build: [*_costs(many, flags, build), *_costs(few, flags, build)], lambda: _compilers_costs(many, flags)
    )
    title = "generate for 1,000 messages / clang++ -fsyntax-only"
    yield Comparison(title, seconds, their_seconds, 1.5)
    yield Comparison(f"{title}, peak memory", megabytes, their_megabytes, 2, "MB")
    yield Comparison("generate for 1,000 / 100 messages", seconds, few_seconds, 10)
