"""Bad input exits 2 with its place, cause and remedy, and leaves existing output untouched."""

import re

import pytest

from support.harness.paths import FIXTURES, ONNX_HEADER, SCHEMAS
from support.harness.processes import describe
from support.harness.programs import generated_code
from support.harness.tool import OUTPUT_FILES, contents, dbgviz
from support.obtain.protobuf_releases import CI_VERSIONS, SYSTEM, obtain

DIAGNOSTIC = re.compile(r"^(?P<place>.*?): error: (?P<cause>.+(?:\n .*)*?)\n  remedy: (?P<remedy>.+)", re.MULTILINE)


@pytest.fixture
def refusal(tmp_path):
    """Generates over existing output, demands a clean refusal, and gives the first diagnostic."""
    out = tmp_path / "out"
    out.mkdir()
    for name in OUTPUT_FILES:
        (out / name).write_text(f"the previous {name}")
    before = contents(out)

    def attempt(*arguments):
        result = dbgviz("generate", "-o", out, *arguments, cwd=tmp_path)
        assert (result.returncode, result.stdout) == (2, ""), describe(result)
        assert contents(out) == before
        diagnostic = DIAGNOSTIC.search(result.stderr)
        assert diagnostic, describe(result)
        return diagnostic

    return attempt


def assert_at(diagnostic, file, line=r"\d+"):
    assert re.search(rf"(^|/){re.escape(file)}:{line}(:\d+)?$", diagnostic["place"]), diagnostic[0]


@pytest.mark.parametrize("name", ["absent.pb.h", "absent.proto"])
def test_missing_input(refusal, name):
    assert name in refusal(name)[0]


def test_missing_view_file(refusal):
    assert "absent.toml" in refusal(FIXTURES / "user_views/ring.cc", "--views", "absent.toml")[0]


def test_missing_include(refusal, tmp_path):
    (tmp_path / "api.h").write_text('#pragma once\n#include "elsewhere/order.pb.h"\n')
    diagnostic = refusal("api.h")
    assert_at(diagnostic, "api.h", 2)
    assert "elsewhere/order.pb.h" in diagnostic["cause"]
    assert "-I" in diagnostic["remedy"]


def test_compile_error_is_fatal_though_the_view_would_fit(refusal, tmp_path):
    (tmp_path / "api.h").write_text('#include "ring.h"\ndemo::Ring<int> ring(1);\nstruct Job { Undeclared id; };\n')
    diagnostic = refusal("api.h", "--views", FIXTURES / "user_views/ring.toml", "--", f"-I{FIXTURES / 'user_views'}")
    assert_at(diagnostic, "api.h", 3)
    assert "Undeclared" in diagnostic["cause"]


def test_header_with_nothing_to_show(refusal, tmp_path):
    (tmp_path / "plain.h").write_text("int answer();\n")
    diagnostic = refusal("plain.h")
    assert "plain.h" in diagnostic[0]
    assert "--views" in diagnostic["remedy"]


def test_header_from_a_newer_protoc(refusal, tmp_path):
    header = (generated_code(obtain(SYSTEM)) / "inventory.pb.h").read_text()
    newer, edits = re.subn(r"(PROTOBUF_VERSION (?:<|!=)) \d+", r"\1 99000000", header)
    assert edits
    (tmp_path / "inventory.pb.h").write_text(newer)
    diagnostic = refusal("inventory.pb.h")
    assert_at(diagnostic, "inventory.pb.h")
    assert "--protoc" in diagnostic["remedy"]


@pytest.mark.also_in_ci(*CI_VERSIONS)
@pytest.mark.parametrize("foreign", ["header", "runtime"])
def test_header_and_runtime_of_different_releases(refusal, release, foreign):
    system = obtain(SYSTEM)
    if release.version == system.version:
        pytest.skip("needs a release other than the system's: choose one with --protobuf")
    header, runtime = (release, system) if foreign == "header" else (system, release)
    diagnostic = refusal(generated_code(header) / "inventory.pb.h", "--", *runtime.compile_flags)
    if runtime.number < 7:  # It has no port_def.inc, so the system's is found and fails before any version check.
        assert_at(diagnostic, "port_def.inc")
        return
    assert_at(diagnostic, "inventory.pb.h")
    assert "protoc" in diagnostic["remedy"]


def test_onnx_without_its_export_macro(refusal):
    diagnostic = refusal(ONNX_HEADER)
    assert_at(diagnostic, ONNX_HEADER.name)
    assert "ONNX_API" in diagnostic["cause"]
    assert "-DONNX_API=" in diagnostic["remedy"]


