"""A GCC build may include any header of GCC's own folder. g++ says which it accepts, and judges every layout."""

import json
import re
import shlex
from pathlib import Path

import pytest

from support.harness.processes import describe, output_of, run
from support.harness.tool import dbgviz, generate
from support.obtain.conda import conda_prefix

VIEW = '[[view]]\ntype = "Probe<$T>"\nsummary = "{first}"\n'
PROBE = "template <typename T> struct Probe { char first; T held; char last; };\n"
TYPEDEF = re.compile(r"^\s*typedef\b[^;{(]*?\b(\w+)\s*(?:__attribute__[^;]*)?;|^\s*}\s*(\w+);", re.MULTILINE)
# The intrinsics' own helpers, which a program has no reason to name, and a struct that ends in an open array.
LEFT_OUT = re.compile(r"__v\d+(?!sf)\w+|__x86_\w+|CFI_cdesc_t")
WIDEST = ["-march=sapphirerapids", "-fopenmp", "-fopenacc"]


def own_folder(compiler):
    return Path(output_of([compiler, "-print-file-name=include"]).strip())


def accepts(command, text, place):
    (place / "tried.cc").write_text(text)
    return run([*command, "-fsyntax-only", "tried.cc"], place)


def includes(headers):
    return "".join(f"#include <{name}>\n" for name in headers)


def own_headers(command, place):
    """Those that the preprocessor lets a source include. The others are reached through <x86intrin.h>."""
    folder = own_folder(command[0])
    names = sorted(str(path.relative_to(folder)) for path in folder.rglob("*.h") if "c++" not in path.parts)
    for number, name in enumerate(names):
        (place / f"only{number}.cc").write_text(includes([name]))
    return [name for n, name in enumerate(names) if run([*command, "-M", f"only{n}.cc"], place).returncode == 0]


def declared_types(command, text, place):
    """The types that the headers of GCC's folder name, and that a member can have."""
    (place / "listed.cc").write_text(text)
    parts = re.split(r'^# \d+ "(.*)".*\n', output_of([*command, "-E", "listed.cc"], place), flags=re.MULTILINE)
    folder = str(own_folder(command[0]))
    own = "".join(
        body for file, body in zip(parts[1::2], parts[2::2]) if file.startswith(folder) and "/c++/" not in file
    )
    names = sorted({name for pair in TYPEDEF.findall(own) for name in pair if name and not LEFT_OUT.fullmatch(name)})
    trials = "".join(f"struct Trial{n} {{ {name} held; }};\n" for n, name in enumerate(names))
    refused = re.findall(
        r"trials:(\d+):\d+: error", accepts(command, f'{text}#line 1 "trials"\n{trials}', place).stderr
    )
    return [name for line, name in enumerate(names, 1) if str(line) not in refused]


def write_build(command, text, place):
    (place / "main.cc").write_text(text)
    (place / "views.toml").write_text(VIEW)
    entry = {"directory": str(place), "file": "main.cc", "arguments": [*map(str, command), "-c", "main.cc"]}
    (place / "compile_commands.json").write_text(json.dumps([entry]))
    return "-p", place, "--views", place / "views.toml"


def assert_generates_with_the_compilers_layout(command, text, types, place):
    """Each type stands between two chars in a struct of its own, so its size and its alignment both show."""
    members = "".join(f"  struct {{ char first; {name} held; char last; }} in{n};\n" for n, name in enumerate(types))
    text += f"{PROBE}struct Subject {{\n{members}  char last;\n}};\nvoid use() {{ Probe<Subject> probe; }}\n"
    arguments = write_build(command, text, place)
    assert "Probe<Subject>" in (generate(place / "out", *arguments) / "printers.py").read_text()

    result = dbgviz("inspect", "--json", "--type", "Subject", *arguments)
    assert result.returncode == 0, describe(result)
    found = json.loads(result.stdout)["members"]
    assert len(found) == len(types) + 1
    for name, member in zip([*types, "char"], found):
        size, offset = f"sizeof(Subject::{member['name']})", f"__builtin_offsetof(Subject, {member['name']})"
        text += f'static_assert({size} == {member["size"]} && {offset} == {member["offset"]}, "{name}");\n'
    verdict = accepts(command, text, place)
    assert verdict.returncode == 0, re.findall("error: .*", verdict.stderr)


def together(headers):
    """Leaves out what declares the C library's names again, and Objective-C's."""
    return [name for name in headers if name != "stdint-gcc.h" and not name.startswith("objc/")]


@pytest.mark.thorough
def test_all_the_headers_together(tmp_path):
    text = includes([*together(own_headers(["g++"], tmp_path)), "memory"])
    assert {"omp.h", "quadmath.h", "stdatomic.h", "unwind.h", "x86intrin.h"} <= set(re.findall("<(.*)>", text))
    for command in (["g++"], ["g++", *WIDEST]):
        types = declared_types(command, text, tmp_path)
        assert {"omp_lock_t", "__m512", "__m64_u", "sysv_va_list", "max_align_t"} <= set(types)
        assert_generates_with_the_compilers_layout(
            command, text, [*types, "_Unwind_Exception", "__complex128"], tmp_path
        )


