"""Cross-builds build/windows: dbgviz.exe and all that it needs. What is downloaded stays in the user's cache."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from support.harness.caching import build_once
from support.harness.paths import ROOT, USER_CACHE, WINDOWS_DBGVIZ
from support.harness.processes import Command, describe, output_of, run
from support.obtain import debian
from support.obtain.unavailable import UnavailableError

# A stable suite keeps its upstream versions, and apt checks each file against the suite's signed hashes.
SUITE = "trixie"
LLVM = 18
LIBCLANG = ("libclang==18.1.1", "4dd2d3b82fab35e2bf9ca717d7b63ac990a3519c7e312f19fa8e86dcc712f7fb")
ZIG = (
    "ziglang==0.14.1",
    "6eb9d4d759b292c83810dbee2e9e8e3fbfbf01d864e6e9811bae711fd74e1c2f",  # For Linux on x86-64.
    "7994b27f3cbfcedea43f9b7552e38b45857bdf0e9a45065474092dd74e7048cf",  # For Linux on ARM64.
)
# Debian's source packages, each with the settings that leave only the library to build.
LIBRARIES = {
    "cli11": ("CLI11_BUILD_TESTS=OFF", "CLI11_BUILD_EXAMPLES=OFF", "CLI11_BUILD_DOCS=OFF"),
    "fmtlib": ("FMT_TEST=OFF", "FMT_DOC=OFF"),
    "nlohmann-json3": ("JSON_BuildTests=OFF",),
    "pugixml": (),
    "tomlplusplus": (),
}


def wheel(requirement: str, *hashes: str, options: tuple[str, ...] = ()) -> Path:
    def install(folder: Path) -> None:
        with tempfile.NamedTemporaryFile("w") as pinned:
            print(requirement, *(f"--hash=sha256:{each}" for each in hashes), file=pinned, flush=True)
            pip = (sys.executable, "-m", "pip", "install", "--upgrade", "--no-deps", "--only-binary=:all:")
            result = run([*pip, *options, "--target", folder, "--requirement", pinned.name])
        if result.returncode != 0:
            raise UnavailableError(f"{requirement} cannot be installed: {describe(result)}")

    return build_once(USER_CACHE / "-".join((*requirement.split("=="), hashes[0][:8])), install)


def configure(source: Path, objects: Path, zig: Path, *settings: str) -> Command:
    toolchain = (f"CMAKE_TOOLCHAIN_FILE={ROOT}/cmake/WindowsToolchain.cmake", f"ZIG={zig}/zig")
    return ["cmake", "-GNinja", "-S", source, "-B", objects, *(f"-D{each}" for each in (*toolchain, *settings))]


def library(name: str, zig: Path) -> Path:
    """The folder that it is installed in."""
    source = debian.upstream_source(SUITE, name)

    def build(prefix: Path) -> None:
        print(f"Building {name} for Windows", flush=True)
        with tempfile.TemporaryDirectory() as objects:
            output_of(configure(source, Path(objects), zig, f"CMAKE_INSTALL_PREFIX={prefix}", *LIBRARIES[name]))
            output_of(["cmake", "--build", objects, "--target", "install"])

    return build_once(USER_CACHE / f"{name}-windows-{SUITE}-{zig.parent.name}", build)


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
        **{name: min(debian.upstream_source(SUITE, name).glob("LICENSE*")) for name in LIBRARIES},
    }


def main() -> None:
    zig = wheel(*ZIG) / "ziglang"
    os.environ["ZIG_GLOBAL_CACHE_DIR"] = os.environ["ZIG_LOCAL_CACHE_DIR"] = str(zig.parent / "cache")
    build_runtime(zig)
    libclang = wheel(*LIBCLANG, options=("--platform", "win_amd64"))
    # The wheel has only the DLL. Neither these headers nor the builtin ones depend on the system.
    headers = debian.packages(SUITE, f"libclang-common-{LLVM}-dev", f"libclang-{LLVM}-dev", with_dependencies=False)
    settings = (
        "BUILD_TESTING=OFF",
        "DBGVIZ_PORTABLE=ON",
        f"CMAKE_FIND_ROOT_PATH={';'.join(str(library(name, zig)) for name in LIBRARIES)}",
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
