"""Headers are read for Windows and macOS. Microsoft's library, Apple's SDK and xcrun are stand-ins."""

import json
import os
import shutil

import pytest

from support.harness.paths import DBGVIZ
from support.harness.processes import describe, run
from support.harness.tool import generate

WINDOWS = "--target=x86_64-pc-windows-msvc"
MAC = "--target=arm64-apple-macos14"
LIBRARY_FROM_THE_FUTURE = """
#if __clang_major__ < 1000 && !defined(_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH)
#error This stand-in for Microsoft's library wants a newer clang.
#endif
struct Stored { long number; };
"""


def inspect_box(folder, header, *arguments, **environment):
    (folder / "box.h").write_text(header)
    return run([DBGVIZ, "inspect", "--json", "--type", "Box", "box.h", *arguments], folder, environment)


def size_in(result):
    assert (result.returncode, result.stderr) == (0, ""), describe(result)
    return json.loads(result.stdout)["size"]


def write_database(folder, *command):
    (folder / "main.cc").write_text('#include "box.h"\n')
    entry = {"directory": str(folder), "file": "main.cc", "arguments": [*command, "-c", "main.cc"]}
    (folder / "compile_commands.json").write_text(json.dumps([entry]))


@pytest.mark.parametrize(
    ("target", "size"),
    [
        ("x86_64-pc-windows-msvc", 16),
        ("i686-pc-windows-msvc", 8),
        ("x86_64-w64-mingw32", 16),
        ("arm64-apple-macos14", 16),
        ("armv7-none-eabi", 8),
    ],
)
def test_builtin_headers_are_found_for_any_target(tmp_path, target, size):
    header = "#include <stdarg.h>\n#include <stddef.h>\nstruct Box { size_t count; va_list rest; };\n"
    assert size_in(inspect_box(tmp_path, header, "--", f"--target={target}", "-ffreestanding")) == size


def test_the_users_builtin_headers_win(tmp_path):
    (tmp_path / "own/include").mkdir(parents=True)
    (tmp_path / "own/include/stddef.h").write_text("typedef char own_t[3];\n")
    header = "#include <stddef.h>\nstruct Box { own_t count; };\n"
    assert size_in(inspect_box(tmp_path, header, "--", WINDOWS, "-resource-dir", "own")) == 3


@pytest.mark.parametrize("compiler", [None, "cl.exe", "clang-cl"])
def test_a_microsoft_library_may_be_newer_than_libclang(tmp_path, compiler):
    (tmp_path / "library").mkdir()
    (tmp_path / "library/stored").write_text(LIBRARY_FROM_THE_FUTURE)
    if compiler:
        write_database(tmp_path, compiler)
    header = "#include <stored>\nstruct Box { Stored stored; };\n"
    arguments = ("-p", ".") if compiler else ("--", WINDOWS)
    assert size_in(inspect_box(tmp_path, header, *arguments, INCLUDE=f"{tmp_path}/none;{tmp_path}/library")) == 4


def test_a_trait_that_libclang_lacks_is_an_error_only_when_a_type_asks_it(tmp_path):
    trait = "template <class T> constexpr bool kIs = __builtin_is_implicit_lifetime(T);\n"
    assert size_in(inspect_box(tmp_path, trait + "struct Box { char bytes[3]; };\n", "--", WINDOWS)) == 3
    result = inspect_box(tmp_path, trait + "struct Box { char bytes[1 + kIs<int>]; };\n", "--", WINDOWS)
    if "needs_a_newer_libclang" in result.stderr:
        assert result.returncode == 2
    else:  # From release 20, libclang has it.
        assert size_in(result) == 2


@pytest.mark.parametrize(("compiler", "size"), [("cl", 8), (r"C:\bin\Hostx64\x86\CL.EXE", 4)])
def test_cl_may_be_named_where_it_cannot_run(tmp_path, compiler, size):
    assert size_in(inspect_box(tmp_path, "struct Box { PART part; };\n", "--", compiler, "/DPART=void*")) == size


@pytest.mark.parametrize(
    ("target", "header", "remedy"),
    [
        (WINDOWS, "string", "INCLUDE"),
        (WINDOWS, "Windows.h", "INCLUDE"),
        (WINDOWS, "mine.h", "-I<folder>"),
        (MAC, "string", "-isysroot"),
        ("--target=x86_64-linux-gnu", "mine", "-I<folder>"),
        ("--target=s390x-linux-gnu", "limits", "--sysroot=<folder>"),
    ],
)
def test_a_missing_header_has_the_remedy_of_its_system(tmp_path, target, header, remedy):
    result = inspect_box(tmp_path, f"#include <{header}>\n", "--", target, "-nostdlibinc")
    assert remedy in result.stderr.partition("remedy: ")[2], describe(result)


