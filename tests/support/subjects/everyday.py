"""The programs of cpp_fixtures/everyday: a small service, a holder of an ONNX model, and one of encoded messages."""

from __future__ import annotations

from pathlib import Path

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import ONNX_FLAGS, Program, compile_object, link
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import SYSTEM, Release, obtain
from support.subjects.sink import generate_as_one

SOURCES = FIXTURES / "everyday"
FIRST_WITH_DEBUG_REDACT = 22


@once
def generated_code(release: Release) -> Path:
    """Where protoc knows the option, the password has `debug_redact`."""
    option = " [debug_redact = true]" if release.number >= FIRST_WITH_DEBUG_REDACT else ""
    schema = (SOURCES / "service.proto").read_text().replace("password = 7", f"password = 7{option}")

    def compile_schema(out: Path) -> None:
        (out / "service.proto").write_text(schema)
        output_of([release.protoc, "--cpp_out=.", "service.proto"], cwd=out)

    return cached("service", [repr(release), schema], compile_schema)


@once
def service(release: Release | None = None, complete_types: bool = True, frames: int = 0) -> Program:
    """Without complete types, the generated code is in a library that has no debug info."""
    release = release or obtain(SYSTEM)
    generated, libraries = generated_code(release), release.link_flags(lite=False)
    flags = [*release.compile_flags, "-fPIC", f"-I{generated}"]
    messages = compile_object("gcc", generated / "service.pb.cc", flags)
    if not complete_types:
        messages = link("gcc", "libmessages.so", [messages], ["-shared", "-Wl,--strip-debug", *libraries])
    main = compile_object("gcc", SOURCES / "service.cc", flags)
    return Program(link("gcc", "service", [main, messages], libraries), (str(frames),))


def service_visualizers(release: Release | None = None) -> Path:
    release = release or obtain(SYSTEM)
    return visualizers(generated_code(release) / "service.pb.h", "--", *release.compile_flags)


def line_of(stop: str) -> str:
    """The place of a comment `// stop: NAME`, as both debuggers spell it."""
    lines = (SOURCES / "service.cc").read_text().splitlines()
    [number] = [number for number, line in enumerate(lines, 1) if line.endswith(f"// stop: {stop}")]
    return f"service.cc:{number}"


@once
def holder_of(model: Path) -> Program:
    release = obtain(SYSTEM)
    main = compile_object("gcc", SOURCES / "weights.cc", [*release.compile_flags, *ONNX_FLAGS])
    return Program(link("gcc", "weights", [main], ["-lonnx_proto", *release.link_flags(lite=False)]), (str(model),))


@once
def _post_code(release: Release) -> Path:
    return generate_as_one(release, {"payloads": (SOURCES / "payloads.proto").read_text()}, lite=False)


@once
def payloads(release: Release) -> Program:
    generated = _post_code(release)
    flags = [*release.compile_flags, f"-I{generated}"]
    objects = [compile_object("gcc", each, flags) for each in (SOURCES / "payloads.cc", generated / "all.cc")]
    return Program(link("gcc", "payloads", objects, release.link_flags(lite=False)))


def payloads_visualizers(release: Release) -> Path:
    """They also have a view of the struct."""
    flags = [*release.compile_flags, f"-I{_post_code(release)}"]
    return visualizers(SOURCES / "payloads.cc", "--views", SOURCES / "payloads.toml", "--", *flags)
