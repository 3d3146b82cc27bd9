"""Debian's protobuf with the standard libraries that no package has it for, built from its source."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from support.harness.caching import build_once, once
from support.harness.paths import USER_CACHE
from support.harness.processes import output_of
from support.obtain import libcxx
from support.obtain.debian import own_suite, upstream_source
from support.obtain.protobuf_releases import SYSTEM, Release, obtain

OLD_ABI, LIBCXX = "old-abi", "libc++"


@dataclass(frozen=True)
class _Rebuilt(Release):
    library: str = LIBCXX

    @property
    def compile_flags(self) -> tuple[str, ...]:
        return (*super().compile_flags, *self._flags)

    def link_flags(self, lite: bool) -> tuple[str, ...]:
        return (str(built(self.library, self._flags)), *(libcxx.link_flags() if self.library == LIBCXX else ()))

    @property
    def _flags(self) -> tuple[str, ...]:
        return libcxx.compile_flags() if self.library == LIBCXX else ("-D_GLIBCXX_USE_CXX11_ABI=0",)


def release_with(library: str) -> Release:
    return _Rebuilt(obtain(SYSTEM).version, compiler="clang", library=library)


@once
def built(name: str, flags: tuple[str, ...]) -> Path:
    """The static library, from clang. It holds the lite runtime too."""
    source = upstream_source(own_suite(), "protobuf")

    def build(out: Path) -> None:
        settings = {
            "CMAKE_C_COMPILER": "clang-19",
            "CMAKE_CXX_COMPILER": "clang++-19",
            "CMAKE_CXX_FLAGS": " ".join([*flags, "-w"]),
            "CMAKE_POSITION_INDEPENDENT_CODE": "ON",
            "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
            "protobuf_BUILD_TESTS": "OFF",
            "protobuf_WITH_ZLIB": "OFF",
        }
        options = (f"-D{key}={value}" for key, value in settings.items())
        output_of(["cmake", "-GNinja", "-S", source, "-B", out, *options])
        output_of(["cmake", "--build", out, "--target", "libprotobuf"])

    return build_once(USER_CACHE / f"protobuf-{name}-{source.name[-8:]}", build) / "libprotobuf.a"
