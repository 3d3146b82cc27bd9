"""Cross-builds build/windows: dbgviz.exe and all that it needs. What is downloaded stays in the user's cache."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

import source_libraries
from support.harness.caching import build_once
from support.harness.paths import ROOT, WINDOWS_DBGVIZ
from support.harness.processes import Command, output_of
from support.obtain import debian, wheels
from support.obtain.unavailable import UnavailableError

LLVM = 18
LIBCLANG = ("libclang==18.1.1", "4dd2d3b82fab35e2bf9ca717d7b63ac990a3519c7e312f19fa8e86dcc712f7fb")


def toolchain(zig: Path) -> tuple[str, ...]:
    return f"CMAKE_TOOLCHAIN_FILE={ROOT}/cmake/WindowsToolchain.cmake", f"ZIG={zig}/zig"


def configure(source: Path, objects: Path, zig: Path, *settings: str) -> Command:
    return ["cmake", "-GNinja", "-S", source, "-B", objects, *(f"-D{each}" for each in (*toolchain(zig), *settings))]


def build_runtime(zig: Path) -> None:
    """Zig would do it unasked and in silence, under the first configure step."""

    def link(folder: Path) -> None:
        print("Building mingw-w64 and libc++, once. That takes about five minutes.", flush=True)
        folder.mkdir(exist_ok=True)
        (folder / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.20)\nproject(runtime CXX)\n")
        subprocess.run(configure(folder, folder / "objects", zig), stdout=subprocess.DEVNULL, check=True)

    build_once(zig.parent / "runtime", link)


def licences(zig: Path, libclang: Path) -> dict[str, Path]:
    """Those of all that is linked into the program or lies beside it."""
    return {
        "dbgviz": ROOT / "LICENSE",
        "libclang": next(libclang.glob("*.dist-info/LICENSE.TXT")),
        "mingw-w64": zig / "lib/libc/mingw/COPYING",
        "zig": zig / "LICENSE",
        **{name: zig / "lib" / name / "LICENSE.TXT" for name in ("libcxx", "libcxxabi", "libunwind")},
        **source_libraries.licences(),
    }


def main() -> None:
    zig = wheels.zig()
    os.environ["ZIG_GLOBAL_CACHE_DIR"] = os.environ["ZIG_LOCAL_CACHE_DIR"] = str(zig.parent / "cache")
    build_runtime(zig)
    libclang = wheels.wheel(*LIBCLANG, options=("--platform", "win_amd64"))
    # The wheel has only the DLL. Neither these headers nor the builtin ones depend on the system.
    headers = debian.packages(
        source_libraries.SUITE, f"libclang-common-{LLVM}-dev", f"libclang-{LLVM}-dev", with_dependencies=False
    )
    settings = (
        "BUILD_TESTING=OFF",
        "DBGVIZ_PORTABLE=ON",
        f"CMAKE_FIND_ROOT_PATH={source_libraries.prefixes('Windows', zig.parent.name, toolchain(zig))}",
        "CMAKE_PREFIX_PATH=/",
        f"LibClang_INCLUDE_DIR={headers.root}/usr/lib/llvm-{LLVM}/include",
        f"LibClang_LIBRARY={libclang}/clang/native/libclang.dll",
    )
    objects, folder = ROOT / "build/windows-objects", WINDOWS_DBGVIZ.parent
    subprocess.run(configure(ROOT, objects, zig, *settings), stdout=subprocess.DEVNULL, check=True)
    subprocess.run(["cmake", "--build", objects, "--parallel", str(len(os.sched_getaffinity(0)))], check=True)
    output_of(["cmake", "--install", objects, "--prefix", folder])
    (folder / "licences").mkdir(exist_ok=True)
    for name, file in licences(zig, libclang).items():
        shutil.copyfile(file, folder / "licences" / f"{name}.txt")
    print(f"Built {WINDOWS_DBGVIZ.relative_to(ROOT)}. Copy its whole folder to the Windows machine.")


if __name__ == "__main__":
    try:
        main()
    except (UnavailableError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
