"""The staleness fixture: one program, and visualizers from its schema or from an earlier revision."""

from __future__ import annotations

from pathlib import Path

from support.harness.caching import cached, once
from support.harness.debuggers import STOP
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import Program, compile_object, link, objcopy
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import Release

SCHEMA = FIXTURES / "staleness" / "parcel.proto"
CURRENT, SECRET = "current", "secret pin"
_PIN = "extend Parcel {{ optional int32 pin = {}; }}\nmessage Label {{"
# Each is the edit that turns the program's schema into another.
REVISIONS = {
    CURRENT: ("", ""),
    "grown": ("optional string note = 2;", ""),
    "padded": ("optional bool urgent = 3;", ""),  # The size stays, and `fragile` gets another has-bit.
    "renumbered speed": ("EXPRESS = 2", "EXPRESS = 3"),
    SECRET: ("message Label {", _PIN.format("100 [debug_redact = true]")),
    "open pin": ("message Label {", _PIN.format("100")),
    "moved pin": ("message Label {", _PIN.format("101 [debug_redact = true]")),
    "retyped": ("optional string city", "optional bytes city"),
}
SECTIONS = {"constants": '.rodata, "a"', "variables": '.data, "aw"'}


def schema_text(revision: str) -> str:
    old, new = REVISIONS[revision]
    assert old in SCHEMA.read_text()
    return SCHEMA.read_text().replace(old, new)


@once
def parcel_code(release: Release, lite: bool, revision: str = CURRENT) -> Path:
    def build(out: Path) -> None:
        (out / SCHEMA.name).write_text(schema_text(revision))
        output_of([release.protoc, f"--cpp_out={'lite:' if lite else ''}.", SCHEMA.name], cwd=out)

    return cached("parcel", [repr(release), str(lite), schema_text(revision)], build)


def parcel_visualizers(release: Release, lite: bool, revision: str = CURRENT) -> Path:
    return visualizers(parcel_code(release, lite, revision) / "parcel.pb.h", "--", *release.compile_flags)


def parcel_objects(release: Release, lite: bool, revision: str = CURRENT) -> tuple[Path, Path]:
    generated = parcel_code(release, lite, revision)
    flags = [*release.compile_flags, "-fPIC", f"-I{generated}"]
    return compile_object("gcc", SCHEMA.with_suffix(".cc"), flags), compile_object(
        "gcc", generated / "parcel.pb.cc", flags
    )


@once
def parcel_program(release: Release, lite: bool, debug_info: bool, revision: str = CURRENT) -> Program:
    """Without debug info, the generated code is in a stripped library, as a distribution ships it."""
    main, messages = parcel_objects(release, lite, revision)
    messages = messages if debug_info else parcel_library(release, lite, revision)
    return Program(link("gcc", "parcel", [main, messages], release.link_flags(lite)))


def parcel_library(release: Release, lite: bool, revision: str = CURRENT) -> Path:
    messages = parcel_objects(release, lite, revision)[1]
    return link("gcc", "libparcel.so", [messages], ["-shared", "-s", *release.link_flags(lite)])


@once
def program_without_evidence(release: Release, static: bool) -> Program:
    """Keeps only what the tests need to stop and to name a variable: the debug info and symbols of parcel.cc."""
    main, messages = parcel_objects(release, True)
    libraries = ["-l:libprotobuf-lite.a", "-pthread"] if static else release.link_flags(True)
    linked = link("gcc", "parcel", [main, objcopy(messages, "--strip-debug")], libraries)
    return Program(objcopy(linked, "--wildcard", "--strip-symbol=*post*", "--strip-symbol=*protobuf*"))


@once
def stripped_among_weights(release: Release, section: str, size: int) -> Program:
    """The tables lie in the middle of that many bytes of floats. Only main's own file keeps debug info."""
    text = f'.section {SECTIONS[section]}\n.fill {size // 8}, 4, 0x3f8ccccd\n.section .note.GNU-stack, ""\n'

    def assemble(out: Path) -> None:
        (out / "weights.s").write_text(text)
        output_of(["g++", "-c", "weights.s"], out)

    half = cached("weights", [text], assemble) / "weights.o"
    main, messages = parcel_objects(release, False)
    linked = link("gcc", "parcel", [half, main, objcopy(messages, "--strip-debug"), half], release.link_flags(False))
    kept = (f"--keep-symbol=*{STOP.partition('::')[2]}*", "--keep-symbol=main")
    return Program(objcopy(linked, "--wildcard", *kept, "--strip-symbol=*"))
