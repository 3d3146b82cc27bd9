"""TensorFlow Lite's natvis passes the checks of the rest: on the stand-in, and in the full tier on its headers."""

import pytest

from natvis.compiling import compile_errors
from natvis.lint import problems
from natvis.reading import text_of
from natvis.subjects import Subject
from natvis.walking import walk
from support.oracles.natvis_schema import assert_valid
from support.subjects import tflite

pytestmark = pytest.mark.xdist_group("natvis-tflite")

STAND_IN = Subject(tflite.STAND_IN_HEADER)
LIBRARIES = ("msvc", "libstdc++")


@pytest.fixture(params=["stand-in", pytest.param("real", marks=pytest.mark.full)])
def subject(request):
    return STAND_IN if request.param == "stand-in" else Subject(tflite.REAL_HEADER, tflite.header_flags())


@pytest.mark.parametrize("library", LIBRARIES)
def test_it_is_valid(subject, library):
    assert_valid(subject.generated(library))


@pytest.mark.parametrize("library", LIBRARIES)
def test_it_keeps_the_rules(subject, library):
    assert problems(text_of(subject.generated(library)), library) == []


def test_it_compiles(subject):
    files = {library: text_of(subject.generated(library)) for library in LIBRARIES}
    # The check derives from each class, which a flexible array forbids. With this macro the headers declare none.
    assert compile_errors(subject, files, "-DHEXAGON") == []


def test_it_shows_the_stand_in():
    file = STAND_IN.generated("libstdc++") / "visualizers.natvis"
    seen = walk(tflite.stand_in_program(), None, file, ("interpreter", "input", "convolution", "opaque_node"))
    assert seen.problems == []
    assert {name: shown.text for name, shown in seen.shown.items()} == {
        "interpreter": "interpreter, subgraphs=2",
        "input": '"x" float32[2,3]',
        "convolution": "BuiltinOperator_CONV_2D [0,1,-1] -> [2]",
        "opaque_node": "[0] -> [1], replaces [7]",
    }
    assert [part.text for part in seen.shown["interpreter"].children] == [
        'subgraph 0 "main", tensors=5, nodes=3',
        'subgraph 1 "side", tensors=1, nodes=0',
    ]
    assert [child.text for child in seen.shown["input"].children[-6:]] == ["1.5", "-2", "3", "4", "5", "0.25"]
