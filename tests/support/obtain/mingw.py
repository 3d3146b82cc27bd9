"""Clang for mingw's target, and Debian's protobuf built with it. No package has protobuf for mingw."""

from __future__ import annotations

import shutil
from dataclasses import dataclass
from pathlib import Path

from support.harness.caching import build_once, once
from support.harness.paths import USER_CACHE
from support.harness.processes import output_of
from support.obtain.debian import own_suite, upstream_source
from support.obtain.unavailable import UnavailableError

TARGET = "x86_64-w64-mingw32"
_GCC = f"{TARGET}-g++-posix"


@dataclass(frozen=True)
class Toolchain:
    compile_flags: tuple[str, ...]
    link_flags: tuple[str, ...]


@once
def toolchain() -> Toolchain:
    """Clang finds neither the headers nor the libraries of Debian's mingw, whose folder is named for its threads."""
    if not shutil.which(_GCC):
        raise UnavailableError(f"{_GCC} is not on PATH")
    gcc = Path(output_of([_GCC, "-print-libgcc-file-name"]).strip()).parent
    headers = [f"-isystem{gcc / 'include/c++' / folder}" for folder in ("", TARGET, "backward")]
    # Its libstdc++ was built with emulated thread-local storage.
    return Toolchain(
        (f"--target={TARGET}", "-femulated-tls", "-nostdinc++", *headers),
        (f"--target={TARGET}", "-fuse-ld=lld", f"-L{gcc}", "-static", "-pthread"),
    )


@once
def protobuf_for_mingw() -> Path:
    """A folder with the system release's libprotobuf.a, libprotobuf-lite.a and protoc.exe, without debug info."""
    source = upstream_source(own_suite(), "protobuf")

    def build(out: Path) -> None:
        settings = {
            "CMAKE_SYSTEM_NAME": "Windows",
            "CMAKE_C_COMPILER": "clang-19",
            "CMAKE_CXX_COMPILER": "clang++-19",
            "CMAKE_RC_COMPILER": f"{TARGET}-windres",
            "CMAKE_C_FLAGS": f"--target={TARGET}",
            "CMAKE_CXX_FLAGS": " ".join([*toolchain().compile_flags, "-w"]),
            "CMAKE_EXE_LINKER_FLAGS": " ".join(toolchain().link_flags),
            "protobuf_BUILD_TESTS": "OFF",
            "protobuf_WITH_ZLIB": "OFF",
        }
        output_of(
            ["cmake", "-GNinja", "-S", source, "-B", out, *(f"-D{key}={value}" for key, value in settings.items())]
        )
        # One at a time, so that no step is taken for a hang.
        for target in ("libprotobuf-lite", "libprotobuf", "protoc"):
            output_of(["cmake", "--build", out, "--target", target])

    return build_once(USER_CACHE / f"protobuf-mingw-{source.name[-8:]}", build)
