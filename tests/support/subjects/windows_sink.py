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

OWN_MESSAGES = tuple(
    f"{name}.pb" for name in ("any", "descriptor", "duration", "field_mask", "struct", "timestamp", "wrappers")
)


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
def windows_sink_build(lite: bool, *, described: bool = False) -> Build:
    """The judge is the Linux program."""
    linux = sink_build(obtain(SYSTEM), False)
    arguments = (str(reports_file(linux.program)),) if lite else ()
    return _build(SINK / "sink.cc", sink_code(linux.release, lite), lite, arguments, linux.judge, described)


@once
def windows_onnx_build(lite: bool, *, described: bool = False) -> Build:
    linux = onnx_build(obtain(SYSTEM))
    arguments = (str(reports_file(linux.program)),) if lite else linux.program.arguments
    return _build(SINK / "onnx.cc", onnx_code(linux.release, lite), lite, arguments, linux.judge, described)


@once
def windows_graph_build(graph: Path) -> Build:
    """It holds the ONNX graph of that file."""
    linux = onnx_build(obtain(SYSTEM))
    return _build(FIXTURES / "tensors/initializers.cc", linux.generated, False, (str(graph),), linux.judge, True)


def _build(
    source: Path, generated: Path, lite: bool, arguments: tuple[str, ...], judge: Path, described: bool
) -> Build:
    """With `described`, the PDB has the classes that clang leaves to the debug info of protobuf and libstdc++."""
    release = mingw_release()
    flags = [f"-I{generated}", *release.compile_flags, "-w"]
    messages = windows_object(generated / "all.cc", flags)
    flags += [f"-I{FIXTURES}", "-fno-access-control", *(["-DFIXTURE_LITE"] if lite else [])]
    objects = [windows_object(source, flags), messages]
    if described:
        runtime = upstream_source(own_suite(), "protobuf") / "src/google/protobuf"
        objects += [
            windows_object(runtime / f"{name}.cc", release.compile_flags)
            for name in (
                "repeated_field",
                "repeated_ptr_field",
                *(() if lite or source.stem != "sink" else OWN_MESSAGES),
            )
        ]
        objects.append(windows_object(FIXTURES / "windbg/string_class.cc"))
    executable = windows_binary(f"{source.stem}.exe", objects, release.link_flags(lite))
    return Build(release, generated, WindowsProgram(executable, arguments), judge)
