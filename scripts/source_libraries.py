"""The C++ libraries that a self-contained dbgviz links statically, built from Debian's source packages."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Sequence

from support.harness.caching import build_once
from support.harness.paths import USER_CACHE
from support.harness.processes import output_of
from support.obtain import debian

# A stable suite keeps its upstream versions, and apt checks each file against the suite's signed hashes.
SUITE = "trixie"
# Each has the settings that leave only the library to build.
LIBRARIES = {
    "cli11": ("CLI11_BUILD_TESTS=OFF", "CLI11_BUILD_EXAMPLES=OFF", "CLI11_BUILD_DOCS=OFF"),
    "fmtlib": ("FMT_TEST=OFF", "FMT_DOC=OFF"),
    "nlohmann-json3": ("JSON_BuildTests=OFF",),
    "pugixml": (),
    "tomlplusplus": (),
}


def prefixes(system: str, toolchain: str, settings: Sequence[str]) -> str:
    """The folders that they are installed in, as a CMake list. The two names key the cache."""

    def installed(name: str) -> Path:
        def build(prefix: Path) -> None:
            print(f"Building {name} for {system}", flush=True)
            options = [f"-D{each}" for each in (*settings, f"CMAKE_INSTALL_PREFIX={prefix}", *LIBRARIES[name])]
            with tempfile.TemporaryDirectory() as objects:
                output_of(["cmake", "-GNinja", "-S", debian.upstream_source(SUITE, name), "-B", objects, *options])
                output_of(["cmake", "--build", objects, "--target", "install"])

        return build_once(USER_CACHE / f"{name}-{system.lower()}-{SUITE}-{toolchain}", build)

    return ";".join(str(installed(name)) for name in LIBRARIES)


def licences() -> dict[str, Path]:
    return {name: min(debian.upstream_source(SUITE, name).glob("LICENSE*")) for name in LIBRARIES}
