"""Builds the programs of cpp_fixtures the way users build theirs: plain -g, no optimisation."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from support.harness.caching import cached, once
from support.harness.paths import CONTRIB, FIXTURES, ONNX_MODELS, SCHEMAS
from support.harness.processes import output_of
from support.obtain.machines import machine_in, machine_of
from support.obtain.protobuf_releases import SYSTEM, Release, obtain

COMPILERS = {
    "gcc": ("g++",),
    # conda-forge's Abseil was built with the older mangling of constrained templates.
    "clang": ("clang++-19", "-fclang-abi-compat=17"),
}
ONNX_FLAGS = ("-DONNX_API=",)


@dataclass(frozen=True)
class Program:
    executable: Path
    arguments: tuple[str, ...] = ()

    @property
    def command(self) -> list[str]:
        machine = machine_of(self.executable)
        return [*(machine.emulator if machine else ()), str(self.executable), *self.arguments]


@dataclass(frozen=True)
class Variant:
    """One way to build a program that uses messages."""

    compiler: str = "gcc"
    lite: bool = False
    complete_types: bool = True  # Otherwise the generated code is in a library without debug info.
    optimised: bool = False  # The fixture's own code, where accessors are then inlined.

    def __str__(self) -> str:
        runtime = "lite" if self.lite else "full"
        types = "complete" if self.complete_types else "incomplete"
        return f"{self.compiler}-{runtime}-{types}{'-O2' if self.optimised else ''}"


@once
def generated_code(release: Release, lite: bool = False) -> Path:
    """The directory of protoc's output for all the fixtures' schemas."""
    schemas = sorted(SCHEMAS.glob("*.proto"))
    options = "lite:" if lite else ""
    return cached(
        "protoc",
        [repr(release), options, *map(str, schemas), *schemas],
        lambda out: output_of([release.protoc, f"-I{SCHEMAS}", f"--cpp_out={options}{out}", *schemas]),
    )


@once
def message_program(source: str, schemas: tuple[str, ...], release: Release, variant: Variant) -> Program:
    """Builds cpp_fixtures/SOURCE with the generated code of the named schemas."""
    generated = generated_code(release, variant.lite)
    flags = [*release.compile_flags, "-fPIC", f"-I{generated}", *(["-DFIXTURE_LITE"] if variant.lite else [])]
    libraries = release.link_flags(variant.lite)
    messages = [compile_object(variant.compiler, generated / f"{schema}.pb.cc", flags) for schema in schemas]
    if not variant.complete_types:
        messages = [link(variant.compiler, "libmessages.so", messages, ["-shared", "-Wl,--strip-debug", *libraries])]
    main = compile_object(variant.compiler, FIXTURES / source, [*flags, "-O2"] if variant.optimised else flags)
    return Program(link(variant.compiler, Path(source).stem, [main, *messages], libraries))


@once
def plain_program(source: str, compiler: str, flags: tuple[str, ...] = ()) -> Program:
    main = compile_object(compiler, FIXTURES / source, ["-std=c++17", *flags])
    return Program(link(compiler, Path(source).stem, [main], flags))


@once
def onnx_program(compiler: str, model: str) -> Program:
    """The ONNX fixture on the system's libraries, loading one of the models of ONNX's own test data."""
    release = obtain(SYSTEM)
    main = compile_object(compiler, FIXTURES / "onnx/onnx_model.cc", [*release.compile_flags, *ONNX_FLAGS])
    executable = link(compiler, "onnx_model", [main], ["-lonnx_proto", *release.link_flags(lite=False)])
    return Program(executable, (str(ONNX_MODELS / model / "model.onnx"),))


@once
def _version(compiler: str) -> str:
    return output_of([*COMPILERS[compiler], "--version"])


def _command(compiler: str, words: Sequence[str]) -> list[str]:
    """GCC is another program for each target, and has no `--target`."""
    machine = machine_in(words) if compiler == "gcc" else None
    if machine is None:
        return [*COMPILERS[compiler], *words]
    return [*machine.gcc, *(word for word in words if not word.startswith("--target="))]


def compile_object(compiler: str, source: Path, flags: Sequence[str]) -> Path:
    command = _command(compiler, ["-g", *flags, "-c", str(source), "-o", "object.o"])
    headers = sorted(source.parent.glob("*.h"))
    if FIXTURES in source.parent.parents:
        headers += [FIXTURES / "fixture.h", *sorted((CONTRIB / source.parent.name).glob("*.h"))]
    ingredients = [_version(compiler), *command, source, *headers]
    return cached(source.name, ingredients, lambda out: output_of(command, cwd=out)) / "object.o"


def link(compiler: str, name: str, inputs: Sequence[Path], flags: Sequence[str]) -> Path:
    # The inputs are in the cache, so their paths already stand for their contents.
    command = _command(compiler, [*map(str, inputs), *flags, "-o", name])
    return cached(name, command, lambda out: output_of(command, cwd=out)) / name


def objcopy(file: Path, *options: str) -> Path:
    command = ["llvm-objcopy-19" if machine_of(file) else "objcopy", *options, str(file), file.name]
    return cached("objcopy", command, lambda out: output_of(command, cwd=out)) / file.name
