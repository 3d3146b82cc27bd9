"""dbgviz, built from this checkout against each of conda-forge's releases of libclang."""

from __future__ import annotations

import fcntl
import shutil
from pathlib import Path

from support.harness.caching import once, scratch_directory
from support.harness.paths import ROOT
from support.harness.processes import output_of
from support.obtain.conda import conda_prefix

RELEASES = (18, 19, 20, 21, 22, 23)
NEWEST_WITH_HEADERS = 22  # conda-forge has no `clangdev` for later ones.
OBJECTS = ROOT / "build/libclang-releases"


def settings(release: int) -> list[str]:
    prefix = conda_prefix(f"clangdev={min(release, NEWEST_WITH_HEADERS)}")
    if release <= NEWEST_WITH_HEADERS:
        return [f"-DLibClang_ROOT={prefix}"]
    own = conda_prefix(f"libclang13={release}", f"clang-{release}")
    places = (f"ROOT={prefix}", f"LIBRARY={own}/lib/libclang.so.13", f"RESOURCE_DIR={own}/lib/clang/{release}")
    return [f"-DLibClang_{each}" for each in places]


@once
def dbgviz_with(release: int) -> Path:
    """All share one build folder, in which only the front end is compiled again."""
    options = ["-ULibClang_*", *settings(release), "-DBUILD_TESTING=OFF"]
    with open(f"{OBJECTS}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        output_of(["cmake", "-GNinja", "-S", ROOT, "-B", OBJECTS, *options])
        output_of(["cmake", "--build", OBJECTS, "--target", "dbgviz"])
        return Path(shutil.copy(OBJECTS / "dbgviz", scratch_directory()))
