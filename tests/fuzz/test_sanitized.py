"""The C++ tests and the fuzzers, under ASan and UBSan."""

import os
import re
import shutil
import subprocess

import pytest

from support.harness.paths import FIXTURES, ONNX_HEADER, ROOT, SCHEMAS
from support.harness.processes import describe, output_of, run
from support.harness.programs import generated_code
from support.obtain.protobuf_releases import SYSTEM, obtain

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("sanitized")]

BUILD = ROOT / "build" / "sanitized"
ENVIRONMENT = {"ASAN_SYMBOLIZER_PATH": shutil.which("llvm-symbolizer-19") or "", "UBSAN_OPTIONS": "print_stacktrace=1"}


def view_texts():
    files = [*(ROOT / "templates" / "views").glob("*.toml"), *FIXTURES.rglob("*.toml")]
    return [file.read_text() for file in files if not file.name.endswith("_signatures.toml")]


def single_views():
    """Whole files would be slow to parse, and nearly every change would spoil them."""
    return [part.encode() for text in view_texts() for part in re.split(r"(?m)^(?=\[\[view]])", text)]


def expressions():
    return [quoted.encode() for text in view_texts() for quoted in re.findall(r'"([^"\n]+)"', text)]


def declarations():
    headers = [ONNX_HEADER, *generated_code(obtain(SYSTEM)).glob("*.pb.h")]
    return [line for header in headers for line in re.findall(rb"// (.* = \d+.*)", header.read_bytes())]


def descriptors():
    seeds = []
    for schema in [*SCHEMAS.glob("*.proto"), FIXTURES / "sink" / "proto2.proto"]:
        output_of([obtain(SYSTEM).protoc, f"-I{schema.parent}", f"-o{BUILD / 'descriptors'}", schema])
        seeds.append((BUILD / "descriptors").read_bytes())
    for source in generated_code(obtain(SYSTEM)).glob("*.pb.cc"):
        seeds += re.findall(rb"(?s)\nconst char descriptor_table_protodef_.*?\n  ;", source.read_bytes())
    return seeds


FUZZERS = {
    "view_file": (single_views, 50_000),
    "expression": (expressions, 50_000),
    "declaration": (declarations, 200_000),
    "descriptor": (descriptors, 50_000),
}


def built(target):
    if not (BUILD / "build.ninja").exists():
        output_of(["cmake", "-GNinja", f"-B{BUILD}", "-DCMAKE_CXX_COMPILER=clang++-19", "-DDBGVIZ_SANITIZE=ON"], ROOT)
    # Without the usual time limit, which a busy machine would pass.
    subprocess.run(["cmake", "--build", BUILD, "--parallel", str(os.cpu_count()), "--target", target], check=True)
    return BUILD / target


def test_the_cpp_tests_pass():
    result = run([built("dbgviz_tests"), "--gtest_brief=1"], environment=ENVIRONMENT)
    assert result.returncode == 0, describe(result)
    assert re.search(r"PASSED +] [1-9]\d* tests", result.stdout)


@pytest.mark.parametrize("name", FUZZERS)
def test_fuzzing_finds_nothing(name):
    make_seeds, runs = FUZZERS[name]
    fuzzer = built(f"{name}_fuzzer")
    corpus = BUILD / "corpus" / name
    shutil.rmtree(corpus, ignore_errors=True)
    corpus.mkdir(parents=True)
    seeds = sorted(set(make_seeds()))
    assert seeds
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    result = run([fuzzer, "-seed=1", f"-runs={runs}", "-reload=0", "-timeout=60", corpus], BUILD, ENVIRONMENT)
    assert result.returncode == 0, result.stderr[-8000:]
    assert f"Done {runs} runs" in result.stderr
