"""The staleness fixture as a Windows program, linked in each way that people ship one."""

from __future__ import annotations

from pathlib import Path

from support.harness.caching import cached, once
from support.harness.minidumps import WindowsProgram, windows_binary, windows_object
from support.harness.processes import output_of
from support.harness.programs import link
from support.harness.tool import visualizers
from support.obtain.mingw import TARGET, toolchain
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.parcels import CURRENT, SCHEMA, parcel_code
from support.subjects.windows_sink import mingw_release

STATIC, PROTOBUF_DLL, BOTH_DLLS = "static", "protobuf in a DLL", "messages in a DLL without a PDB"


def windows_parcel_visualizers(lite: bool, revision: str = CURRENT) -> Path:
    return visualizers(
        parcel_code(obtain(SYSTEM), lite, revision) / "parcel.pb.h", "--", *mingw_release().compile_flags
    )


@once
def protobuf_dll(lite: bool, version: str) -> Path:
    """The static library, exporting everything. Its version is a stand-in for the one that MSVC's build of it has."""
    text = f"1 VERSIONINFO\nFILEVERSION {version.replace('.', ',')},0\nBEGIN\nEND\n"

    def compile_resource(out: Path) -> None:
        (out / "version.rc").write_text(text)
        output_of([f"{TARGET}-windres", "--preprocessor=cat", "version.rc", "version.o"], out)

    whole = ["-Wl,--whole-archive", *mingw_release().link_flags(lite), "-Wl,--no-whole-archive"]
    name = "libprotobuf-lite.dll" if lite else "libprotobuf.dll"
    return _dll_without_pdb(name, [cached("version", [text], compile_resource) / "version.o"], whole)


def _dll_without_pdb(name: str, inputs: list[Path], flags: list[str]) -> Path:
    return link("clang", name, inputs, [*toolchain().link_flags, "-shared", "-s", *flags])


@once
def windows_parcel_program(lite: bool, linking: str, flags: tuple[str, ...] = (), version: str = "") -> WindowsProgram:
    """`version` is what protobuf's DLL claims, if not the truth."""
    release, generated = mingw_release(), parcel_code(obtain(SYSTEM), lite)
    main, messages = (
        windows_object(source, [*release.compile_flags, f"-I{generated}", *flags])
        for source in (SCHEMA.with_suffix(".cc"), generated / "parcel.pb.cc")
    )
    if linking == STATIC:
        return WindowsProgram(windows_binary("parcel.exe", [main, messages], release.link_flags(lite)))
    dlls = [protobuf_dll(lite, version or release.version)]
    if linking == BOTH_DLLS:
        dlls.append(_dll_without_pdb("messages.dll", [messages, *dlls], []))
    inputs = [main, *dlls] if linking == BOTH_DLLS else [main, messages, *dlls]
    return WindowsProgram(windows_binary("parcel.exe", inputs), dlls=tuple(dlls))
