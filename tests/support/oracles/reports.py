"""What a fixture says it holds. Messages come from its own serializer and are decoded by protobuf, never by dbgviz."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import Message

from support.harness.caching import once, scratch_directory
from support.harness.processes import output_of
from support.harness.programs import Program
from support.obtain.protobuf_releases import Release


class Reports:
    """The lines that cpp_fixtures/fixture.h printed, by name."""

    def __init__(self, output: str) -> None:
        self._reports: dict[str, list[tuple[str, bytes]]] = defaultdict(list)
        for line in output.splitlines():
            name, type_name, content = line.split("\t")
            self._reports[name].append((type_name, bytes.fromhex(content)))

    def names(self) -> list[str]:
        return list(self._reports)

    def texts(self, name: str) -> list[str]:
        return [content.decode() for _, content in self._reports[name]]

    def content(self, name: str) -> bytes:
        [(_, content)] = self._reports[name]
        return content

    def message(self, name: str, pool: descriptor_pool.DescriptorPool) -> Message:
        [(type_name, content)] = self._reports[name]
        return message_factory.GetMessageClass(pool.FindMessageTypeByName(type_name)).FromString(content)


@once
def reports_of(program: Program) -> Reports:
    return Reports(output_of(program.command))


@once
def schema_pool(release: Release, schema: Path) -> descriptor_pool.DescriptorPool:
    """The types of a .proto file and its imports."""
    descriptors = scratch_directory() / "descriptors.pb"
    output_of([release.protoc, f"-I{schema.parent}", "--include_imports", f"-o{descriptors}", schema])
    return pool_of(descriptors)


@once
def pool_of(descriptors: Path) -> descriptor_pool.DescriptorPool:
    """The types of a descriptor set."""
    pool = descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(descriptors.read_bytes()).file:
        pool.Add(file)
    return pool
