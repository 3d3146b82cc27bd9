"""The programs of cpp_fixtures/containers, each with its visualizers."""

from pathlib import Path

import pytest

from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link
from support.harness.tool import visualizers
from support.obtain import libcxx

SOURCES = FIXTURES / "containers"
LIBSTDCXX_FLAGS = {"libstdc++": "-D_GLIBCXX_USE_CXX11_ABI=1", "libstdc++-old-abi": "-D_GLIBCXX_USE_CXX11_ABI=0"}
LIBRARIES = (*LIBSTDCXX_FLAGS, "libc++")


def built_containers(source, compiler, flags, libraries):
    program = Program(link(compiler, "held", [compile_object(compiler, SOURCES / source, flags)], libraries))
    return program, visualizers(SOURCES / source, "--views", SOURCES / "held.toml", "--", *flags)


def standard_containers(library):
    if library == "libc++":
        return built_containers("standard.cc", "clang", ["-std=c++20", *libcxx.compile_flags()], libcxx.link_flags())
    return built_containers("standard.cc", "gcc", ["-std=c++20", LIBSTDCXX_FLAGS[library]], [])


def abseil_containers(release):
    if release.is_system:
        abseil = sorted(Path("/usr/lib").glob("*/libabsl_*.so"))
        libraries = ["-Wl,--as-needed", *map(str, abseil)]
    elif (release.prefix / "include" / "absl").exists():
        libraries = release.link_flags(lite=True)
    else:
        pytest.skip("this release comes without Abseil")
    return built_containers("abseil.cc", "gcc", release.compile_flags, libraries)


def stand_in_containers():
    return built_containers("stand_ins.cc", "gcc", ["-std=c++17"], [])


def microsoft_stand_in_containers(*flags):
    return built_containers("microsoft_stand_in.cc", "gcc", ["-std=c++17", *flags], [])
