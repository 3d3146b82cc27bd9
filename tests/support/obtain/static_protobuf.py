"""How to link protobuf statically."""

from __future__ import annotations

import pytest

from support.obtain.conda import conda_prefix
from support.obtain.protobuf_releases import Release

PACKAGED = "6.33.5"  # The one release of which conda-forge has a separate static build.


def link_flags(release: Release, lite: bool) -> tuple[str, ...]:
    """The system's gives a wholly static program. Other releases keep Abseil and the C++ library shared."""
    package = "protobuf-lite" if lite else "protobuf"
    if release.prefix is None:
        return ("-static", *release.link_flags(lite))
    prefix = conda_prefix(f"libprotobuf-static={PACKAGED}") if release.version == PACKAGED else release.prefix
    archive = prefix / "lib" / f"lib{package}.a"
    if not archive.exists():
        pytest.skip(f"conda-forge has no static library of protobuf {release.version}")
    return tuple(str(archive) if flag == f"-l{package}" else flag for flag in release.link_flags(lite))
