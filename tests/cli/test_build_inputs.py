"""-p: which files it reads, with whose flags, and what it says of a database that it cannot use."""

import json
import os
import pty
import re
import shutil
import subprocess

import pytest

from support.harness.paths import DBGVIZ, FIXTURES, ONNX_HEADER
from support.harness.processes import describe, output_of, run
from support.harness.programs import generated_code
from support.harness.tool import contents, dbgviz, generate, inspect_json
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.pages import example
from support.subjects import grpc_service

SUBJECT = FIXTURES / "build_flags/subject.h"


def write_build(folder, sources):
    """`sources` gives each name's text and flags."""
    entries = []
    for name, (text, *flags) in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        arguments = ["g++", *map(str, flags), "-o", f"objects/{name}.o", "-c", name]
        entries.append({"directory": str(folder), "file": name, "arguments": arguments})
    (folder / "compile_commands.json").write_text(json.dumps(entries, indent=1))
    return folder


def extra_size(*arguments):
    return next(each["size"] for each in inspect_json("Subject", *arguments)["members"] if each["name"] == "extra")


def test_with_no_input_every_message_of_the_build_is_covered(tmp_path):
    generated = generated_code(obtain(SYSTEM))
    write_build(
        tmp_path,
        {
            "plain.c": ("#error C is not read",),
            "a.cc": ('#include "a.h"\n#ifdef NEVER\n#include "shop.pb.h"\n#endif\nint broken = "";', f"-I{generated}"),
            "b.cc": (f"#define ONNX_API\n#include <onnx/{ONNX_HEADER.name}>\n", "-O2"),
        },
    )
    (tmp_path / "a.h").write_text("#include <inventory.pb.h>\n")
    natvis = (generate(tmp_path / "out", "-p", tmp_path) / "visualizers.natvis").read_text()
    assert 'Name="inventory::' in natvis
    assert 'Name="onnx::NodeProto"' in natvis
    assert "shop::Order" not in natvis
    assert str(tmp_path) not in (tmp_path / "out/printers.py").read_text()


@pytest.mark.thorough
def test_a_build_with_a_service_covers_grpc(tmp_path):
    write_build(
        tmp_path, {"server.cc": ('#include "checkout.grpc.pb.h"\n', f"-I{grpc_service.generated_code(SYSTEM)}")}
    )
    natvis = (generate(tmp_path / "out", "-p", tmp_path) / "visualizers.natvis").read_text()
    assert ('Name="shop::Order"' in natvis, 'Name="grpc::ServerContext"' in natvis) == (True, True)


@pytest.mark.parametrize("folder", ["CMakeFiles/{}.dir", ".o/{}", "src/{}.p", "bazel-out/bin/_objs/{}"])
def test_two_targets_headers_are_read_apart(folder, tmp_path):
    """Each alone is right, and together they declare one name twice. Only the object paths tell the targets apart."""
    entries = []
    for name, declaration in (("one", "message Job {}"), ("two", "enum Job { A = 0; } message Task {}")):
        (tmp_path / f"{name}.proto").write_text(f'syntax = "proto3";\n{declaration}\n')
        output_of(["protoc", "--cpp_out=.", f"{name}.proto"], tmp_path)
        (tmp_path / f"{name}.cc").write_text(f'#include "{name}.pb.h"\n')
        command = f"g++ -o {folder.format(name)}/main.o -c {name}.cc"
        entries.append({"directory": str(tmp_path), "file": f"{name}.cc", "command": command})
    (tmp_path / "compile_commands.json").write_text(json.dumps(entries))
    generate(tmp_path / "out", "-p", tmp_path, "--depfile", tmp_path / "out.d")
    assert {"Job", "Task"} <= set(re.findall(r'<Type Name="(\w+)"', (tmp_path / "out/visualizers.natvis").read_text()))


def test_with_no_input_views_find_their_classes_and_instances(tmp_path):
    shutil.copy(FIXTURES / "user_views/ring.h", tmp_path)
    write_build(
        tmp_path,
        {
            "unrelated.cc": ('int broken = "";',),
            "user.cc": ('#include "ring.h"\nint main() { demo::Ring<short> ring(2); }',),
        },
    )
    out = generate(tmp_path / "out", "-p", tmp_path, "--views", FIXTURES / "user_views/ring.toml")
    assert "demo::Ring<short>" in (out / "printers.py").read_text()


def test_a_header_gets_the_flags_of_a_source_that_includes_it(tmp_path):
    shutil.copy(SUBJECT, tmp_path)
    (tmp_path / "indirect.h").write_text('#include "subject.h"\n')
    far = ('#include "../../indirect.h"\n', "-DEXTRA=2")
    write_build(tmp_path, {"subject.cc": ("", "-DEXTRA=1"), "far/away/user.cc": far})
    assert extra_size(tmp_path / "subject.h", "-p", tmp_path) == 8
    assert extra_size(tmp_path / "subject.h", "-p", tmp_path, "--objects", "objects/subject") == 4


def test_a_header_sees_the_macros_that_its_source_defines_first(tmp_path):
    shutil.copy(SUBJECT, tmp_path)
    write_build(tmp_path, {"user.cc": ('#define EXTRA 3\n#include "subject.h"\n',)})
    assert extra_size(tmp_path / "subject.h", "-p", tmp_path) == 12


def test_a_named_header_is_read_whatever_becomes_of_the_builds_own(viewed, tmp_path):
    (tmp_path / "bad.h").write_text("int broken = {};;}")
    result = dbgviz("generate", "-o", tmp_path / "out", *viewed, "--all", tmp_path / "bad.h")
    assert result.returncode == 2
    assert "bad.h:1:" in result.stderr


