"""Runs contrib/onnxruntime/header_flags.py, as a user of a packaged ONNX Runtime does."""

from __future__ import annotations

import sys
from pathlib import Path

from support.harness.caching import cached
from support.harness.paths import CONTRIB
from support.harness.processes import output_of

RECIPE = CONTRIB / "onnxruntime/header_flags.py"


def recipe_flags(*arguments: str | Path) -> tuple[str, ...]:
    command = [sys.executable, str(RECIPE), *map(str, arguments)]

    def prepare(out: Path) -> None:
        (out / "flags.txt").write_text(output_of([*command, "--out", out / "added"]))

    return tuple((cached("onnxruntime-headers", [RECIPE, *command], prepare) / "flags.txt").read_text().splitlines())
