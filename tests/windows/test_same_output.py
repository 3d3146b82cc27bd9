"""Under wine, dbgviz.exe writes what the Linux tool writes. The two also differ in libclang, 18 against 19, and in
their own standard library. The parsed headers use a stand-in for Microsoft's."""

import json
import shutil
import subprocess

import pytest

from support.harness.paths import DBGVIZ, FIXTURES, ONNX_HEADER, SCHEMAS
from support.harness.processes import describe, output_of, run
from support.harness.programs import ONNX_FLAGS
from support.harness.tool import OUTPUT_FILES, contents
from support.harness.windows_tool import dbgviz_exe
from support.harness.wine import windows_path
from support.obtain import mingw
from support.subjects.microsoft_stand_in import TARGET, include_folders, library_folders

pytestmark = pytest.mark.full


def library_flags(spell, flag="-isystem"):
    return [f"{flag}{spell(folder)}" for folder in library_folders()]


def on_linux(folder, *arguments):
    include = ";".join(map(str, include_folders()))
    return written(run([DBGVIZ, "generate", "-o", "linux", *arguments], folder, {"INCLUDE": include}), folder / "linux")


def on_windows(folder, *arguments, **variables):
    include = ";".join(map(windows_path, include_folders()))
    result = dbgviz_exe("generate", "-o", "windows", *arguments, cwd=folder, INCLUDE=include, **variables)
    return written(result, folder / "windows")


def written(result, out):
    assert result.returncode == 0, describe(result)
    assert "warning" not in result.stderr, describe(result)
    return contents(out)


def assert_same(windows, linux, *types):
    assert sorted(windows) == sorted(OUTPUT_FILES)
    for name in OUTPUT_FILES:
        assert windows[name].splitlines(keepends=True) == linux[name].splitlines(keepends=True), name
        assert [each for each in types if each.encode() not in windows[name]] == [], name


def test_from_a_header(tmp_path):
    """Windows is the target there without being named."""
    shutil.copytree(ONNX_HEADER.parent, tmp_path / "onnx")
    windows = on_windows(tmp_path, r"onnx\onnx-ml.pb.h", "--", *ONNX_FLAGS, *library_flags(windows_path))
    linux = on_linux(tmp_path, "onnx/onnx-ml.pb.h", "--", TARGET, *ONNX_FLAGS, *library_flags(str))
    assert_same(windows, linux, "onnx::TensorProto")


def test_from_schemas(tmp_path):
    """protoc.exe is a real one, and is found on PATH."""
    schemas = [FIXTURES / f"sink/{name}.proto" for name in ("proto2", "proto3", "extensions", "known")]
    imports = ("--proto-path", include_folders()[-1])
    path = rf'C:\absent;"{windows_path(mingw.protobuf_for_mingw())}"'
    windows = on_windows(tmp_path, *schemas, *imports, "--", *library_flags(windows_path), PATH=path)
    linux = on_linux(tmp_path, *schemas, "--", TARGET, *library_flags(str))
    assert_same(windows, linux, "sink::Crowd", "google::protobuf::Timestamp")


@pytest.mark.parametrize(("machine", "triple"), [("x64", "x86_64-pc-windows-msvc"), ("x86", "i686-pc-windows-msvc")])
def test_from_a_cl_database(tmp_path, machine, triple):
    """Its command is quoted as Windows quotes, and has a response file in UTF-16, as MSBuild writes them."""
    for folder in ("my gen", "windows build", "linux build"):
        (tmp_path / folder).mkdir()
    output_of(["protoc", f"-I{SCHEMAS}", "--cpp_out=my gen", "shop.proto", "inventory.proto"], tmp_path)
    (tmp_path / "main.cc").write_bytes(b'#include "shop.pb.h"\r\n#include HEADER\r\n')
    compiler = rf"C:\Program Files\Microsoft Visual Studio\bin\Hostx64\{machine}\cl.exe"
    common = [compiler, "/nologo", "/TP", "/std:c++17", "/MD", '/DHEADER="inventory.pb.h"', "/c"]

    response = subprocess.list2cmdline(["/I..\\my gen\\", *library_flags(windows_path, "/external:I")])
    (tmp_path / "windows build/flags.rsp").write_text(f"{response}\r\n", encoding="utf-16")
    command = subprocess.list2cmdline([*common, "@flags.rsp", r"/FoCMakeFiles\app.dir\main.obj", r"..\main.cc"])
    entry = {"directory": windows_path(tmp_path / "windows build"), "file": r"..\main.cc", "command": command}
    (tmp_path / "windows build/compile_commands.json").write_text(json.dumps([entry]), encoding="utf-8-sig")

    arguments = [*common, "/I../my gen", *library_flags(str, "/external:I"), "../main.cc"]
    entry = {"directory": str(tmp_path / "linux build"), "file": "../main.cc", "arguments": arguments}
    (tmp_path / "linux build/compile_commands.json").write_text(json.dumps([entry]))

    windows = on_windows(tmp_path, "-p", "windows build", "--objects", "app.dir\\")
    assert_same(windows, on_linux(tmp_path, "-p", "linux build"), "shop::Order", "inventory::")
    assert triple.encode() in windows["printers.py"]


@pytest.mark.parametrize(
    ("source", "views"),
    [
        ("containers/standard.cc", "containers/held.toml"),
        ("classes/main.cc", "classes/views.toml"),
        ("graphs/graphs.cc", "graphs/graphs.toml"),
        ("user_views/ring.cc", "user_views/ring.toml"),
        ("user_views/template_arguments.cc", "user_views/template_arguments.toml"),
    ],
)
def test_from_a_source_for_mingw(tmp_path, source, views):
    """Here the standard library is the real one."""
    inputs = (FIXTURES / source, "--views", FIXTURES / views, "--natvis-stl", "libstdc++", "--", "-std=c++20")
    flags = (*mingw.toolchain().compile_flags, f"-I{FIXTURES}", f"-idirafter/usr/{mingw.TARGET}/include")
    windows_flags = [flag.replace("/", "Z:/", 1) for flag in flags]
    assert_same(on_windows(tmp_path, *inputs, *windows_flags), on_linux(tmp_path, *inputs, *flags))
