"""Builds fixtures as Windows programs with a PDB, and takes a minidump of one under wine where it stops."""

from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES
from support.harness.processes import describe
from support.harness.programs import Program, compile_object, link
from support.harness.wine import windows_path, wine
from support.obtain.mingw import toolchain

# As MSVC leaves a binary: no DWARF and no symbol table, and the PDB beside it.
ONLY_PDB = ("-Wl,--pdb=", "-s")


@dataclass(frozen=True)
class WindowsProgram(Program):
    """Wine takes a path of this machine as it is, so the arguments may have some."""

    dlls: tuple[Path, ...] = ()  # Its own, which it imports or loads by name.

    @property
    def folders(self) -> list[Path]:
        """Those of its binaries and their PDBs."""
        return list(dict.fromkeys(file.parent for file in (self.executable, *self.dlls)))


@dataclass(frozen=True)
class Minidump:
    path: Path
    output: Path  # What the very process in the dump printed, before and after it stopped.


def windows_object(source: Path, flags: Sequence[str] = ()) -> Path:
    """With plain -g, so the PDB lacks what a real build's lacks."""
    return compile_object("clang", source, [*toolchain().compile_flags, "-gcodeview", "-std=c++17", *flags])


def windows_binary(name: str, inputs: Sequence[Path], flags: Sequence[str] = ()) -> Path:
    """NAME.exe or NAME.dll. A DLL among the inputs is imported, and one that marks no export exports everything."""
    kind = ["-shared"] if name.endswith(".dll") else []
    return link("clang", name, inputs, [*toolchain().link_flags, *ONLY_PDB, *kind, *flags])


@once
def plain_windows_program(source: str, flags: tuple[str, ...] = ()) -> WindowsProgram:
    return WindowsProgram(windows_binary(f"{Path(source).stem}.exe", [windows_object(FIXTURES / source, flags)]))


def microsoft_target(processor: str = "x86_64") -> str:
    return f"--target={processor}-pc-windows-msvc"


def microsoft_binary(
    name: str, source: Path, flags: Sequence[str] = (), processor: str = "x86_64", dlls: Sequence[Path] = ()
) -> Path:
    """With Microsoft's ABI, and without any library. A program starts at main(), so no static constructor runs."""
    target = microsoft_target(processor)
    sources = (source, FIXTURES / "windows/no_library.cc")
    objects = [compile_object("clang", each, [target, "-std=c++17", "-w", *flags]) for each in sources]
    kind = ["-shared", "-Wl,/noentry"] if name.endswith(".dll") else ["-Wl,/entry:main,/subsystem:console"]
    imports = [dll.with_suffix(".lib") for dll in dlls]
    return link("clang", name, [*objects, *imports], [target, "-g", "-fuse-ld=lld", "-nostdlib", *kind])


@once
def minidump_of(program: WindowsProgram) -> Minidump:
    """It has all the process's memory. The stopped thread is in fixture::stop_here(), one frame below the variables."""
    dumper = windows_binary("dumper.exe", [windows_object(FIXTURES / "windows/dumper.cc")], ["-municode", "-ldbghelp"])
    command_line = subprocess.list2cmdline([windows_path(program.executable), *program.arguments])
    search_path = ";".join(map(windows_path, program.folders))

    def dump(out: Path) -> None:
        result = wine([dumper, "process.dmp", command_line], out, {"WINEPATH": search_path})
        if result.returncode != 0:
            raise RuntimeError(describe(result))
        (out / "output").write_text(result.stdout)

    files = [program.executable, *program.dlls, *map(Path, filter(os.path.isfile, program.arguments))]
    folder = cached("minidump", [str(dumper), command_line, search_path, *files], dump)
    return Minidump(folder / "process.dmp", folder / "output")
