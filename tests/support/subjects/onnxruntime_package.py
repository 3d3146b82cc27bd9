"""conda-forge's ONNX Runtime: a stripped copy of its library, and the flags that parse its headers."""

from __future__ import annotations

import shutil
from pathlib import Path

from support.harness.caching import build_once, once
from support.harness.paths import CONTRIB, FIXTURES, USER_CACHE
from support.harness.processes import describe, output_of, run
from support.harness.programs import Program, compile_object, link
from support.obtain.conda import conda_prefix
from support.obtain.protobuf_releases import obtain
from support.obtain.unavailable import UnavailableError
from support.subjects.onnxruntime_recipe import recipe_flags

SOURCES = FIXTURES / "onnxruntime"
INTERNALS = CONTRIB / "onnxruntime/internals.h"
PACKAGES = ("onnxruntime-cpp=1.24.2=*cpu", "libstdcxx", "libgcc", "onnx=1.20.0")
ABSEIL = "libabseil=20250814"  # Like protobuf, it is linked into the library.
PROTOBUF = "3.21.12"  # The release that is linked into the library.
DEBIAN_HEADERS = {
    "libmsgsl-dev": "gsl/gsl",
    "libhowardhinnant-date-dev": "date/date.h",
    "libboost-dev": "boost/mp11.hpp",
}


@once
def prefix() -> Path:
    def install(directory: Path) -> None:
        if not shutil.which("micromamba"):
            raise UnavailableError("ONNX Runtime is installed with micromamba, which is not on PATH")
        result = run(["micromamba", "create", "-y", "--no-deps", "-p", directory, "-c", "conda-forge", *PACKAGES])
        if result.returncode != 0:
            raise UnavailableError(f"ONNX Runtime 1.24.2 cannot be installed: {describe(result)}")
        (directory / "stripped").mkdir()
        output_of(["strip", "-o", "stripped/libonnxruntime.so.1", "lib/libonnxruntime.so.1"], cwd=directory)

    return build_once(USER_CACHE / "onnxruntime-1.24.2", install)


def header_flags(*first: str) -> tuple[str, ...]:
    missing = [package for package, header in DEBIAN_HEADERS.items() if not Path("/usr/include", header).exists()]
    if missing:
        raise UnavailableError(f"ONNX Runtime's headers need {', '.join(missing)}")
    folders = ("--package", prefix(), "--protobuf", str(obtain(PROTOBUF).prefix), "--abseil", conda_prefix(ABSEIL))
    return (*first, *recipe_flags("conda", *folders))


@once
def symbol_offset(name: str) -> str:
    """From the library as shipped. The debuggers see only the stripped copy."""
    symbols = output_of(["nm", "--defined-only", prefix() / "lib" / "libonnxruntime.so.1"])
    return next(line.split()[0] for line in symbols.splitlines() if line.endswith(f" {name}"))


@once
def client(first_model: Path, second_model: Path) -> Program:
    flags, libraries = header_flags(), prefix() / "lib"
    objects = [
        compile_object("gcc", SOURCES / "client.cc", flags),
        compile_object("gcc", SOURCES / "viewers.cc", [*flags, "-g0", "-fno-access-control", "-ffunction-sections"]),
    ]
    stripped = prefix() / "stripped"
    search = [f"-Wl,--disable-new-dtags,-rpath,{stripped}:{libraries}", f"-L{libraries}", "-Wl,--gc-sections"]
    executable = link("gcc", "client", objects, [str(stripped / "libonnxruntime.so.1"), *search])
    vtable = symbol_offset("_ZTVN11onnxruntime20CPUExecutionProviderE")
    constructor = symbol_offset("_ZN11onnxruntime11GraphViewerC1ERKNS_5GraphEPKNS_15IndexedSubGraphE")
    return Program(executable, (str(first_model), str(second_model), vtable, constructor))
