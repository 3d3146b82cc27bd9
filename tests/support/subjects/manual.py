"""The programs that the manual's general examples look at."""

from __future__ import annotations

from pathlib import Path

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES, ONNX_HEADER
from support.harness.processes import output_of
from support.harness.programs import ONNX_FLAGS, Program, compile_object, link
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import SYSTEM, Release, obtain
from support.subjects.sink import generate_as_one

SOURCES = FIXTURES / "manual"


@once
def generated_code() -> Path:
    schemas = sorted(SOURCES.glob("*.proto"))
    return cached("manual", schemas, lambda out: output_of(["protoc", f"-I{SOURCES}", f"--cpp_out={out}", *schemas]))


@once
def scene(name: str) -> Program:
    release, generated = obtain(SYSTEM), generated_code()
    flags = [*release.compile_flags, *ONNX_FLAGS, f"-I{generated}"]
    objects = [compile_object("gcc", each, flags) for each in (SOURCES / "scenes.cc", *sorted(generated.glob("*.cc")))]
    return Program(link("gcc", "scenes", objects, ["-lonnx_proto", *release.link_flags(lite=False)]), (name,))


def scene_visualizers() -> Path:
    return visualizers(*sorted(generated_code().glob("*.h")), ONNX_HEADER, "--", *ONNX_FLAGS)


def source_around(statements: str, header: str) -> Path:
    """A program that stops after a page's statements."""
    text = (
        f'#include "{header}"\n#include "{FIXTURES}/fixture.h"\nint main() {{\n{statements}fixture::stop_here();\n}}\n'
    )
    return cached("example", [text], lambda out: (out / "main.cc").write_text(text)) / "main.cc"


def program_around(
    statements: str, schemas: dict[str, str], release: Release, lite: bool = False
) -> tuple[Program, Path]:
    """With its visualizers."""
    generated = generate_as_one(release, schemas, lite=lite)
    main = compile_object("gcc", source_around(statements, "all.cc"), [*release.compile_flags, f"-I{generated}"])
    program = Program(link("gcc", "example", [main], release.link_flags(lite)))
    return program, visualizers(generated / "all.h", "--", *release.compile_flags)
