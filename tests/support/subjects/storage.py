"""Builds the programs of cpp_fixtures/storage, whose fields are stored or tracked in less usual ways."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from google.protobuf.message import Message

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import Program, compile_object, link
from support.obtain.protobuf_releases import Release
from support.oracles.reports import reports_of, schema_pool

STORAGE = FIXTURES / "storage"
OPTIONS = {"hints": "", "weak": "lite_implicit_weak_fields:", "micro": "experimental_cpp_micro_string:"}


@dataclass(frozen=True)
class Subject:
    release: Release
    schema: Path
    header: Path
    program: Program

    def message(self, name: str) -> Message:
        return reports_of(self.program).message(name, schema_pool(self.release, self.schema))


@once
def storage_subject(name: str, release: Release) -> Subject:
    """NAME.cc, with the code of NAME.proto alone."""
    schemas = sorted(STORAGE.glob(f"{name}*.proto"))
    generated = cached(
        "protoc",
        [repr(release), OPTIONS[name], *schemas],
        lambda out: output_of([release.protoc, f"-I{STORAGE}", f"--cpp_out={OPTIONS[name]}{out}", *schemas]),
    )
    flags = [*release.compile_flags, "-w", "-fno-access-control", f"-I{generated}", f"-I{FIXTURES}"]
    flags += ["-DNDEBUG"] * (name == "hints")  # Protobuf otherwise aborts on finding a hint bit wrong.
    # One translation unit is quicker, but with weak fields each class has a source that must stand alone.
    main = compile_object("gcc", STORAGE / f"{name}.cc", [*flags, f"-include{generated / name}.pb.cc"])
    classes = [compile_object("gcc", source, flags) for source in sorted(generated.glob(f"{name}.out/*.cc"))]
    executable = link("gcc", name, [main, *classes], release.link_flags(lite=OPTIONS[name].startswith("lite")))
    return Subject(release, STORAGE / f"{name}.proto", generated / f"{name}.pb.h", Program(executable))
