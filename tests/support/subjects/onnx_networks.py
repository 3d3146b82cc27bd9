"""A program that holds any number of ONNX models, as `models[N]`."""

from __future__ import annotations

from pathlib import Path

from support.harness.caching import once
from support.harness.paths import FIXTURES
from support.harness.programs import ONNX_FLAGS, Program, compile_object, link
from support.obtain.protobuf_releases import SYSTEM, obtain


@once
def networks_program(files: tuple[Path, ...]) -> Program:
    release = obtain(SYSTEM)
    main = compile_object("gcc", FIXTURES / "onnx/onnx_networks.cc", [*release.compile_flags, *ONNX_FLAGS])
    executable = link("gcc", "onnx_networks", [main], ["-lonnx_proto", *release.link_flags(lite=False)])
    return Program(executable, tuple(map(str, files)))
