"""dbgviz.exe takes paths, variables and files as Windows has them."""

import json
import os
import shutil
from pathlib import Path

import pytest

from support.harness.processes import describe, run
from support.harness.tool import OUTPUT_FILES, contents
from support.harness.windows_tool import dbgviz_exe, executable, finish, recorder, start
from support.harness.wine import windows_path, wine_variables
from support.obtain.mingw import protobuf_for_mingw
from support.subjects.microsoft_stand_in import include_folders, library_folders

pytestmark = pytest.mark.full

# No code page has all of these, and the last takes two units of UTF-16.
ODD = "é Ж 日本 😀"
BOX = ("box.h", "--views", "box.toml")


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def make_box(folder, header="struct Box { int count; };\n"):
    return make(folder, {"box.h": header, "box.toml": '[[view]]\ntype = "Box"\nsummary = "{count}"\n'})


def unused_folder(path):
    path.mkdir()
    os.utime(path, (0, 0))
    return path


def assert_used_and_left_empty(folder):
    assert (folder.stat().st_mtime > 0, os.listdir(folder)) == (True, [])


def succeeded(result):
    assert result.returncode == 0, describe(result)
    assert "warning" not in result.stderr, describe(result)
    return result.stdout


def size_of_box(folder, *arguments, **variables):
    result = dbgviz_exe("inspect", "--json", "--type", "Box", *arguments, cwd=folder, **variables)
    return json.loads(succeeded(result))["size"]


def test_every_path_may_be_any_unicode(tmp_path):
    """The program is a copy of its folder, as on another machine."""
    root = tmp_path / ODD
    tool = shutil.copytree(executable().parent, root / f"tool {ODD}") / "dbgviz.exe"
    entry = {
        "directory": windows_path(root / f"build {ODD}"),
        "file": rf"..\{ODD}.cc",
        "command": rf'cl.exe "@{ODD}.rsp" /c "..\{ODD}.cc"',
    }
    files = {
        f"{ODD}.cc": f"#include <{ODD}.h>\n",
        f"own {ODD}/{ODD}.h": "#include <stdarg.h>\n#include <part.h>\nstruct Box { Part count; va_list rest; };\n",
        f"system {ODD}/part.h": "typedef int Part;\n",
        f"{ODD}.toml": f'[[view]]\ntype = "Box"\nsummary = "{ODD} {{count}}"\n',
        f"build {ODD}/{ODD}.rsp": rf'"/I..\own {ODD}"',
        f"build {ODD}/compile_commands.json": json.dumps([entry]),
    }
    scratch = unused_folder(make(root, files) / f"temp {ODD}")
    command = [tool, "generate", "-p", f"build {ODD}", "--views", f"{ODD}.toml", "-o", f"out {ODD}"]
    variables = {"TMP": windows_path(scratch), "INCLUDE": windows_path(root / f"system {ODD}")}

    printed = succeeded(finish(start([*command, "--depfile", f"{ODD}.d"], root, variables)))
    assert f"  GDB            source out {ODD}/printers.py\n" in printed
    assert f"{ODD} {{" in (root / f"out {ODD}/visualizers.natvis").read_text()
    assert f"Z:{root}/system {ODD}/part.h".replace(" ", "\\ ") in (root / f"{ODD}.d").read_text()
    assert_used_and_left_empty(scratch)
    assert succeeded(finish(start([*command, "--check"], root, variables))) == f"out {ODD} is up to date.\n"


