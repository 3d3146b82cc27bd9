"""The protobuf releases under test, and how to build against each."""

from __future__ import annotations

import base64
import gzip
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from support.harness.caching import once
from support.harness.paths import STORED_CATALOGS
from support.harness.processes import output_of
from support.obtain.conda import conda_prefix
from support.obtain.machines import AARCH64, Machine

SYSTEM = "system"
CONDA_VERSIONS = (
    "3.6.1",
    "3.12.4",
    "3.15.8",
    "3.19.6",
    "3.20.3",
    "3.21.12",
    "4.23.4",
    "4.25.3",
    "5.27.5",
    "5.28.3",
    "5.29.3",
    "6.31.1",
    "6.33.5",
    "7.35.1",
)
# The releases that differ most from the system's and from each other.
CI_VERSIONS = ("3.6.1", "4.25.3", "7.35.1")


def number_of(name: str) -> int:
    """The part that protobuf counts its releases by: 6 for 3.6.1, 35 for 7.35.1."""
    version = obtain(name).version if _is_folder(name) else name
    return int(version.split(".")[1])


def _is_folder(name: str) -> bool:
    return "/" in name


@dataclass(frozen=True)
class Release:
    version: str
    prefix: Path | None = None  # None for the system's own.
    compiler: str = field(default="gcc", repr=False)

    @property
    def number(self) -> int:
        return number_of(self.version)

    @property
    def is_system(self) -> bool:
        return self.prefix is None

    @property
    def protoc(self) -> str:
        return str(self.prefix / "bin" / "protoc") if self.prefix else "protoc"

    @property
    def compile_flags(self) -> tuple[str, ...]:
        flags = ["-std=c++17"]
        if self.prefix:
            flags += ["-isystem", str(self.prefix / "include")]
        if self.version.startswith("3.20."):
            flags.append("-DNDEBUG")  # Its headers otherwise call a destructor that the library lacks.
        return tuple(flags)

    def link_flags(self, lite: bool) -> tuple[str, ...]:
        package = "protobuf-lite" if lite else "protobuf"
        if not self.prefix:
            return (f"-l{package}", "-pthread")
        libraries = self.prefix / "lib"
        helpers = sorted([*libraries.glob("libabsl_*.so"), *libraries.glob("libutf8_*.so")])
        search = (f"-L{libraries}", f"-Wl,-rpath,{libraries}")
        return (*search, "-Wl,--as-needed", f"-l{package}", *(f"-l:{path.name}" for path in helpers), "-pthread")


@dataclass(frozen=True)
class CrossRelease(Release):
    """Debian's build of the system's release for another processor."""

    machine: Machine = AARCH64

    @property
    def compile_flags(self) -> tuple[str, ...]:
        return (*super().compile_flags, *self.machine.flags)

    def link_flags(self, lite: bool) -> tuple[str, ...]:
        return (*self.machine.link_flags, *super().link_flags(lite))


def release_for(machine: Machine) -> Release:
    return CrossRelease(obtain(SYSTEM).version, machine=machine)


@once
def stored_text() -> str:
    return gzip.decompress(base64.b64decode(STORED_CATALOGS.read_text())).decode()


def stored_versions() -> list[str]:
    headings = json.loads(stored_text().partition("\n")[0])
    return list(dict.fromkeys(each["package"] for each in headings))


def select(choice: str, is_of_stored: bool = False) -> list[str]:
    """A test of the stored catalogs runs on each release that has one, and on no other."""
    if choice == "all":
        return [SYSTEM, *(stored_versions() if is_of_stored else CONDA_VERSIONS)]
    return [name for name in choice.split(",") if not is_of_stored or name in (SYSTEM, *stored_versions())]


@once
def obtain(name: str) -> Release:
    if name == SYSTEM:
        return Release(output_of(["protoc", "--version"]).split()[-1])
    if _is_folder(name):
        return _installed_in(Path(name).expanduser().resolve())
    return Release(name, conda_prefix(f"libprotobuf={name}"))


def _installed_in(prefix: Path) -> Release:
    """A protobuf that someone built. Its protoc leaves the first number out of the version, so ask the header."""
    header = (prefix / "include/google/protobuf/stubs/common.h").read_text()
    [version] = map(int, re.findall(r"#define GOOGLE_PROTOBUF_VERSION (\d+)", header))
    return Release(f"{version // 1_000_000}.{version // 1000 % 1000}.{version % 1000}", prefix)
