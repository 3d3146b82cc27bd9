"""Built against any release of libclang, dbgviz writes the same bytes."""

import pytest

from support.harness import tool
from support.harness.caching import once, scratch_directory
from support.harness.paths import FIXTURES, ONNX_HEADER
from support.harness.processes import describe, output_of, run
from support.harness.programs import ONNX_FLAGS
from support.obtain import libcxx
from support.obtain.libclang_releases import RELEASES, dbgviz_with
from support.obtain.machines import S390X
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects import onnxruntime_package
from support.subjects.sink import sink_code


def sink(name, lite=False):
    return sink_code(obtain(name), lite) / "all.h", "--", *obtain(name).compile_flags


def viewed(source, views, *flags):
    return FIXTURES / source, "--views", FIXTURES / views, "--", "-std=c++20", *flags


INPUTS = {
    "ONNX": lambda: (ONNX_HEADER, "--", *ONNX_FLAGS),
    "the kitchen sink": lambda: sink(SYSTEM),
    "the kitchen sink on 7.35.1": lambda: sink("7.35.1"),
    "the lite kitchen sink with libc++": lambda: (*sink(SYSTEM, lite=True), *libcxx.compile_flags()),
    "ONNX Runtime": lambda: (onnxruntime_package.INTERNALS, "--", *onnxruntime_package.header_flags()),
    "libstdc++": lambda: viewed("containers/standard.cc", "containers/held.toml"),
    "libc++": lambda: viewed("containers/standard.cc", "containers/held.toml", *libcxx.compile_flags()),
    "Abseil": lambda: viewed("containers/abseil.cc", "containers/held.toml"),
    "inheritance": lambda: viewed("classes/zoo.h", "classes/views.toml"),
    "rare numbers": lambda: viewed("user_views/rare_numbers.cc", "user_views/rare_numbers.toml", "-DHAS_CLANGS_FLOATS"),
    "template arguments": lambda: viewed("user_views/template_arguments.cc", "user_views/template_arguments.toml"),
    "Microsoft's ABI": lambda: viewed(
        "windows/hierarchy.h", "windows/hierarchy.toml", "--target=x86_64-pc-windows-msvc"
    ),
    "big-endian bit-fields": lambda: viewed("machines/bit_fields.cc", "machines/bit_fields.toml", *S390X.flags),
}

pytestmark = [
    pytest.mark.full,
    pytest.mark.parametrize(
        "libclang", [pytest.param(n, marks=pytest.mark.xdist_group(f"libclang-{n}")) for n in RELEASES]
    ),
]


def written_by(program, name):
    out = scratch_directory()
    result = run([program, "generate", "-o", out, *INPUTS[name]()])
    assert result.returncode == 0, describe(result)
    return {file: content.split(b"\n") for file, content in tool.contents(out).items()}


expected = once(written_by)


def test_it_is_that_release(libclang):
    assert f"libLLVM.so.{libclang}." in output_of(["ldd", dbgviz_with(libclang)]).replace("-18.so", ".so.18.")


@pytest.mark.parametrize("name", INPUTS)
def test_the_output_is_the_same(libclang, name):
    for file, lines in written_by(dbgviz_with(libclang), name).items():
        usual = expected(tool.DBGVIZ, name)[file]
        assert next((pair for pair in zip(lines, usual) if pair[0] != pair[1]), len(lines)) == len(usual), file
