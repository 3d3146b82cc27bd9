"""Debian's protobuf with the standard libraries that no package has it for, built from its source."""

from __future__ import annotations

from pathlib import Path

from support.harness.caching import build_once, once
from support.harness.paths import USER_CACHE
from support.harness.processes import output_of
from support.obtain import libcxx
from support.obtain.debian import own_suite, upstream_source

OLD_ABI, LIBCXX = "old-abi", "libc++"


def compile_flags(library: str) -> tuple[str, ...]:
    return libcxx.compile_flags() if library == LIBCXX else ("-D_GLIBCXX_USE_CXX11_ABI=0",)


def link_flags(library: str) -> tuple[str, ...]:
    return libcxx.link_flags() if library == LIBCXX else ()


@once
def static_library(library: str) -> Path:
    source = upstream_source(own_suite(), "protobuf")

    def build(out: Path) -> None:
        settings = {
            "CMAKE_C_COMPILER": "clang-19",
            "CMAKE_CXX_COMPILER": "clang++-19",
            "CMAKE_CXX_FLAGS": " ".join([*compile_flags(library), "-w"]),
            "CMAKE_POSITION_INDEPENDENT_CODE": "ON",
            "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
            "protobuf_BUILD_TESTS": "OFF",
            "protobuf_WITH_ZLIB": "OFF",
        }
        options = (f"-D{key}={value}" for key, value in settings.items())
        output_of(["cmake", "-GNinja", "-S", source, "-B", out, *options])
        output_of(["cmake", "--build", out, "--target", "libprotobuf"])

    return build_once(USER_CACHE / f"protobuf-{library}-{source.name[-8:]}", build) / "libprotobuf.a"
