"""The programs of cpp_fixtures/sink as Windows programs, on mingw's build of the system's protobuf."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from support.harness.caching import once
from support.harness.minidumps import WindowsProgram, windows_binary, windows_object
from support.harness.paths import FIXTURES
from support.obtain.debian import own_suite, upstream_source
from support.obtain.mingw import protobuf_for_mingw, toolchain
from support.obtain.protobuf_releases import SYSTEM, Release, obtain
from support.subjects.sink import SINK, Build, onnx_build, onnx_code, reports_file, sink_build, sink_code


@dataclass(frozen=True)
class MingwRelease(Release):
    """Its compile flags are also those for `dbgviz generate`."""

    @property
    def compile_flags(self) -> tuple[str, ...]:
        headers = upstream_source(own_suite(), "protobuf") / "src"
        return ("-std=c++17", *toolchain().compile_flags, "-isystem", str(headers))

    def link_flags(self, lite: bool) -> tuple[str, ...]:
        return (str(protobuf_for_mingw() / ("libprotobuf-lite.a" if lite else "libprotobuf.a")),)


def mingw_release() -> MingwRelease:
    return MingwRelease(obtain(SYSTEM).version)


@once
def windows_sink_build(lite: bool) -> Build:
    """The judge is the Linux program."""
    linux = sink_build(obtain(SYSTEM), False)
    arguments = (str(reports_file(linux.program)),) if lite else ()
    return _build("sink", sink_code(linux.release, lite), lite, arguments, linux.judge)


@once
def windows_onnx_build(lite: bool) -> Build:
    linux = onnx_build(obtain(SYSTEM))
    arguments = (str(reports_file(linux.program)),) if lite else linux.program.arguments
    return _build("onnx", onnx_code(linux.release, lite), lite, arguments, linux.judge)


def _build(name: str, generated: Path, lite: bool, arguments: tuple[str, ...], judge: Path) -> Build:
    release = mingw_release()
    flags = [f"-I{generated}", *release.compile_flags, "-w"]
    messages = windows_object(generated / "all.cc", flags)
    flags += [f"-I{FIXTURES}", "-fno-access-control", *(["-DFIXTURE_LITE"] if lite else [])]
    main = windows_object(SINK / f"{name}.cc", flags)
    executable = windows_binary(f"{name}.exe", [main, messages], release.link_flags(lite))
    return Build(release, generated, WindowsProgram(executable, arguments), judge)
