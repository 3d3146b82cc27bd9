"""-p gives the layout that the build's own compiler gives. That compiler, with the same command, is the judge."""

import json
import shlex
import shutil

import pytest

from support.harness.paths import FIXTURES
from support.harness.processes import describe, output_of, run
from support.harness.tool import dbgviz, inspect_json
from support.obtain import libcxx

CLANG_CL = "/usr/lib/llvm-19/bin/clang-cl"
LIBRARY = "-DSUBJECT_HOLDS_LIBRARY_TYPES"
GCC_ONLY = (
    "-fconserve-stack -fno-var-tracking-assignments -mno-fp-ret-in-387 -Wlogical-op --param max-inline-insns-auto=9"
)

# Each is a command, and the same without what moves members.
COMMANDS = {
    "ccache": ("ccache g++ -DEXTRA=3", "g++"),
    "gcc-only-flags": (f"g++ {GCC_ONLY} -Werror -Wall -pedantic-errors -fshort-enums -MD -MT x.o -MF x.d", "g++"),
    "response-files": ("g++ @outer.rsp", "g++"),
    "relative-forced-include": ("g++ -include '../my include/extra.h'", "g++"),
    "forced-include-on-the-path": ("g++ -include extra.h", "g++"),
    "launchers": ("env LANG=C ccache ./cross-c++", "g++"),
    "long-spellings": ("g++ --include extra.h --define-macro=__SANITIZE_THREAD__", "g++ -include extra.h"),
    "wrapped-macro": ("g++ -Wp,-DEXTRA=3", "g++"),
    "undefined-again": ("g++ -D EXTRA=2 -U EXTRA", "g++ -DEXTRA=2"),
    "gcc-precompiled-header": ("g++ -Winvalid-pch -include gcc_pch.h", "g++"),
    "clang-precompiled-header": (
        "clang++-19 -Xclang -include-pch -Xclang clang_pch.h.pch -Xclang -include -Xclang clang_pch.h",
        "clang++-19",
    ),
    "gcc-address-sanitizer": ("g++ -fsanitize=address,bounds-strict", "g++"),
    "gcc-thread-sanitizer": ("g++ -fsanitize=thread", "g++"),
    "clang-address-sanitizer": ("clang++-19 -fsanitize=address -fno-sanitize-ignorelist", "clang++-19"),
    "standard": ("g++ -std=c++2a", "g++"),
    "debug-containers": (f"g++ {LIBRARY} -D_GLIBCXX_DEBUG", f"g++ {LIBRARY}"),
    "packed": ("g++ -fpack-struct=2", "g++"),
    "32-bit": ("g++ -m32", "g++"),
    "target": ("clang++-19 -target armv7-linux-gnueabihf", "clang++-19"),
    "compiler-with-its-own-target": ("./cross-c++", "g++"),
    "clang-cl": (f"{CLANG_CL} /nologo /W4 /WX /EHsc /MDd /D EXTRA#2 /std:c++20 /Zp4", f"{CLANG_CL}"),
    "clang-cl-32-bit": (f"{CLANG_CL} -m32 /FIextra.h -MDd -MT", f"{CLANG_CL} /FIextra.h"),
    "clang-cl-default-standard": (CLANG_CL, f"{CLANG_CL} /std:c++17"),
    "cl": ("Hostx64/x86/cl.exe /DEXTRA=2 /MDd /permissive- /Zc:__cplusplus", "Hostx64/x64/cl.exe /DEXTRA=2 /MDd"),
}


def write_script(path, line):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec {line} "$@"\n')
    path.chmod(0o755)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    root = tmp_path_factory.mktemp("my projéct")
    build, include = root / "build", root / "my include"
    build.mkdir()
    include.mkdir()
    shutil.copy(FIXTURES / "build_flags/subject.h", include)
    (include / "extra.h").write_text("#define EXTRA 5\nstruct Unguarded {};\n")
    (root / "main.cc").write_text('#include "subject.h"\n')
    (build / "outer.rsp").write_text("@inner.rsp\r\n")
    (build / "inner.rsp").write_text('"-DEXTRA=(1 + 1)"')
    for compiler, name, suffix in (("g++", "gcc_pch.h", "gch"), ("clang++-19", "clang_pch.h", "pch")):
        (build / name).write_text("#pragma once\n#define EXTRA 7\n")
        output_of([compiler, "-x", "c++-header", name, "-o", f"{name}.{suffix}"], build)
    write_script(build / "cross-c++", "clang++-19 --target=i686-linux-gnu")
    # Stand-ins for cl, which cannot run here.
    write_script(build / "Hostx64/x86/cl.exe", f"{CLANG_CL} -m32")
    write_script(build / "Hostx64/x64/cl.exe", CLANG_CL)
    return build


def whole_command(command, source):
    if "cl.exe" in command or "clang-cl" in command:
        return f'{command} /I "../my include" /Fomain.obj /c {source}'
    return f'{command} "-I../my include" -o main.o -c {source}'


def layout(build, command, place):
    entry = {"directory": str(build), "file": "../main.cc", "command": whole_command(command, "../main.cc")}
    (place / "compile_commands.json").write_text(json.dumps([entry]))
    result = dbgviz("inspect", "--json", "--type", "Subject", build.parent / "my include/subject.h", "-p", place)
    assert (result.returncode, result.stderr) == (0, ""), describe(result)
    report = json.loads(result.stdout)
    return report["size"], {member["name"]: member["offset"] for member in report["members"]}


def judge(build, command, size, offsets, place):
    claims = [f"sizeof(Subject) == {size}", *(f"__builtin_offsetof(Subject, {n}) == {at}" for n, at in offsets.items())]
    (place / "judge.cc").write_text('#include "subject.h"\n' + "".join(f'static_assert({c}, "");\n' for c in claims))
    source = shlex.quote(str(place / "judge.cc"))
    is_msvc = "/Fo" in whole_command(command, "")
    return run(
        shlex.split(whole_command(command, f"-- {source}" if is_msvc else source)), build, {"CCACHE_DISABLE": "1"}
    )


def assert_layout_is_the_compilers(command, plainer, build, tmp_path):
    size, offsets = layout(build, command, tmp_path)
    verdict = judge(build, command, size, offsets, tmp_path)
    assert verdict.returncode == 0, describe(verdict)
    assert "static" in judge(build, plainer, size, offsets, tmp_path).stderr


@pytest.mark.xdist_group("build-flags")
@pytest.mark.parametrize("name", COMMANDS)
def test_layout_is_the_compilers(name, build, tmp_path):
    assert_layout_is_the_compilers(*COMMANDS[name], build, tmp_path)


@pytest.mark.xdist_group("build-flags")
def test_layout_with_libcxx_is_the_compilers(build, tmp_path):
    plainer = f"clang++-19 {LIBRARY}"
    assert_layout_is_the_compilers(f"{plainer} {shlex.join(libcxx.compile_flags())}", plainer, build, tmp_path)


def test_flags_after_the_dashes_win(tmp_path):
    header = FIXTURES / "build_flags/subject.h"
    (tmp_path / "main.cc").write_text(f'#include "{header}"\n')
    entry = {"directory": str(tmp_path), "file": "main.cc", "arguments": ["g++", "-DEXTRA=1", "-c", "main.cc"]}
    (tmp_path / "compile_commands.json").write_text(json.dumps([entry]))
    report = inspect_json("Subject", header, "-p", tmp_path, "--", "-DEXTRA=9")
    assert [member["size"] for member in report["members"] if member["name"] == "extra"] == [36]
