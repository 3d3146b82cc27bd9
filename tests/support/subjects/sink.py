"""Builds the programs of cpp_fixtures/sink, which hold every protobuf feature, against any release."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES, ONNX_MODELS, ONNX_SCHEMA
from support.harness.processes import output_of
from support.harness.programs import Program, compile_object, link
from support.obtain.machines import machine_of
from support.obtain.protobuf_releases import SYSTEM, Release, obtain

SINK = FIXTURES / "sink"
CROWD_SIZE = 300  # As in sink.cc. A flat extension set holds 256.
REAL_MODEL = ONNX_MODELS / "node" / "test_loop11" / "model.onnx"
# Every .pb.cc defines these, so they need new names when several are compiled as one.
FILE_STATICS = (
    *("schemas", "file_default_instances", "file_message_globals", "file_reflection_data"),
    *("_static_init_", "_static_init2_"),
)


@dataclass(frozen=True)
class Build:
    release: Release
    generated: Path  # Holds protoc's output and all.h, all.cc and descriptors.pb, which cover every schema.
    program: Program
    judge: Path  # An executable with the full runtime and the same schemas.

    @property
    def inputs(self) -> tuple[str | Path, ...]:
        """What dbgviz needs. From release 30, lite code does not tell a string extension from a bytes one."""
        is_lite = self.judge != self.program.executable
        descriptors = ("--descriptor-set", self.generated / "descriptors.pb")
        return (self.generated / "all.h", *(descriptors if is_lite and self.release.number >= 30 else ()))


@once
def sink_code(release: Release, lite: bool) -> Path:
    names = ["proto2", "extensions", "proto3"]
    names += ["editions"] if release.number >= 27 else []
    names += ["palette2026", "edition2026", "remarks2026"] if release.number >= 36 else []
    names += [] if lite else ["known"]
    schemas = {name: (SINK / f"{name}.proto").read_text() for name in names}
    if release.number < 12:
        schemas["proto3"] = schemas["proto3"].replace("  optional ", "  ")
    crowd = "".join(f"  optional int32 member{number} = {number};\n" for number in range(1, CROWD_SIZE + 1))
    schemas["crowd"] = f'syntax = "proto2";\npackage throng;\nimport "proto2.proto";\nextend sink.Crowd {{\n{crowd}}}\n'
    return generate_as_one(release, schemas, lite)


@once
def sink_build(release: Release, lite: bool) -> Build:
    generated = sink_code(release, lite)
    executable = _executable("sink", release, generated, lite)
    if not lite:
        # Another processor's results are judged on this one, so that a fault of byte order cannot cancel out.
        judge = sink_build(obtain(SYSTEM), False).judge if machine_of(executable) else executable
        return Build(release, generated, Program(executable), judge)
    full = sink_build(release, False)
    return Build(release, generated, Program(executable, (str(reports_file(full.program)),)), full.judge)


@once
def dynamic_build(release: Release) -> Build:
    """It has the same schemas only as descriptors, which it reads from a file."""
    sink = sink_build(release, False)
    flags = [*release.compile_flags, "-w", f"-I{FIXTURES}", "-fno-access-control"]
    executable = link("gcc", "dynamic", [compile_object("gcc", SINK / "dynamic.cc", flags)], release.link_flags(False))
    return Build(release, sink.generated, Program(executable, (str(sink.generated / "descriptors.pb"),)), sink.judge)


def reports_file(program: Program) -> Path:
    """Where a lite program takes its contents from."""
    command = program.command
    return cached("contents", command, lambda out: (out / "reports").write_text(output_of(command))) / "reports"


def onnx_code(release: Release, lite: bool) -> Path:
    schema = re.sub(r"option optimize_for.*", "", ONNX_SCHEMA.read_text())
    return generate_as_one(release, {"onnx/onnx-ml": schema}, lite)


@once
def onnx_build(release: Release) -> Build:
    """ONNX's schema for the full runtime, as distributions build it, since the judge needs reflection."""
    generated = onnx_code(release, lite=False)
    executable = _executable("onnx", release, generated, lite=False)
    return Build(release, generated, Program(executable, (str(REAL_MODEL),)), executable)


def generate_as_one(release: Release, schemas: dict[str, str], lite: bool) -> Path:
    files = {f"{name}.proto": text for name, text in schemas.items()}
    command = [release.protoc, "-I.", f"--cpp_out={'lite:' if lite else ''}.", "--include_imports", "-odescriptors.pb"]
    command += ["--experimental_allow_proto3_optional"] if 12 <= release.number < 15 else []
    command += files
    files["all.h"] = "".join(f'#include "{name}.pb.h"\n' for name in schemas)
    # Most of the time goes into protobuf's own headers, so one translation unit is several times quicker.
    files["all.cc"] = "".join(map(include_with_own_statics, schemas))

    def write_and_compile(out: Path) -> None:
        for name, text in files.items():
            (out / name).parent.mkdir(exist_ok=True)
            (out / name).write_text(text)
        output_of(command, cwd=out)

    return cached("sink-protoc", [release.version, *command, *files.values()], write_and_compile)


def include_with_own_statics(schema: str) -> str:
    suffix = hashlib.sha256(schema.encode()).hexdigest()[:8]
    renames = "".join(f"#undef {name}\n#define {name} {name}_{suffix}\n" for name in FILE_STATICS)
    return f'#include "{schema}.pb.h"\n{renames}#include "{schema}.pb.cc"\n'


def sink_objects(name: str, release: Release, generated: Path, lite: bool) -> list[Path]:
    compiler, flags = release.compiler, [f"-I{generated}", *release.compile_flags, "-w"]
    messages = compile_object(compiler, generated / "all.cc", flags)
    flags += [f"-I{FIXTURES}", "-fno-access-control", *(["-DFIXTURE_LITE"] if lite else [])]
    return [compile_object(compiler, SINK / f"{name}.cc", flags), messages]


def _executable(name: str, release: Release, generated: Path, lite: bool) -> Path:
    return link(release.compiler, name, sink_objects(name, release, generated, lite), release.link_flags(lite))