def test_a_header_that_nothing_includes_gets_the_flags_of_the_nearest_source(tmp_path):
    write_build(tmp_path, {"one/a.cc": ("", "-DEXTRA=1"), "two/b.cc": ("", "-DEXTRA=2")})
    shutil.copy(SUBJECT, tmp_path / "two")
    assert extra_size(tmp_path / "two/subject.h", "-p", tmp_path / "compile_commands.json") == 8


@pytest.fixture
def viewed(tmp_path):
    """A build with one class and its view, and the arguments that generate for it."""
    shutil.copy(SUBJECT, tmp_path)
    (tmp_path / "views.toml").write_text('[[view]]\ntype = "Subject"\nsummary = "{extra[0]}"\n')
    write_build(tmp_path, {"main.cc": ('#include "subject.h"\n', "-DEXTRA=2")})
    return "-p", tmp_path, "--views", tmp_path / "views.toml"


def test_a_database_saved_on_windows_or_with_more_keys_gives_the_same(viewed, tmp_path):
    clean = contents(generate(tmp_path / "clean", *viewed))
    database = tmp_path / "compile_commands.json"
    entries = [{**entry, "directory": ".", "target": {"name": "app"}} for entry in json.loads(database.read_text())]
    database.write_text(json.dumps(entries, indent="\t"), encoding="utf-8-sig", newline="\r\n")
    assert contents(generate(tmp_path / "saved", *viewed)) == clean


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[\n{"directory": "/",\n},]', "compile_commands.json:3: error: this is not JSON"),
        ("", "this is not JSON"),
        ("{}", "not a list of compile commands"),
        ("[]", "no C++ source is compiled here"),
        ('[{"directory": "/", "file": "a.cc"}]', "entry 1 needs"),
        ('[{"directory": "/", "file": "a.cc", "arguments": [1]}]', "entry 1 needs"),
        ('[{"directory": ".", "file": "main.cc", "command": "g++ @gone.rsp"}]', "gone.rsp: error: cannot read this"),
    ],
)
def test_a_bad_database_is_refused(text, complaint, viewed, tmp_path):
    (tmp_path / "compile_commands.json").write_text(text)
    result = dbgviz("generate", "-o", tmp_path / "out", *viewed)
    assert result.returncode == 2
    assert complaint in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_missing_database_or_no_input_at_all_is_refused(tmp_path):
    assert "CMAKE_EXPORT_COMPILE_COMMANDS" in dbgviz("generate", "-p", tmp_path, cwd=tmp_path).stderr
    assert "a build with -p" in dbgviz("generate", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (('"g++"', '"gone-c++"'), "gone-c++: warning: cannot run this compiler"),
        (('"-c"', '"-fabi-version=2", "-c"'), "clang cannot follow -fabi-version=2"),
        (("[\n {", '[{"directory": ".", "file": "new.pb.cc", "command": "g++"}, {'), "not covered: there is no such"),
    ],
)
def test_what_cannot_be_followed_is_reported(change, warning, viewed, tmp_path):
    database = tmp_path / "compile_commands.json"
    database.write_text(database.read_text().replace(*change))
    result = dbgviz("generate", "-o", tmp_path / "out", *viewed)
    assert result.returncode == 0, describe(result)
    assert warning in result.stderr


def test_missing_builtin_headers_are_named(tmp_path):
    (tmp_path / "a.h").write_text("#include <stddef.h>\n")
    result = dbgviz("generate", "a.h", "--", "-nobuiltininc", cwd=tmp_path)
    assert "install them (Debian: libclang-common-19-dev)" in result.stderr


def test_make_regenerates_from_the_depfile_when_a_schema_or_its_import_changes(tmp_path):
    folder = tmp_path / "my schémas #1"
    shutil.copytree(FIXTURES / "schemas", folder)
    generate("viz", folder / "shop.proto", "--depfile", "viz.d", cwd=tmp_path)
    (tmp_path / "Makefile").write_text("viz/printers.py:\n\t@echo again\ninclude viz.d\n")
    assert "again" not in output_of(["make"], tmp_path)
    (folder / "inventory.proto").touch()
    assert "again" in output_of(["make"], tmp_path)
    assert "google/protobuf/message.h" in (tmp_path / "viz.d").read_text()


def test_the_manuals_make_recipe_works(tmp_path):
    recipe = example("docs/guide/building.md", "viz/printers.py:")
    (tmp_path / "Makefile").write_text(f"all: app-gdb.py\n%.pb.h: %.proto\n\tprotoc --cpp_out=. $<\n{recipe}")
    (tmp_path / "order.proto").write_text('syntax = "proto3";\nmessage Order { int32 id = 1; }\n')
    result = run(["make", "CXXFLAGS=-O2 -Wall"], tmp_path, {"PATH": f"{DBGVIZ.parent}:{os.environ['PATH']}"})
    assert "Covered 1 message" in result.stdout, describe(result)
    assert (tmp_path / "app-gdb.py").read_bytes() == (tmp_path / "viz/printers.py").read_bytes()
    assert run(["make", "--question"], tmp_path).returncode == 0


def test_a_long_run_names_its_steps_at_a_terminal(viewed, tmp_path):
    """The stand-in compiler is slow, so the run is long on any machine."""
    (tmp_path / "slow-c++").write_text('#!/bin/sh\nsleep 0.6\nexec g++ "$@"\n')
    (tmp_path / "slow-c++").chmod(0o755)
    database = tmp_path / "compile_commands.json"
    database.write_text(database.read_text().replace('"g++"', '"./slow-c++"'))
    ours, theirs = pty.openpty()
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
        subprocess.run([DBGVIZ, "generate", "-o", tmp_path, *viewed], stderr=terminal, check=True)
        os.set_blocking(ours, False)
        assert screen.read().startswith(b"dbgviz: scanning source 1 of 1")