def test_protoc_gets_any_unicode_path(tmp_path):
    """This protoc.exe reads its command line in a legacy code page. It lies as vcpkg installs it."""
    *c_headers, protobuf = include_folders()
    root = make(tmp_path / ODD, {f"in {ODD}/common.proto": 'syntax = "proto3";\nmessage Common {}\n'})
    imports = 'import "common.proto";\nimport "google/protobuf/empty.proto";\n'
    make(root, {"order.proto": f'syntax = "proto3";\n{imports}message Order {{ Common common = 1; }}\n'})
    shutil.copytree(protobuf, root / "vcpkg/include")
    (root / "vcpkg/tools/protobuf").mkdir(parents=True)
    shutil.copy(protobuf_for_mingw() / "protoc.exe", root / "vcpkg/tools/protobuf")
    arguments = ("order.proto", "--proto-path", f"in {ODD}", "--protoc", r"vcpkg\tools\protobuf\protoc")
    flags = [f"-isystem{windows_path(folder)}" for folder in library_folders()]
    variables = {"TMP": windows_path(unused_folder(root / "temp")), "INCLUDE": ";".join(map(windows_path, c_headers))}
    assert "Covered 3 messages" in succeeded(dbgviz_exe("generate", *arguments, "--", *flags, cwd=root, **variables))
    assert_used_and_left_empty(root / "temp")

    make(root, {"order.proto": 'syntax = "proto3";\nmessage Order { Absent absent = 1; }\n'})
    refusal = dbgviz_exe("generate", *arguments, cwd=root, **variables).stderr
    assert refusal.startswith(f'{windows_path(root / "order.proto")}:2:17: error: "Absent" is not defined.\n  remedy: ')


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((f"{ODD}.h",), f"{ODD}.h: error: cannot read the file: No such file or directory\n"),
        (("box.h", "--natvis-stl", ODD), f"--natvis-stl: {ODD} not in "),
        (("absent*.h",), "absent*.h: error: no file matches this pattern"),
        (("a.proto", "--protoc", "wrapper.bat"), "cannot find the program 'wrapper.bat'"),
        (("a.proto", "--protoc", r".\text.exe"), "protoc failed: cannot start it: Windows error "),
    ],
)
def test_a_refusal_names_what_was_given(tmp_path, arguments, complaint):
    make(make_box(tmp_path), {"a.proto": "", "wrapper.bat": "", "text.exe": "no program"})
    result = dbgviz_exe("generate", *arguments, cwd=tmp_path, PATH=windows_path(tmp_path))
    assert result.returncode == 2
    assert complaint in result.stderr


def test_a_temporary_folder_that_cannot_be_used_is_named(tmp_path):
    result = dbgviz_exe("generate", *BOX, cwd=make_box(tmp_path), TMP=windows_path(tmp_path / "box.h"))
    assert result.returncode == 2
    assert "box.h" in result.stderr


def test_a_project_may_be_on_a_network_share(tmp_path):
    """A link stands in for the share. Wine looks for one in this folder."""
    server = f"server{os.getpid()}"
    shares = Path(wine_variables()["WINEPREFIX"]) / "dosdevices/unc" / server
    shares.mkdir(parents=True)
    try:
        (shares / "work").symlink_to(make_box(tmp_path / "share"))
        share = rf"\\{server}\work"
        arguments = (rf"{share}\box.h", "--views", rf"{share}\box.toml", "-o", rf"{share}\out")
        succeeded(dbgviz_exe("generate", *arguments, cwd=tmp_path, TMP=share))
    finally:
        shutil.rmtree(shares)
    assert sorted(os.listdir(tmp_path / "share/out")) == sorted(OUTPUT_FILES)


def test_include_names_the_system_headers_in_order(tmp_path):
    make(tmp_path, {"one/vector": "typedef char Part[1];\n", "two/vector": "typedef char Part[2];\n"})
    make_box(tmp_path, "#include <vector>\nstruct Box { Part count; };\n")
    one, two = (windows_path(tmp_path / name) for name in ("one", "two"))
    assert size_of_box(tmp_path, "box.h", INCLUDE=rf"C:\absent;{one};{two};") == 1
    assert size_of_box(tmp_path, "box.h", INCLUDE=f"{two};{one}") == 2
    assert "Developer Command Prompt" in dbgviz_exe("generate", *BOX, cwd=tmp_path).stderr


def test_the_newest_microsoft_library_may_use_builtins_of_clang_19(tmp_path):
    library = """
        template <class A, class B> constexpr bool kAlike = __is_layout_compatible(A, B);
        template <class A, class B> constexpr bool kFirst = __is_pointer_interconvertible_base_of(A, B);
        template <class A, class B> constexpr bool kDangles = __reference_converts_from_temporary(A, B);
        constexpr int checked(int n) { if (n < 0) __builtin_verbose_trap("library", "negative"); return n; }
    """
    make_box(
        tmp_path, library + "struct Box { char count[checked(4) + kDangles<int&&, long> + kDangles<int&, int&>]; };"
    )
    assert size_of_box(tmp_path, "box.h") == 5
    make_box(tmp_path, library + "struct Box { char count[1 + kAlike<int, int>]; };")
    assert "needs_a_newer_libclang" in dbgviz_exe("generate", *BOX, cwd=tmp_path).stderr