@pytest.mark.full
@pytest.mark.parametrize("gcc", ["system", "16"], ids="gcc-{}".format)
def test_each_header_alone(gcc, tmp_path):
    compiler = "g++" if gcc == "system" else conda_prefix("gxx_linux-64=16") / "bin/x86_64-conda-linux-gnu-g++"
    command = [compiler, *WIDEST]
    texts = [includes([name]) for name in own_headers(command, tmp_path)]
    accepted = [text for text in texts if accepts(command, text, tmp_path).returncode == 0]
    assert len(accepted) > 40
    for text in accepted:
        assert_generates_with_the_compilers_layout(command, text, declared_types(command, text, tmp_path), tmp_path)


CASES = {
    "part-of-the-intrinsics": ("g++ -mclzero", "#include <clzerointrin.h>\n#include <mwaitintrin.h>\n", ["char"]),
    "fast-integers": ("g++", "#include <stdint-gcc.h>\n", ["int_fast16_t", "uint_fast32_t"]),
    "freestanding": ("g++ -ffreestanding", "#include <stdint.h>\n", ["int_fast16_t", "uint_fast32_t"]),
    "32-bit": ("g++ -m32", "#include <stddef.h>\n", ["max_align_t", "__float80", "__float128"]),
    "atomics-of-cpp23": ("g++ -std=c++23", "#include <stdatomic.h>\n", ["atomic_long", "atomic_flag"]),
    "sizing-macros": ("g++ -mavx -fopenmp", "typedef char A[__BIGGEST_ALIGNMENT__], B[_OPENMP % 97];\n", ["A", "B"]),
    "processor-that-clang-lacks": ("g++ -march=nano-3000", "typedef char A[__SSE4_1__];\n", ["A"]),
    "pragma-that-clang-refuses": (
        "g++ -fopenmp",
        "void f() {\n#pragma omp parallel proc_bind(primary)\n#pragma omp masked filter(0)\n"
        "#pragma omp scope\n;\n#pragma omp for\nfor (int i = 0; i != 4; i = i + 1);\n}\n",
        ["char"],
    ),
    "builtins-that-clang-lacks": (
        "g++ -mavx512er",
        "#include <immintrin.h>\n__m512 f(__m512 x) { __m512 y = _mm512_rcp28_ps(x); return y; }\n"
        f"void g(int i) {{ {'i = __builtin_speculation_safe_value(i);' * 30} }}\n",
        ["__m512"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_where_clang_and_gcc_differ(name, tmp_path):
    command, text, types = CASES[name]
    assert_generates_with_the_compilers_layout(shlex.split(command), text, types, tmp_path)


def test_a_build_that_names_gccs_folder_itself(tmp_path):
    command = ["g++", "-nostdinc", "-ffreestanding", "-isystem", own_folder("g++")]
    text = includes(["mmintrin.h", "omp.h"])
    assert_generates_with_the_compilers_layout(command, text, ["__m64", "omp_nest_lock_t"], tmp_path)


@pytest.mark.parametrize(
    "declaration",
    [
        "struct Odd { decltype(__builtin_speculation_safe_value(1L)) held; };",
        "auto f() { return __builtin_speculation_safe_value(1L); }\nstruct Odd { decltype(f()) held; };",
        "template <class T> struct Odd { decltype(__builtin_speculation_safe_value(T())) held; };\n"
        "void f() { Odd<long> odd; }",
        "void f() { struct Odd { decltype(__builtin_speculation_safe_value(1L)) held; } odd; }",
    ],
    ids=["member", "deduced", "instance", "local"],
)
def test_a_builtin_that_a_layout_depends_on_is_still_an_error(declaration, tmp_path):
    arguments = write_build(["g++"], f"{PROBE}Probe<int> probe;\n{declaration}\n", tmp_path)
    result = dbgviz("generate", "-o", tmp_path / "out", *arguments)
    assert result.returncode == 2
    assert "__builtin_speculation_safe_value" in result.stderr


def test_the_compiler_may_be_named_before_the_flags(tmp_path):
    write_build(["g++"], f"#include <quadmath.h>\n#include <omp.h>\n{PROBE}Probe<HELD> probe;\n", tmp_path)
    (tmp_path / "flags.rsp").write_text("-DHELD=omp_lock_t -fconserve-stack")
    inputs = [tmp_path / "main.cc", "--views", tmp_path / "views.toml"]
    assert "'-- g++ ...'" in dbgviz("generate", *inputs, cwd=tmp_path).stderr

    generate(tmp_path / "out", *inputs, "--depfile", "out.d", "--", "ccache", "g++", "@flags.rsp", cwd=tmp_path)
    assert "Probe<omp_lock_t>" in (tmp_path / "out/printers.py").read_text()
    listed = [word for word in (tmp_path / "out.d").read_text().split() if word.endswith(".h")]
    assert str(own_folder("g++") / "quadmath.h") in listed
    assert [name for name in listed if not Path(name).exists()] == []
