"""PyPI's onert, kept in the user's cache, a client of its C interface, and the stand-in for its headers."""

from __future__ import annotations

import sys
from pathlib import Path

from support.harness.caching import build_once, once
from support.harness.paths import CONTRIB, FIXTURES, USER_CACHE
from support.harness.processes import describe, run
from support.harness.programs import Program, compile_object, link, plain_program
from support.obtain.unavailable import UnavailableError

SOURCES = FIXTURES / "onert"
STAND_IN = CONTRIB / "onert/stand_in.h"
# The last two write the model.
PACKAGES = ("onert==0.1.0", "tflite==2.18.0", "flatbuffers")
# The C library needs no Python, so any interpreter's wheel will do.
WHEEL = ("--no-deps", "--only-binary=:all:", "--python-version=3.11", "--platform=manylinux_2_28_x86_64")


def stand_in_program() -> Program:
    return plain_program("onert/graph.cc", "gcc")


@once
def packages() -> Path:
    def install(directory: Path) -> None:
        result = run([sys.executable, "-m", "pip", "install", "--upgrade", *WHEEL, "--target", directory, *PACKAGES])
        if result.returncode != 0:
            raise UnavailableError(f"onert cannot be installed: {describe(result)}")

    return build_once(USER_CACHE / "onert-0.1.0", install)


@once
def client(model: Path) -> Program:
    native = packages() / "onert" / "native"
    main = compile_object("gcc", SOURCES / "client.cc", ["-std=c++17"])
    return Program(link("gcc", "client", [main], [f"-L{native}", "-lonert", f"-Wl,-rpath,{native}"]), (str(model),))