def test_a_bare_cl_has_the_target_of_the_one_on_path(tmp_path):
    make(make_box(tmp_path, "struct Box { void* count; };\n"), {"x86/cl.exe": "", "x64/cl.exe": ""})
    for machine, size in (("x86", 4), ("x64", 8)):
        assert size_of_box(tmp_path, "box.h", "--", "cl", "/MD", PATH=windows_path(tmp_path / machine)) == size


def test_a_header_is_found_in_the_build_whatever_its_case(tmp_path):
    make(tmp_path, {"a.cc": "", "b.cc": '#include "BOX.H"\n'})
    make_box(tmp_path, "struct Box { char count[SIZE]; };\n")
    entries = [
        {
            "directory": windows_path(tmp_path),
            "file": name,
            "command": rf"C:\bin\SCCACHE.EXE CL.EXE /DSIZE={size} {name}",
        }
        for name, size in (("a.cc", 1), ("b.cc", 2))
    ]
    make(tmp_path, {"compile_commands.json": json.dumps(entries)})
    assert size_of_box(tmp_path, "box.h", "-p", ".") == 2


def test_wildcards_in_inputs_are_expanded(tmp_path):
    make(make_box(tmp_path), {"in/1.h": "typedef int Part;\n", "in/2.h": "struct Box { Part count[3]; };\n"})
    (tmp_path / "in/folder.h").mkdir()
    assert size_of_box(tmp_path, r"in\*.h") == 12


def test_a_compiler_gets_its_arguments_as_they_are(tmp_path):
    flags = ["-fa b", '-f"quoted"', "-fends\\", '-fa\\\\"b', "-fa b\\\\", "-f%PATH%&^|"]
    shutil.copy(recorder(), make_box(tmp_path) / "g++.exe")
    result = dbgviz_exe("generate", *BOX, "--", r".\g++", *flags, cwd=tmp_path, RECORD="record")
    assert "cannot run this compiler" in result.stderr
    assert (tmp_path / "record").read_text().splitlines()[: len(flags)] == flags


def test_ninja_understands_the_depfile(tmp_path):
    """Linux's Ninja reads it with the same parser."""
    make(tmp_path, {"my part.h": "typedef int Part;\n"})
    make_box(tmp_path, '#include "my part.h"\nstruct Box { Part count; };\n')
    succeeded(dbgviz_exe("generate", *BOX, "-o", r".\out", "--depfile", r"out\deps.d", cwd=tmp_path))
    rule = "rule keep\n  command = true\n  depfile = out/deps.d\n  deps = gcc\nbuild out/printers.py: keep\n"
    make(tmp_path, {"build.ninja": rule})
    succeeded(run(["ninja"], tmp_path))
    read = [line.strip() for line in run(["ninja", "-t", "deps"], tmp_path).stdout.splitlines()[1:] if line]
    assert read == [f"Z:{tmp_path}/{name}" for name in ("box.h", "box.toml", "my part.h")]


def test_old_output_is_replaced_even_if_it_is_read_only(tmp_path):
    make(make_box(tmp_path), {f"out/{name}": "old" for name in OUTPUT_FILES})
    (tmp_path / "out/printers.py").chmod(0o444)
    succeeded(dbgviz_exe("generate", *BOX, "-o", "out", cwd=tmp_path))
    assert {name: b"Box" in text for name, text in contents(tmp_path / "out").items()} == dict.fromkeys(
        OUTPUT_FILES, True
    )


def test_an_output_file_that_is_open_leaves_all_the_old_ones(tmp_path):
    make(make_box(tmp_path), {f"out/{name}": "old" for name in OUTPUT_FILES})
    with start([recorder()], tmp_path, {"RECORD": "out/visualizers.natvis", "LINGER": "600"}) as holder:
        try:
            assert holder.stdout.readline().strip() == b"recorded"
            result = dbgviz_exe("generate", *BOX, "-o", "out", cwd=tmp_path)
        finally:
            holder.kill()
    assert result.returncode == 2
    assert r"out\visualizers.natvis: error: cannot replace the file" in result.stderr
    assert contents(tmp_path / "out") == dict.fromkeys(OUTPUT_FILES, b"old")


def test_the_stack_is_as_large_as_on_linux(tmp_path):
    """libclang recurses once for each term, which takes more than Windows' usual megabyte."""
    make(tmp_path, {"sum.cc": f"struct Box {{ int count; }};\nint sum(int x) {{ return x{'+x' * 4000}; }}\n"})
    assert size_of_box(tmp_path, "sum.cc") == 4
