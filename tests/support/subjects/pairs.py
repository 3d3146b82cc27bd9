"""The program cpp_fixtures/sink/pairs.cc, and protoc's own decoding of what it holds."""

from __future__ import annotations

import subprocess

from support.harness.caching import once
from support.harness.debuggers import output_before_core
from support.harness.programs import Program, link
from support.obtain.protobuf_releases import Release
from support.oracles.reports import Reports
from support.subjects.sink import sink_code, sink_objects

PAIRS = 160
TYPES = ("sink.Sink", "sink3.Sink", "sink.Maps", "known.Known") * (PAIRS // 4)


@once
def pairs(release: Release) -> Program:
    objects = sink_objects("pairs", release, sink_code(release, False), lite=False)
    return Program(link("gcc", "pairs", objects, release.link_flags(False)))


@once
def reports_in_core(release: Release) -> Reports:
    return Reports(output_before_core(pairs(release)).read_text())


def protoc(release: Release, option: str, data: bytes) -> subprocess.CompletedProcess[bytes]:
    folder = sink_code(release, False)
    schemas = [] if option == "--decode_raw" else sorted(each.name for each in folder.glob("*.proto"))
    return subprocess.run([release.protoc, option, *schemas], input=data, capture_output=True, cwd=folder, check=False)
