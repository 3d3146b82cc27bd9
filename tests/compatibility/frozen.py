"""The files that were frozen with the release, and the programs built from them."""

from __future__ import annotations

import json
import lzma
from pathlib import Path
from typing import Any

import tomllib

from support.harness.caching import cached, once, scratch_directory
from support.harness.processes import output_of
from support.harness.programs import ONNX_FLAGS, Program, compile_object, link

FROZEN = Path(__file__).parent / "a8214e1"
RECORDED = FROZEN / "recorded"
QUESTIONS = tomllib.loads((FROZEN / "questions.toml").read_text())
SCRIPTS = ("printers.py", "formatters.py")


def recorded(name: str) -> Any:
    return json.loads((RECORDED / f"{name}.json").read_text())


@once
def released_scripts() -> Path:
    """A folder with what the release generated for ledger.proto."""
    folder = scratch_directory()
    for script in SCRIPTS:
        (folder / script).write_bytes(lzma.decompress((RECORDED / f"{script}.xz").read_bytes()))
    return folder


@once
def generated_code() -> Path:
    schemas = sorted((FROZEN / "messages").glob("*.proto"))
    return cached(
        "compatibility-protoc",
        [output_of(["protoc", "--version"]), *schemas],
        lambda out: output_of(["protoc", f"-I{FROZEN / 'messages'}", f"--cpp_out={out}", *schemas]),
    )


def compile_flags(name: str) -> list[str]:
    return ["-std=c++17", *([f"-I{generated_code()}", *ONNX_FLAGS] if name == "messages" else [])]


@once
def program(name: str) -> Program:
    """Builds the main.cc of the frozen folder of that name."""
    sources, libraries = [FROZEN / name / "main.cc"], []
    if name == "messages":
        sources += sorted(generated_code().glob("*.pb.cc"))
        libraries = ["-lonnx_proto", "-lprotobuf", "-pthread"]
    objects = [compile_object("gcc", source, compile_flags(name)) for source in sources]
    return Program(link("gcc", name, objects, libraries))
