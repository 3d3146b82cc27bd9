"""Builds a manylinux wheel in dist/, which carries libclang. What is downloaded stays in the user's cache."""

from __future__ import annotations

import json
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import source_libraries
from support.harness.paths import ROOT, USER_CACHE
from support.harness.processes import output_of
from support.obtain.conda import conda_prefix
from support.obtain.unavailable import UnavailableError

GLIBC = "2.28"
TOOLCHAIN = ("gxx_impl_linux-64=14", f"sysroot_linux-64={GLIBC}")
# LLVM links libxml2. This build of it does without ICU, which would add 15 MB.
LIBCLANG = ("clangdev=22.1.0", "libxml2-16=2.14.6=hf2a90c1_3")
TAG = f"py3-none-manylinux_{GLIBC.replace('.', '_')}_x86_64"


def needed_libraries(prefix: Path) -> dict[str, Path]:
    """libclang and all that it loads but glibc, by the names that the loader asks for."""
    libclang = (prefix / "lib/libclang.so").resolve()
    listed = dict(re.findall(r"(\S+) => (.+) \(0x", output_of(["ldd", libclang])))
    found = {name: Path(path).resolve() for name, path in listed.items()}
    return {libclang.name: libclang, **{name: path for name, path in found.items() if prefix.resolve() in path.parents}}


def package_of(prefix: Path, file: Path) -> dict[str, Any]:
    records = (json.loads(each.read_text(encoding="utf-8")) for each in prefix.glob("conda-meta/*.json"))
    return dict(next(each for each in records if str(file.relative_to(prefix.resolve())) in each["files"]))


def copy_licences(prefix: Path, library: Path, licences: Path) -> str:
    """Gives the library's line in the list of what is carried."""
    package = package_of(prefix, library)
    unpacked = Path(package["extracted_package_dir"])
    texts = [each for part in ("info/licenses", "share/licenses") for each in (unpacked / part).rglob("*")]
    if not any(text.is_file() for text in texts):
        raise UnavailableError(f"{unpacked} has no licence text; remove {prefix}, and build again")
    (licences / package["name"]).mkdir(exist_ok=True)
    for text in filter(Path.is_file, texts):
        shutil.copyfile(text, licences / package["name"] / text.name)
    return f"{library.name}: {package['name']} {package['version']} {package['build']}, {package['license']}"


def gather(prefix: Path, strip: str, folder: Path) -> None:
    licences = folder / "licences"
    licences.mkdir(parents=True)
    lines = []
    for name, library in sorted(needed_libraries(prefix).items()):
        output_of([strip, "--strip-debug", "-o", folder / name, library])
        lines.append(copy_licences(prefix, library, licences))
    for name, text in source_libraries.licences().items():
        (licences / name).mkdir()
        shutil.copyfile(text, licences / name / text.name)
    # The licence of GCC's libraries is an exception to this one, and their packages have only the exception.
    shutil.copyfile("/usr/share/common-licenses/GPL-3", licences / "GPL-3.txt")
    heading = (
        "These libraries are from conda-forge's packages, less their debug info. Their recipes name their sources.\n"
        "Each may be replaced. The headers in clang/ have libclang's licence.\n"
        "The other folders here are for what the program has linked in.\n"
    )
    (licences / "README.txt").write_text("\n".join([heading, *lines, ""]), encoding="utf-8")


def main() -> None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise UnavailableError("the wheel is built on and for x86-64 Linux; elsewhere, use `pip install .`")
    toolchain, libclang = conda_prefix(*TOOLCHAIN), conda_prefix(*LIBCLANG)
    tools = f"{toolchain}/bin/x86_64-conda-linux-gnu"
    compilers = [
        f"CMAKE_C_COMPILER={tools}-gcc",
        f"CMAKE_CXX_COMPILER={tools}-g++",
        f"CMAKE_CXX_FLAGS={shlex.join(f'-ffile-prefix-map={each}=.' for each in (ROOT, USER_CACHE))}",
        "CMAKE_POSITION_INDEPENDENT_CODE=ON",
        "CMAKE_INSTALL_LIBDIR=lib",
    ]
    with tempfile.TemporaryDirectory() as scratch:
        carried, specs = Path(scratch, "carried"), Path(scratch, "specs")
        gather(libclang, f"{tools}-strip", carried)
        # conda-forge's own specs would have the program search the compiler's folder on every user's machine.
        specs.write_text(output_of([f"{tools}-g++", "-dumpspecs"]))
        settings = [
            *compilers,
            f"CMAKE_EXE_LINKER_FLAGS=-specs={specs}",
            f"CMAKE_PREFIX_PATH={source_libraries.prefixes('manylinux', toolchain.name, compilers)}",
            f"LibClang_ROOT={libclang}",
            "DBGVIZ_PORTABLE=ON",
            f"DBGVIZ_CARRIED_FILES={carried}",
        ]
        options = [*(f"cmake.define.{each}" for each in settings), f"wheel.tags={TAG}"]
        print("Building the wheel. That takes about two minutes.", flush=True)
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
        subprocess.run(
            [*pip, *(f"--config-settings={each}" for each in options), "--wheel-dir", ROOT / "dist", ROOT], check=True
        )
    wheel = max(ROOT.glob(f"dist/dbgviz-*-{TAG}.whl"), key=lambda each: each.stat().st_mtime)
    print(f"Built {wheel.relative_to(ROOT)}, of {wheel.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    try:
        main()
    except (UnavailableError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
