"""Configures and builds outside projects that use the installed CMake package."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

import pytest

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import GDB, each
from support.harness.paths import DBGVIZ
from support.harness.processes import describe, output_of, run
from support.obtain.conda import conda_prefix

LLVM = "/usr/lib/llvm-19/bin"
REGENERATING = "Generating visualizers for"
WITHOUT_PROTOBUF = """
cmake_minimum_required(VERSION 3.20)
project(outside LANGUAGES CXX)
find_package(dbgviz REQUIRED)
"""
# There is no Windows SDK here, so a program links to nothing.
CLANG_CL = (
    "-DCMAKE_SYSTEM_NAME=Windows",
    f"-DCMAKE_CXX_COMPILER={LLVM}/clang-cl",
    f"-DCMAKE_LINKER={LLVM}/lld-link",
    "-DCMAKE_CXX_COMPILER_WORKS=ON",
    "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
    "-DCMAKE_CXX_FLAGS=/GS- /Z7",
    "-DCMAKE_CXX_FLAGS_DEBUG=",
    "-DCMAKE_CXX_STANDARD_LIBRARIES=",
    "-DCMAKE_EXE_LINKER_FLAGS=/debug /nodefaultlib /manifest:no /entry:main",
    "-DCMAKE_SHARED_LINKER_FLAGS=/debug /nodefaultlib /manifest:no /noentry",
)


@once
def installed() -> Path:
    prefix = scratch_directory() / "first place"
    output_of(["cmake", "--install", DBGVIZ.parent, "--prefix", prefix])
    return prefix.rename(prefix.with_name("moved hère"))


def use_cmake(version: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", f"{conda_prefix(f'cmake={version}') / 'bin'}:{os.environ['PATH']}")


def configure(project: Path, *options: str) -> subprocess.CompletedProcess[str]:
    return run(["cmake", "-B", "my build", f"-DCMAKE_PREFIX_PATH={installed()}", *options], project)


def build(project: Path, *options: str, configuration: str = "Debug") -> str:
    """Configures first, if there are options. Only a generator with several configurations heeds `configuration`."""
    if options:
        result = configure(project, *options)
        assert result.returncode == 0, describe(result)
    return output_of(["cmake", "--build", "my build", "--config", configuration], project)


def edit(file: Path, old: str, new: str) -> None:
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def in_gdb(program: Path, *commands: str) -> str:
    """Nothing is sourced: the binary's folder is only declared safe."""
    return output_of([*GDB, "-iex", f"add-auto-load-safe-path {program.parent}", *each("-ex", commands), program])


def embedded_natvis(pdb: Path) -> str:
    options = ["--injected-sources", "--injected-source-content", "--native"]
    return output_of([f"{LLVM}/llvm-pdbutil", "pretty", *options, pdb])
