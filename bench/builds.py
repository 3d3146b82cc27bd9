"""The builds of dbgviz under measurement."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from support.harness.caching import once, scratch_directory
from support.harness.paths import ONNX_HEADER
from support.harness.processes import output_of
from support.harness.programs import ONNX_FLAGS
from support.harness.tool import universal_files

from .inputs import generated_code


@dataclass(frozen=True)
class Build:
    executable: Path

    @once
    def visualizers(self, *arguments: str | Path) -> Path:
        out = scratch_directory()
        output_of([self.executable, "generate", "-o", out, *arguments])
        return out

    def visualizers_of(self, schema: Path) -> Path:
        return self.visualizers(generated_code(schema) / f"{schema.stem}.pb.h")

    def universal_files(self) -> Path:
        return universal_files(self.executable)

    def onnx_visualizers(self) -> Path:
        return self.visualizers(ONNX_HEADER, "--", *ONNX_FLAGS)
