"""The inputs whose natvis files are linted and compiled."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES, NEWEST_ONNX_SCHEMA
from support.harness.processes import output_of
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import Release
from support.subjects.sink import sink_code


@dataclass(frozen=True)
class Subject:
    source: Path
    flags: tuple[str, ...] = ("-std=c++17",)
    options: tuple[str | Path, ...] = ()

    def generated(self, library: str) -> Path:
        return visualizers(self.source, *self.options, "--natvis-stl", library, "--", *self.flags)


RING = Subject(FIXTURES / "user_views/ring.cc", options=("--views", FIXTURES / "user_views/ring.toml"))
GRAPHS = Subject(FIXTURES / "graphs/graphs.cc", options=("--views", FIXTURES / "graphs/graphs.toml"))


@once
def schemas(release: Release) -> Subject:
    """The newest ONNX and the kitchen sink in one header, so that protobuf's own are parsed once."""
    sink = sink_code(release, False)

    def generate(out: Path) -> None:
        output_of([release.protoc, f"-I{NEWEST_ONNX_SCHEMA.parent}", f"--cpp_out={out}", NEWEST_ONNX_SCHEMA])
        (out / "both.h").write_text('#include "onnx-ml.pb.h"\n' + (sink / "all.h").read_text())

    out = cached("natvis-schemas", [repr(release), NEWEST_ONNX_SCHEMA, sink / "all.h"], generate)
    return Subject(out / "both.h", (*release.compile_flags, f"-I{sink}"))
