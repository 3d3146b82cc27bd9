"""Debian's packages, of any suite, unpacked into the user's cache. The system's own apt state is never written."""

from __future__ import annotations

import hashlib
import platform
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from support.harness.caching import build_once, once
from support.harness.paths import USER_CACHE
from support.harness.processes import output_of, run
from support.obtain.unavailable import UnavailableError


@dataclass(frozen=True)
class Tree:
    """Unpacked packages, as the root of a file system that has its own C library."""

    root: Path

    @property
    def include(self) -> Path:
        return self.root / "usr/include"

    @property
    def libraries(self) -> Path:
        return next(self.root.glob("usr/lib/*/libc.so.6")).parent

    @property
    def link_flags(self) -> tuple[str, ...]:
        """Makes a program run on this tree's loader and libraries. Name the libraries to link by their paths."""
        loader = next(self.libraries.glob("ld-*.so.*"))
        # Unlike a RUNPATH, an RPATH also holds for what the libraries load.
        return (f"-Wl,--dynamic-linker={loader},-rpath={self.libraries},--disable-new-dtags,--allow-shlib-undefined",)


def own_suite() -> str:
    return platform.freedesktop_os_release().get("VERSION_CODENAME", "stable")


@once
def packages(suite: str, *names: str, with_dependencies: bool = True, architecture: str = "") -> Tree:
    def unpack(downloads: Path, root: Path) -> None:
        for archive in downloads.glob("*.deb"):
            output_of(["dpkg-deb", "--extract", archive, root])

    request = ("install", "--download-only", "--no-install-recommends") if with_dependencies else ("download",)
    options = ("-o", f"APT::Architecture={architecture}") if architecture else ()
    return Tree(_obtain(suite, request, names, unpack, options))


@once
def upstream_source(suite: str, name: str) -> Path:
    """The sources that a package was built from, before Debian's patches."""

    def unpack(downloads: Path, root: Path) -> None:
        (archive,) = downloads.glob("*.orig.tar.*[!c]")  # Not its .asc signature.
        output_of(["tar", "--extract", "--no-same-owner", "--strip-components=1", "-f", archive, "-C", root])

    return _obtain(suite, ("source", "--download-only", "--tar-only"), (name,), unpack)


def _obtain(
    suite: str,
    request: tuple[str, ...],
    names: tuple[str, ...],
    unpack: Callable[[Path, Path], None],
    options: tuple[str, ...] = (),
) -> Path:
    def fill(root: Path) -> None:
        with tempfile.TemporaryDirectory(prefix="dbgviz-apt-") as directory:
            state = Path(directory)
            _configure(state, suite)
            for arguments in [("update", "--error-on=any"), (*request, *names)]:
                result = run(["apt-get", "--yes", "-c", state / "apt.conf", *options, *arguments], state / "archives")
                if result.returncode != 0:
                    raise UnavailableError(f"Debian {suite}: cannot get {', '.join(names)}: {result.stderr.strip()}")
            root.mkdir(exist_ok=True)
            unpack(state / "archives", root)

    digest = hashlib.sha256(repr((request, names, *options)).encode()).hexdigest()[:8]
    return build_once(USER_CACHE / f"debian-{suite}-{names[0]}-{digest}", fill)


def _configure(state: Path, suite: str) -> None:
    """An apt with nothing installed. It keeps the system's proxies and keys, but not its sources, pins or hooks."""
    for name in ("lists/partial", "archives/partial", "empty"):
        (state / name).mkdir(parents=True)
    (state / "status").touch()
    mirror = _mirror()
    (state / "sources.list").write_text(f"deb {mirror} {suite} main\ndeb-src {mirror} {suite} main\n")
    places = {
        "State": state,
        "State::lists": state / "lists",
        "State::status": state / "status",
        "Cache": state,
        "Cache::archives": state / "archives",
        "Log": state,
        "Etc::SourceList": state / "sources.list",
        "Etc::SourceParts": state / "empty",
        "Etc::Preferences": state / "preferences",
        "Etc::PreferencesParts": state / "empty",
    }
    lines = [f"#clear {name};" for name in ("APT::Update", "APT::Default-Release", "DPkg")]
    lines += [f'Dir::{name} "{path}";' for name, path in places.items()]
    (state / "apt.conf").write_text("\n".join([*lines, 'Acquire::Languages "none";', ""]))


def _mirror() -> str:
    if not shutil.which("apt-get"):
        raise UnavailableError("Debian's packages are downloaded with apt-get, which is not on PATH")
    mirrors = run(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]).stdout.split()
    if not mirrors:
        raise UnavailableError("apt knows no Debian mirror: this is not Debian, or `apt-get update` has not been run")
    return mirrors[0]
