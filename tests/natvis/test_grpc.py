"""The natvis file for gRPC and Abseil's statuses is valid, keeps the rules, compiles, and shows no metadata."""

import pytest

from natvis.compiling import compile_errors
from natvis.lint import problems
from natvis.reading import entries, text_of
from natvis.subjects import Subject
from support.oracles.natvis_schema import assert_valid
from support.subjects.grpc_service import SOURCES

SUBJECT = Subject(SOURCES / "classes.h")

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("natvis-grpc"),
    pytest.mark.parametrize("library", ["msvc", "libstdc++"]),
]


def test_it_is_valid_and_keeps_the_rules(library):
    assert {"grpc::Status", "grpc::Slice", "grpc::ClientContext"} <= entries(SUBJECT.generated(library)).keys()
    assert_valid(SUBJECT.generated(library))
    assert problems(text_of(SUBJECT.generated(library)), library) == []


def test_it_compiles(library):
    assert compile_errors(SUBJECT, {library: text_of(SUBJECT.generated(library))}) == []


def test_it_leaves_out_what_it_cannot_hide(library):
    natvis = text_of(SUBJECT.generated(library))
    assert natvis.count("natvis cannot hide the secrets in it") >= 4
    assert "arr_.metadata" not in natvis
    assert "send_initial_metadata_" not in natvis