def test_check_says_that_the_folder_is_for_another_machine(tmp_path):
    (tmp_path / "box.h").write_text("struct Box { int count; };\n")
    (tmp_path / "box.toml").write_text('[[view]]\ntype = "Box"\nsummary = "{count}"\n')
    inputs = ("box.h", "--views", "box.toml")
    generate(tmp_path, *inputs, "--", "--target=s390x-linux-gnu", cwd=tmp_path)
    said = run([DBGVIZ, "generate", *inputs, "--check", "--", "--target=aarch64-linux-gnu"], tmp_path).stdout
    assert "the folder is for s390x-unknown-linux-gnu, and these flags are for aarch64-unknown-linux-gnu" in said


def test_protoc_finds_its_headers_and_schemas_in_vcpkgs_tree(tmp_path):
    (tmp_path / "tools/protobuf").mkdir(parents=True)
    shutil.copy(shutil.which("protoc"), tmp_path / "tools/protobuf")
    shutil.copytree("/usr/include/google/protobuf", tmp_path / "include/google/protobuf")
    (tmp_path / "src").mkdir()
    (tmp_path / "src/a.proto").write_text('syntax = "proto3";\nimport "google/protobuf/empty.proto";\nmessage A {}\n')
    generate(tmp_path, "src/a.proto", "--protoc", "tools/protobuf/protoc", "--depfile", "a.d", cwd=tmp_path)
    assert f"{tmp_path}/include/google/protobuf/empty.pb.h" in (tmp_path / "a.d").read_text()


@pytest.fixture
def mac(tmp_path):
    """Three SDKs, each with its own size of one type, and the PATH to an xcrun that names the first."""
    for size, name in enumerate(("default sdk", "named", "from-environment"), 1):
        (tmp_path / name / "usr/include").mkdir(parents=True)
        (tmp_path / name / "usr/include/sdk.h").write_text(f"struct Box {{ char bytes[{size}]; }};\n")
    (tmp_path / "xcrun").write_text(f"#!/bin/sh\necho 'xcrun: a warning' >&2\necho '{tmp_path}/default sdk'\n")
    (tmp_path / "xcrun").chmod(0o755)
    return f"{tmp_path}:{os.environ['PATH']}"


@pytest.mark.parametrize(
    ("flags", "size"),
    [
        ((MAC,), 1),
        (("-target", "x86_64-apple-darwin23"), 1),
        ((MAC, "-isysroot", "named"), 2),
        ((MAC, "--sysroot=named"), 2),
    ],
)
def test_xcrun_names_the_sdk_unless_a_flag_does(tmp_path, mac, flags, size):
    assert size_in(inspect_box(tmp_path, "#include <sdk.h>\n", "--", *flags, PATH=mac)) == size


def test_sdkroot_wins_over_xcrun(tmp_path, mac):
    sdk = str(tmp_path / "from-environment")
    assert size_in(inspect_box(tmp_path, "#include <sdk.h>\n", "--", MAC, PATH=mac, SDKROOT=sdk)) == 3


def test_the_sdk_is_not_used_for_another_system(tmp_path, mac):
    result = inspect_box(tmp_path, "#include <sdk.h>\n", "--", MAC, "--target=x86_64-linux-gnu", PATH=mac)
    assert "'sdk.h' file not found" in result.stderr


def test_a_mac_build_gives_its_architecture_and_frameworks(tmp_path):
    for folder, name in (("sdk/System/Library/Frameworks", "System"), ("own", "Own")):
        headers = tmp_path / folder / f"{name}.framework/Headers"
        headers.mkdir(parents=True)
        (headers / "part.h").write_text(f"struct {name} {{ long double number; }};\n")
    header = "#include <System/part.h>\n#include <Own/part.h>\nstruct Box { System system; Own own; };\n"
    for architecture, size in (("arm64", 16), ("x86_64", 32)):
        write_database(
            tmp_path, "clang++-19", "--target=x86_64-apple-darwin", "-arch", architecture, "-isysroot", "sdk", "-Fown"
        )
        assert size_in(inspect_box(tmp_path, header, "-p", ".")) == size
