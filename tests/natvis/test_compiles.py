"""Every natvis expression compiles in its class's scope. Microsoft's string and vector are stand-ins."""

from dataclasses import replace

import pytest

from natvis.compiling import compile_errors
from natvis.reading import text_of
from natvis.subjects import GRAPHS, RING, Subject, schemas
from support.harness.paths import ONNX_HEADER
from support.harness.programs import ONNX_FLAGS
from support.obtain import libcxx
from support.obtain.protobuf_releases import SYSTEM, obtain

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("natvis-text")]

ONNX = Subject(ONNX_HEADER, ("-std=c++17", *ONNX_FLAGS))
# What is replaced, by what, and clang's complaint.
MUTATIONS = [
    ("_impl_.op_type_", "_impl_.operator_", "no member named 'operator_'"),
    ("_Myval2._Mysize", "_Myval2._Mylength", "no member named '_Mylength'"),
    ("_Myval2._Myfirst", "_Myval2._Mysize", "no member named '_Mysize' in 'natvis_check::VectorStandIn<2"),
    ("_Mypair._Myval2._Myres", "_Myres", "no member named '_Myres' in 'std::"),
    ("rep_-&gt;elements", "rep_-&gt;items", "no member named 'items'"),
    ('Condition="_impl_.node_.current_size_ != 0"', 'Condition="_impl_.node_.current_size_"', "function 'condition'"),
    (">((double*)", ">((void*)", "call to 'pointer'"),
    ('"the element type is unknown",sb', "_impl_,sb", "no viable conversion"),
    ("<Size>current_size_", "<Size>&amp;current_size_", "call to 'size'"),
    ("<Exec>viz_i++", "<Exec>viz_j++", "undeclared identifier 'viz_j'"),
]


def flavours(subject, *libraries):
    return {library: text_of(subject.generated(library)) for library in libraries}


def test_onnx_and_the_sink_compile(release):
    subject = schemas(release)
    assert compile_errors(subject, flavours(subject, "msvc", "libstdc++")) == []


@pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)], ids=["direct", "behind-pointer"])
def test_the_ring_compiles(flags):
    subject = replace(RING, flags=(*RING.flags, *flags))
    assert compile_errors(subject, flavours(subject, "msvc", "libstdc++")) == []


def test_views_over_standard_containers_compile():
    assert compile_errors(GRAPHS, flavours(GRAPHS, "msvc")) == []


def test_the_libcxx_flavour_compiles_against_libcxx():
    subject = schemas(obtain(SYSTEM))
    assert compile_errors(subject, flavours(subject, "libc++"), *libcxx.compile_flags()) == []


def test_each_mutation_is_refused():
    text = text_of(ONNX.generated("msvc"))
    for old, new, _ in MUTATIONS:
        assert old in text
        text = text.replace(old, new, 1)
    errors = "\n".join(compile_errors(ONNX, {"msvc": text}))
    assert [complaint for _, _, complaint in MUTATIONS if complaint not in errors] == []
