"""The programs of cpp_fixtures/census. The first counts its own messages."""

from __future__ import annotations

from pathlib import Path

from support.harness.caching import once
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link, objcopy
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import Release
from support.subjects.sink import generate_as_one

SOURCES = FIXTURES / "census"


def _code(release: Release, lite: bool) -> Path:
    return generate_as_one(release, {"depot": (SOURCES / "depot.proto").read_text()}, lite)


@once
def depot(release: Release, lite: bool = False, flags: tuple[str, ...] = (), is_stripped: bool = False) -> Program:
    """A stripped one keeps only the symbol at which the debugger stops."""
    generated = _code(release, lite)
    options = [*release.compile_flags, f"-I{generated}", "-w", *flags, *["-DFIXTURE_LITE"] * lite]
    objects = [
        compile_object(release.compiler, each, options) for each in (SOURCES / "census.cc", generated / "all.cc")
    ]
    executable = link(release.compiler, "census", objects, [*flags, *release.link_flags(lite)])
    stripping = ("--strip-all", "--keep-symbol=_ZN7fixture9stop_hereEv")
    return Program(objcopy(executable, *stripping) if is_stripped else executable)


def depot_visualizers(release: Release, lite: bool) -> Path:
    return visualizers(_code(release, lite) / "all.h", "--", *release.compile_flags)


@once
def overflowing(release: Release) -> Program:
    """It never stops by itself, so its core is made at the crash."""
    main = compile_object("gcc", SOURCES / "overflow.cc", release.compile_flags)
    return Program(link("gcc", "overflow", [main], release.link_flags(lite=False)))
