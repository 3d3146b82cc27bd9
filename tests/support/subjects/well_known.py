"""The program and catalog of cpp_fixtures/well_known."""

from __future__ import annotations

from pathlib import Path

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import Program, compile_object, link
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import Release

SOURCES = FIXTURES / "well_known"


@once
def _generated(release: Release) -> Path:
    schemas = sorted(SOURCES.glob("*.proto"))
    command = [release.protoc, f"-I{SOURCES}", *schemas]
    return cached("protoc", [repr(release), *schemas], lambda out: output_of([*command, f"--cpp_out={out}"]))


def well_known_visualizers(release: Release, *schemas: str) -> Path:
    headers = [_generated(release) / f"{schema}.pb.h" for schema in schemas]
    return visualizers(*headers, "--", *release.compile_flags)


@once
def events_program(release: Release) -> Program:
    generated = _generated(release)
    flags = [*release.compile_flags, f"-I{generated}"]
    objects = [compile_object("gcc", source, flags) for source in (SOURCES / "events.cc", generated / "event.pb.cc")]
    return Program(link("gcc", "events", objects, release.link_flags(lite=False)))
