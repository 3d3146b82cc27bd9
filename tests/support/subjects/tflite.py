"""TensorFlow Lite for the tests: Debian unstable's library, and a stand-in that needs no download."""

from __future__ import annotations

from pathlib import Path

from support.harness.caching import once
from support.harness.paths import CONTRIB, FIXTURES
from support.harness.programs import Program, compile_object, link, plain_program
from support.harness.tool import visualizers
from support.obtain import debian

MODEL = FIXTURES / "tflite/three_subgraphs.tflite"
STAND_IN_HEADER = FIXTURES / "tflite/stand_in.h"
REAL_HEADER = CONTRIB / "tflite/internals.h"


def stand_in_program() -> Program:
    return plain_program("tflite/stand_in.cc", "gcc")


def stand_in_visualizers() -> Path:
    return visualizers(STAND_IN_HEADER, "--", "-std=c++17")


def runtime() -> debian.Tree:
    return debian.packages("unstable", "libtensorflow-lite-dev", "libflatbuffers-dev")


def header_flags() -> tuple[str, ...]:
    return ("-std=c++17", f"-idirafter{runtime().include}")


@once
def real_program(name: str = "interpreters", argument: str = str(MODEL)) -> Program:
    tree = runtime()
    main = compile_object("gcc", FIXTURES / f"tflite/{name}.cc", header_flags())
    flags = [str(tree.libraries / "libtensorflow-lite.so"), *tree.link_flags]
    return Program(link("gcc", f"tflite_{name}", [main], flags), (argument,))


def real_visualizers() -> Path:
    return visualizers(REAL_HEADER, "--", *header_flags())