def test_mistake_in_a_schema(refusal, tmp_path):
    (tmp_path / "job.proto").write_text('syntax = "proto3";\nmessage Job {\n  Undeclared id = 1;\n}\n')
    diagnostic = refusal("job.proto")
    assert_at(diagnostic, "job.proto", 3)
    assert "Undeclared" in diagnostic["cause"]


def test_missing_protoc(refusal):
    diagnostic = refusal(SCHEMAS / "inventory.proto", "--protoc", "./absent-protoc")
    assert "absent-protoc" in diagnostic[0]
    assert "--protoc" in diagnostic["remedy"]


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        pytest.param('summary = "size={count_}', "string", id="toml_syntax"),
        pytest.param('sumary = "size={count_}"', "sumary", id="unknown_key"),
        pytest.param('summary = "size={cuont_}"', "cuont_", id="unknown_member"),
        pytest.param('valid = "count_ <="', "count_ <=", id="expression_syntax"),
        pytest.param('valid = "count_->size"', "count_", id="not_a_pointer"),
        pytest.param("valid = 3", "valid", id="wrong_toml_type"),
    ],
)
def test_mistake_in_a_view(refusal, tmp_path, mistake, named):
    layout = '[[view.layout]]\narray = { count = "count_", element = "slots_[$i]" }\n'
    (tmp_path / "mine.toml").write_text(f'[[view]]\ntype = "demo::Ring<$T>"\n{mistake}\n{layout}')
    diagnostic = refusal(FIXTURES / "user_views/ring.cc", "--views", "mine.toml")
    assert "mine.toml:3" in diagnostic[0]
    assert named in diagnostic["cause"]


VIEW = '[[view]]\ntype = "A"\n'
PAST_A_LIMIT = {
    "larger than 1 MiB": VIEW + "#" * 2**20,
    "longer than 4096 bytes": f'{VIEW}valid = "{"n+" * 400_000}n"',
    "deeper than 100 levels": f'{VIEW}valid = "{"(" * 2000}n{")" * 2000}"',
    "nested value depth": f"{VIEW}valid = {'[' * 500_000}",
    "more than 256 dots": f"{VIEW}{'a.' * 400_000}a = 1",
    "more than 64 layouts": f"{VIEW}layout = [{'{},' * 300_000}]",
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_view_past_a_limit_is_refused_before_any_header_is_read(refusal, tmp_path, limit):
    (tmp_path / "big.toml").write_text(PAST_A_LIMIT[limit])
    assert limit in refusal("absent.h", "--views", "big.toml")["cause"]


def test_view_file_without_an_end_is_not_read_to_it(refusal):
    assert "larger than 1 MiB" in refusal("absent.h", "--views", "/dev/zero")["cause"]


@pytest.mark.parametrize(("levels", "step"), [(60, "{0} + {0}"), (20_000, "{0}")], ids=["wide", "deep"])
def test_lets_that_grow_past_a_limit(refusal, tmp_path, levels, step):
    lets = "".join(f'let.n{level + 1} = "{step.format(f"n{level}")}"\n' for level in range(levels))
    (tmp_path / "big.toml").write_text(f'{VIEW}let.n0 = "n"\n{lets}valid = "n{levels}"')
    (tmp_path / "a.h").write_text("struct A { int n; };")
    assert "written out" in refusal("a.h", "--views", "big.toml")["cause"]


@pytest.mark.parametrize("name", ['a"b.h', "a\n#error b.h"])
def test_path_that_cpp_cannot_include(tmp_path, name):
    (tmp_path / name).touch()
    result = dbgviz("generate", name, cwd=tmp_path)
    assert result.returncode == 2
    assert result.stderr.startswith(f"{name}: error: C++ cannot include a path with a double quote or a line break")


def test_type_that_fits_no_layout_is_named_with_the_missing_member(refusal, tmp_path):
    (tmp_path / "api.h").write_text(
        "namespace demo { template <typename T> struct Ring { T* cells_; int count_, capacity_; }; }\n"
        "demo::Ring<int> ring;\n"
    )
    diagnostic = refusal("api.h", "--views", FIXTURES / "user_views/ring.toml")
    assert_at(diagnostic, "ring.toml")
    assert [word for word in ("demo::Ring<int>", "slots_", "impl_") if word not in diagnostic["cause"]] == []


def test_refusal_creates_no_output_directory(tmp_path):
    assert dbgviz("generate", "absent.h", "-o", "out", cwd=tmp_path).returncode == 2
    assert list(tmp_path.iterdir()) == []


def test_unknown_option_is_named():
    result = dbgviz("generate", FIXTURES / "user_views/ring.cc", "--colour")
    assert result.returncode == 2
    assert "--colour" in result.stderr
