"""The natvis file for ONNX Runtime 1.24's headers is valid, keeps the portable rules and compiles."""

import pytest

from natvis.compiling import compile_errors
from natvis.lint import problems
from natvis.reading import entries, text_of
from natvis.subjects import Subject
from support.oracles.natvis_schema import assert_valid
from support.subjects import onnxruntime_package as package

pytestmark = [
    pytest.mark.full,
    pytest.mark.xdist_group("onnxruntime"),
    pytest.mark.parametrize("library", ["msvc", "libstdc++"]),
]

CLASSES = ("Tensor", "TensorShape", "MLFloat16", "BFloat16", "NodeArg", "Node", "Graph", "GraphViewer")


@pytest.fixture
def subject():
    return Subject(package.INTERNALS, package.header_flags())


def test_each_view_has_an_entry(subject, library):
    assert {"OrtValue", *(f"onnxruntime::{name}" for name in CLASSES)} <= entries(subject.generated(library)).keys()


def test_it_is_valid(subject, library):
    assert_valid(subject.generated(library))


def test_it_keeps_the_rules(subject, library):
    found = problems(text_of(subject.generated(library)), library)
    # A container must name the class of its elements, and WinDbg cannot name these in clang's PDB.
    elements = ("InlinedVector<std::variant<unsigned long long>,", "std::allocator<std::pair<const ")
    unavoidable = [each for each in found if any(element in each[1] for element in elements)]
    assert found == unavoidable
    assert {rule for rule, _, _ in unavoidable} == ({"cast that WinDbg respells"} if library == "msvc" else set())


def test_it_compiles(subject, library, tmp_path):
    handle = (
        tmp_path / "handle.h"
    )  # No header defines the C API's handle, and an expression needs a class as its scope.
    handle.write_text("struct OrtSession {};\n")
    assert compile_errors(subject, {library: text_of(subject.generated(library))}, "-include", handle) == []
