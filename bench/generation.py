"""The cost of generating, against merely parsing the header."""

from __future__ import annotations

import ast
import json
from pathlib import Path
from typing import Iterable, Iterator

from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorSet

from support.harness.caching import scratch_directory
from support.harness.paths import ONNX_SCHEMA
from support.harness.programs import ONNX_FLAGS
from support.obtain import protobuf_releases
from support.obtain.unavailable import UnavailableError

from .builds import Build
from .inputs import compiled_schema, header_of_many
from .measure import Comparison, Rounds, require
from .processes import Cost, cost_of

RELEASES = (protobuf_releases.SYSTEM, "7.35.1")


def _declared_fields(scope: str, messages: Iterable[DescriptorProto]) -> Iterator[tuple[str, str, int]]:
    for message in messages:
        yield from ((f"{scope}.{message.name}", field.name, field.number) for field in message.field)
        yield from _declared_fields(f"{scope}.{message.name}", message.nested_type)


def _generated_fields(directory: Path) -> set[tuple[str, str, int]]:
    installation = ast.parse((directory / "printers.py").read_text()).body[-1]
    types = ast.literal_eval(installation.value.args[-1])  # type: ignore[attr-defined]
    specs = [json.loads(line.partition("\t")[2]) for line in types.splitlines() if line]
    messages = [spec["message"] for spec in specs if "message" in spec]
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


def for_onnx(rounds: Rounds) -> Iterator[Comparison]:
    for name in RELEASES:
        try:
            yield from _for_onnx_on(protobuf_releases.obtain(name), rounds)
        except UnavailableError as error:
            print(f"skipped: {error}")


def _for_onnx_on(release: protobuf_releases.Release, rounds: Rounds) -> Iterator[Comparison]:
    header, flags = compiled_schema(release, ONNX_SCHEMA), [*release.compile_flags, *ONNX_FLAGS]
    their_seconds, their_megabytes, seconds, megabytes = rounds.measure(
        lambda build: _costs(header, flags, build), lambda: _compilers_costs(header, flags)
    )
    title = f"generate for ONNX / clang++ -fsyntax-only, protobuf {release.version}"
    yield Comparison(title, seconds, their_seconds, 1.5)
    yield Comparison(f"{title}, peak memory", megabytes, their_megabytes, 2, "MB")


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
